# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Weigh products of the axes that change sign with the arm, but not when the watch is turned."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

Events = Iterable[tuple[str, Any]]

# The signs of mean acceleration, of the rest of the acceleration, and of rotation.
MIRRORED = np.array([-1, 1, 1, -1, 1, 1, 1, -1, -1])
TURNED = np.array([-1, -1, 1] * 3)
PRODUCTS = [
    axes
    for degree in (2, 3)
    for axes in map(list, itertools.combinations_with_replacement(range(9), degree))
    if MIRRORED[axes].prod() < 0 < TURNED[axes].prod() and sum(axis >= 3 for axis in axes) != 1
]
# Fitted on the practice split by tools/perception/fit_weights.py.
TABLE = """
-1.49 -0.372 0.337 -0.341 -0.576 -0.102 -0.213 0.5
0.307 2.3 -0.338 2.31 -2.67 -1.1 0.801 1.76
1.55 0.843 0.35 -1.11 1.25 -0.376 0.0157 0.992
-2.54 1.53 0.118 -0.478 0.217 0.0615 0.189 0.155
0.778 -0.269 0.418 1.35 0.841 -0.0705 -0.248 1.13
0.857 0.933 1.35 -1.54 -1.38 -1.03 0.453 0.144
-0.445 0.59 -0.155
"""
WEIGHTS = np.array(TABLE.split(), float)


def observations(events: Events) -> Iterator[tuple[Any, Any]]:
    for stream, clip in events:
        if stream == "clips":
            samples = np.array(clip["samples"]) / 100
            mean = samples.mean(axis=0)
            motion = (samples - mean) / (samples.std(axis=0) + 0.05)
            signals = np.c_[np.tile(np.tanh(2 * mean[:3]), (len(samples), 1)), motion]
            # How each axis leads another shows the direction in which the wrist circles.
            change = np.gradient(motion, axis=0) * 5
            leads = [
                (motion[:, a] * change[:, b]).mean() * (signals[0, c] if c < 3 else 1)
                for a, b in itertools.combinations(range(6), 2)
                for c in range(4)
                if (axes := [a + 3, b + 3, *([c] if c < 3 else [])])
                and MIRRORED[axes].prod() < 0 < TURNED[axes].prod()
            ]
            yield clip, np.r_[[signals[:, axes].prod(axis=1).mean() for axes in PRODUCTS], leads]


def agent(events: Events) -> Iterator[tuple[str, Any]]:
    for clip, values in observations(events):
        # The arms are equally likely, so the intercept is left out.
        yield "arms", {"at": clip["at"], "arm": "right" if values @ WEIGHTS[:-1] > 0 else "left"}
