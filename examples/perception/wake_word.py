# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Cut the sound into words at its pauses, and compare each with the wake word by time warping.

A word is judged against the other words so far, of which a known share are the wake word, and
together with those that it resembles, which helps with voices other than the owner's.
"""

import base64
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

ENROLLED = 3
FRAMES = 24  # every word is resampled to this length
CEPSTRA = 10
LIFTER = 0.5
DELTA = 4.0
OWN_MEAN = 0.9  # how much of a word's own mean is removed
FLOOR = 0.5  # times the room's noise
SPEECH = 2.5  # the power, over that of the noise, from which a frame is speech
TRIM_DB = 30
PAUSE = 6  # frames
SHORTEST = 10  # frames
POOLING = 0.8
SHARPNESS = 10.0
SHARE = 0.33
USUAL_LIMIT = 0.9  # until enough words have been heard
SETTLING = 4  # words

MELS = 700 * (np.geomspace(1 + 100 / 700, 1 + 3800 / 700, 26) - 1)
HERTZ = np.fft.rfftfreq(256, 1 / 8000)
FILTERS = np.array([np.interp(HERTZ, MELS[i : i + 3], [0, 1, 0]) for i in range(24)])
COSINES = np.cos(np.pi * np.outer(np.arange(24) + 0.5, np.arange(13)) / 24)


def band_powers(sound: Any) -> Any:
    """Return a frame for each 10 ms."""
    frames = np.lib.stride_tricks.sliding_window_view(sound, 240)[::80] * np.hamming(240)
    return np.abs(np.fft.rfft(frames, 256)) ** 2 @ FILTERS.T


def cepstra(powers: Any) -> Any:
    """Describe a word, given its powers over those of the noise."""
    energy = powers.mean(axis=1)
    limit = np.clip(SPEECH, energy.max() / 10 ** (TRIM_DB / 10), energy.max())
    loud = np.flatnonzero(energy >= limit)
    values = np.log(powers[loud[0] : loud[-1] + 1] + FLOOR) @ COSINES[:, :CEPSTRA]
    values *= (1 + np.arange(CEPSTRA)) ** LIFTER
    places = np.linspace(0, len(values) - 1, FRAMES)
    return np.stack([np.interp(places, np.arange(len(values)), each) for each in values.T], axis=1)


def features(words: Any) -> Any:
    words = words - words[ENROLLED - 1 :].mean(axis=(0, 1))  # the enrolled word counts once
    words = words - OWN_MEAN * words.mean(axis=1, keepdims=True)
    both = np.concatenate([words, DELTA * np.gradient(words, axis=1)], axis=2)
    return both / (np.linalg.norm(both, axis=2, keepdims=True) + 1e-9)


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


class Detector:
    def __init__(self, enrolment: list[Any]) -> None:
        self.words = [cepstra(powers) for powers in enrolment]
        self.to_wake_word: list[float] = []
        self.between = np.zeros((0, 0))

    def is_wake_word(self, powers: Any) -> bool:
        self.words.append(cepstra(powers))
        words = features(np.array(self.words))
        known, heard = np.split(warped_distances(words[-1], words), [ENROLLED])
        self.to_wake_word.append(known.mean())
        self.between = np.pad(self.between, (0, 1))
        self.between[-1] = self.between[:, -1] = [*heard[:-1], np.inf]
        own = np.array(self.to_wake_word)
        links = np.exp(-SHARPNESS * self.between)
        links *= POOLING / (links.sum(axis=1) + np.exp(-SHARPNESS * own))[:, None]
        pooled = np.linalg.solve(np.eye(len(own)) - links, own * (1 - links.sum(axis=1)))
        limit = np.average([USUAL_LIMIT, np.quantile(pooled, SHARE)], weights=[SETTLING, len(own)])
        return bool(pooled[-1] < limit)


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    enrolment, detector, unread = [], None, np.zeros(0)
    word: list[Any] = []
    quiet = 0
    for stream, item in events:
        sound = np.frombuffer(base64.b64decode(item["pcm"]), "<i2").astype(float)
        if stream == "enrolment":
            enrolment.append(band_powers(sound))
            continue
        unread = np.concatenate([unread, sound])
        if detector is None and len(unread) < 8000:
            continue
        powers = band_powers(unread)
        unread = unread[80 * len(powers) :]
        if detector is None:
            noise = powers.mean(axis=0)
            detector = Detector([each / noise for each in enrolment])
            continue
        for frame in powers / noise:
            quiet = 0 if frame.mean() > SPEECH else quiet + 1
            if word or not quiet:
                word.append(frame)
            if word and quiet >= PAUSE:
                if len(word) - quiet >= SHORTEST and detector.is_wake_word(np.array(word)):
                    yield "wake_ups", {}
                word = []
