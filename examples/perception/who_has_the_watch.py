# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Mirror the right arm onto the left, and choose the person whose clips are most alike."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

Events = Iterable[tuple[str, Any]]

MIRRORED = np.array([-1, 1, 1, 1, -1, -1])  # the sign of each axis on the other arm
PAIRS = np.triu_indices(6, 1)
# How much each kind of feature counts.
POSTURE = 2.0
SIZE = 1.0
TEMPO = 4.0
SHAPE = 0.25
TREMOR = 2.0
BETWEEN = 1.0  # the arms differ by about this share of the differences between people
OWN_ARM = 1.0  # the weight of an unsigned clip, once it is assigned, against all the signed ones


def features(clip: dict[str, Any]) -> Any:
    samples = np.array(clip["samples"]) / 100 * (MIRRORED if clip["arm"] == "right" else 1)
    mean, spread = samples.mean(axis=0), samples.std(axis=0) + 0.01
    scaled = (samples - mean) / spread
    rotation = samples[:, 3:]
    lags = np.arange(15, 80)
    misfit = [((rotation[lag:] - rotation[:-lag]) ** 2).mean() * (1 + lag / 100) for lag in lags]
    power = np.abs(np.fft.rfft((rotation - mean[3:]) * np.hanning(100)[:, None], 400, axis=0)) ** 2
    band = power[2:40].sum(axis=1) ** 2
    tempo = np.log([lags[np.argmin(misfit)], band @ np.arange(2, 40) / band.sum()])
    tremor = np.log(np.abs(np.diff(samples, 2, axis=0)).mean(axis=0) + 0.002)
    return np.r_[mean[:3], np.log(spread), tempo, (scaled.T @ scaled / 100)[PAIRS], tremor]


def assign(clips: Any, means: Any, scale: Any) -> Any:
    """Share the clips out among the people, moving each person's mean towards their new clips."""
    weights = np.repeat([POSTURE, SIZE, TEMPO, SHAPE, TREMOR], [3, 6, 2, 15, 6])
    centres = means
    for _ in range(5):
        cost = np.log1p(((clips[:, None] - centres) / scale) ** 2) @ weights / 2
        shares = np.exp(cost.min(axis=1, keepdims=True) - cost) + 1e-9
        for _ in range(5):
            shares /= shares.sum(axis=1, keepdims=True)
            shares /= np.maximum(1, shares.sum(axis=0) / min(8, 2 + len(clips) / 5))
        centres = (means + OWN_ARM * shares.T @ clips) / (1 + OWN_ARM * shares.sum(axis=0))[:, None]
    return shares


def agent(events: Events) -> Iterator[tuple[str, Any]]:
    signed: dict[str, list[Any]] = {}
    unsigned = []
    for _, clip in events:
        if clip["signed_in"]:
            signed.setdefault(clip["signed_in"], []).append(features(clip))
            continue
        unsigned.append(features(clip))
        means = np.array([np.mean(own, axis=0) for own in signed.values()])
        within = np.mean([np.var(own, axis=0) for own in signed.values()], axis=0)
        scale = np.sqrt(within + BETWEEN**2 * means.var(axis=0) + 1e-4)
        shares = assign(np.array(unsigned), means, scale)
        yield "wearers", {"at": clip["at"], "who": list(signed)[shares[-1].argmax()]}
