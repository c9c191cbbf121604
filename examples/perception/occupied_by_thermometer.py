# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Weigh the temperature's level, trends and unrest, as they stand when an answer is nearly due."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import tee
from math import tanh
from typing import Any

# From tools/perception/fit_thermometer.py.
WEIGHTS = [0.935, 0.369, 1.452, 0.56, 2.986, -0.859]
LAG = 10  # readings that arrive within the deadline
SCALES = {10: 0.05, 30: 0.15, 120: 0.5}  # the usual °C of a trend over so many minutes


def features(readings: Iterable[Any]) -> Iterator[list[float]]:
    means = dict.fromkeys((3, *SCALES), 0.0)
    unrest, previous = 0.0, None
    for count, reading in enumerate(readings, 1):
        degrees = reading["temperature"]
        for span in means:
            means[span] += (degrees - means[span]) / min(span, count)
        change = 0 if previous is None else min(abs(degrees - previous) / 0.05, 1)
        unrest += (change - unrest) / min(30, count)
        previous = degrees
        trends = [tanh((means[3] - means[span]) / scale) for span, scale in SCALES.items()]
        yield [*trends, unrest, tanh(means[3] - 21), 1.0]


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    readings, copies = tee(reading for _, reading in events)
    waiting: deque[str] = deque()
    occupied = False
    for reading, values in zip(readings, features(copies), strict=True):
        occupied = sum(weight * value for weight, value in zip(WEIGHTS, values, strict=True)) > 0
        waiting.append(reading["at"])
        if len(waiting) > LAG:
            yield "states", {"at": waiting.popleft(), "occupied": occupied}
    for at in waiting:
        yield "states", {"at": at, "occupied": occupied}
