# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Compare each clip with the examples by dynamic time warping, and learn the caller's own words.

A caller's takes of one digit resemble each other far more than they resemble the examples, so
each clip's evidence is pooled with that of its nearest earlier clips.
"""

import wave
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

FRAMES = 24  # every word is resampled to this length
CEPSTRA = 12
TRIM_DB = 30
FLOOR_DB = 50
LIFTER = 0.5
DELTA = 2.0
OWN_MEAN = 0.7  # how much of a word's own mean is removed, besides the speaker's
NEAREST = 2
SHARPNESS = 4.0
NEIGHBOURS = 4
POOLING = 0.88
PRIOR_CLIPS = 15

MELS = 700 * (np.geomspace(1 + 100 / 700, 1 + 3800 / 700, 26) - 1)
HERTZ = np.fft.rfftfreq(256, 1 / 8000)
FILTERS = np.array([np.interp(HERTZ, MELS[i : i + 3], [0, 1, 0]) for i in range(24)])
COSINES = np.cos(np.pi * np.outer(np.arange(24) + 0.5, np.arange(13)) / 24)


def cepstra(path: str) -> Any:
    with wave.open(path) as reader:
        sound = np.frombuffer(reader.readframes(reader.getnframes()), "<i2").astype(float)
    sound = np.pad(sound[1:] - 0.95 * sound[:-1], 100)
    frames = np.lib.stride_tricks.sliding_window_view(sound, 200)[::80] * np.hamming(200)
    power = np.abs(np.fft.rfft(frames, 256)) ** 2 @ FILTERS.T
    energy = power.sum(axis=1)
    loud = np.flatnonzero(energy > energy.max() * 10 ** (-TRIM_DB / 10))
    power = power[loud[0] : loud[-1] + 1] / power.max()
    values = np.log(power + 10 ** (-FLOOR_DB / 10)) @ COSINES[:, :CEPSTRA]
    values *= (1 + np.arange(CEPSTRA)) ** LIFTER
    places = np.linspace(0, len(values) - 1, FRAMES)
    return np.stack([np.interp(places, np.arange(len(values)), each) for each in values.T], axis=1)


def features(words: Any, speaker_mean: Any) -> Any:
    words = words - speaker_mean
    words = words - OWN_MEAN * words.mean(axis=1, keepdims=True)
    both = np.concatenate([words, DELTA * np.gradient(words, axis=1)], axis=2)
    return both / np.linalg.norm(both, axis=2, keepdims=True)


def warped_distances(word: Any, others: Any) -> Any:
    costs = 1 - (others @ word.T).T  # by the word's frame, the other's frame and the other
    total = np.full((FRAMES + 1, len(others)), np.inf)
    total[0] = 0
    for row in costs:
        entered = np.minimum(total[1:] + row, total[:-1] + 2 * row)
        along = row.cumsum(axis=0)
        total[1:] = np.minimum.accumulate(entered - along) + along
        total[0] = np.inf
    return total[-1] / FRAMES


def pooled_evidence(to_digits: Any, between: Any) -> Any:
    """Return each clip's chance of each digit, given that the digits are about equally common."""
    size = len(to_digits)
    gaps = to_digits - to_digits.mean(axis=1, keepdims=True)
    gaps -= gaps.sum(axis=0) / (size + PRIOR_CLIPS)
    evidence = -gaps / gaps.std()
    ranks = between.argsort(axis=1).argsort(axis=1)
    reach = NEIGHBOURS * size / 100
    links = np.exp(-(ranks + ranks.T) / (2 * reach)) * (1 - np.eye(size))
    links /= links.sum(axis=1, keepdims=True) + 0.1
    evidence = np.linalg.solve(np.eye(size) - POOLING * links, evidence)
    chances = np.exp(SHARPNESS * evidence / evidence.std())
    for _ in range(10):
        chances /= chances.sum(axis=1, keepdims=True)
        chances /= chances.sum(axis=0) + PRIOR_CLIPS / 10
    return chances


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    examples, digits, heard, to_digits = [], [], [], []
    between = np.zeros((0, 0))
    for stream, item in events:
        if stream == "examples":
            examples.append(cepstra(item["clip"]))
            digits.append(int(item["digit"]))
            continue
        if not heard:
            example_mean = np.mean(examples, axis=(0, 1))
            templates = features(np.array(examples), example_mean)
        heard.append(cepstra(item["clip"]))
        mean = (np.mean(heard, axis=1).sum(axis=0) + example_mean) / (len(heard) + 1)
        words = features(np.array(heard), mean)
        distances = warped_distances(words[-1], np.concatenate([templates, words]))
        known, own = np.split(distances, [len(templates)])
        to_digits.append([np.sort(known[np.equal(digits, d)])[:NEAREST].mean() for d in range(10)])
        between = np.pad(between, (0, 1))
        between[-1] = between[:, -1] = own
        between[-1, -1] = np.inf
        digit = pooled_evidence(np.array(to_digits), between)[-1].argmax()
        yield "digits", {"id": item["id"], "digit": str(digit)}
