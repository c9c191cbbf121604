# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Measure the tempo and regularity of each block of an exercise."""

from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface

AXES = ("gx", "gy", "gz")  # in the order that breaks ties
BLOCK = 200
LAGS = range(30, 101)
SAMPLES_PER_MINUTE = 50 * 60


def centre(values: list[int]) -> list[int]:
    # Scaled by the length to stay in whole numbers, so that ties are exact.
    total = sum(values)
    return [value * len(values) - total for value in values]


def autocorrelation(values: list[int], lag: int) -> int:
    return sum(values[i] * values[i + lag] for i in range(len(values) - lag))


def measure(block: list[dict[str, Any]]) -> dict[str, Any]:
    signals = {axis: centre([sample[axis] for sample in block]) for axis in AXES}
    axis = max(AXES, key=lambda name: autocorrelation(signals[name], 0))
    signal = signals[axis]
    period = max(LAGS, key=lambda lag: autocorrelation(signal, lag))
    energy = autocorrelation(signal, 0)
    return {
        "at": block[-1]["at"],
        "axis": axis,
        "per_minute": SAMPLES_PER_MINUTE / period,
        "regularity": autocorrelation(signal, period) / energy if energy else None,
    }


def process_data(is_stop: Event) -> None:
    wrist = get_stream_interface("wrist")
    tempo = get_stream_interface("tempo")
    block: list[dict[str, Any]] = []
    while not is_stop.is_set():
        if (sample := wrist.get()) is None:
            continue
        if block and block[-1]["exercise"] != sample["exercise"]:
            block.clear()
        block.append(sample)
        if len(block) == BLOCK:
            tempo.put(measure(block))
            block.clear()
