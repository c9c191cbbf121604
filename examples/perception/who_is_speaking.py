# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Compare words by timbre and pitch, and spread the three names through all the words so far."""

import base64
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

CEPSTRA = 32
LOUD_DB = 20
FLOOR_DB = 25
LIFTER = 0.9
AVERAGE = 0.3  # the weight of the average spectrum, against that of the nearest frames
PITCH = 1.0
PITCH_CAP = 0.3
SHARPNESS = 5.0
BALANCE = 0.5

MELS = 700 * (np.geomspace(1 + 60 / 700, 1 + 3950 / 700, 42) - 1)
HERTZ = np.fft.rfftfreq(512, 1 / 8000)
FILTERS = np.array([np.interp(HERTZ, MELS[i : i + 3], [0, 1, 0]) for i in range(40)])
COSINES = np.cos(np.pi * np.outer(np.arange(40) + 0.5, np.arange(1, 40)) / 40)


class Voice(NamedTuple):
    frames: Any  # the cepstra of the loud frames
    pitch: float  # the logarithm of hertz


def analyse(pcm: str) -> Voice:
    sound = np.frombuffer(base64.b64decode(pcm), "<i2").astype(float)
    frames = np.lib.stride_tricks.sliding_window_view(sound, 320)[::80] * np.hanning(320)
    spectra = np.abs(np.fft.rfft(frames, 512)) ** 2
    energy = spectra[:, 6:].sum(axis=1)
    spectra = spectra[energy > energy.max() * 10 ** (-LOUD_DB / 10)]
    power = spectra @ FILTERS.T
    cepstra = np.log(power + power.mean() * 10 ** (-FLOOR_DB / 10)) @ COSINES[:, :CEPSTRA]
    periodicity = np.fft.irfft(np.sqrt(spectra) * (HERTZ < 1500))[:, 36:115]
    pitch = float(np.median(np.log(8000 / (36 + periodicity.argmax(axis=1)))))
    return Voice(cepstra * np.arange(1, CEPSTRA + 1) ** LIFTER / CEPSTRA**LIFTER, pitch)


def distance(one: Voice, other: Voice) -> float:
    gaps = np.linalg.norm(one.frames[:, None] - other.frames, axis=2)
    nearest = (gaps.min(axis=0).mean() + gaps.min(axis=1).mean()) / 2
    average = np.linalg.norm(one.frames.mean(axis=0) - other.frames.mean(axis=0))
    pitch = min(abs(one.pitch - other.pitch), PITCH_CAP)
    return float(np.log((1 - AVERAGE) * nearest + AVERAGE * average) + PITCH * pitch)


def name_chances(distances: Any, named: int) -> Any:
    """Return the last word's chance of each name, by label propagation from the first words."""
    links = np.exp(-SHARPNESS * distances)
    for _ in range(5):  # so that a word which resembles everything gets no more say
        totals = np.sqrt(links.sum(axis=1))
        links /= np.outer(totals, totals)
    laplacian = np.diag(links.sum(axis=1)) - links
    chances = np.linalg.solve(laplacian[named:, named:], links[named:, :named])
    return chances[-1] / (chances.sum(axis=0) + BALANCE)


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    names: list[str] = []
    voices: list[Voice] = []
    distances = np.zeros((0, 0))
    for stream, item in events:
        voice = analyse(item["pcm"])
        distances = np.pad(distances, (0, 1))
        distances[-1] = distances[:, -1] = [*(distance(voice, each) for each in voices), np.inf]
        voices.append(voice)
        if stream == "introductions":
            names.append(item["name"])
        else:
            name = names[name_chances(distances, len(names)).argmax()]
            yield "speakers", {"at": item["at"], "name": name}
