# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report a move when the latest strides look unlike any stride since the last move."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

THIN = 2  # keep the mean of so many samples, which gives 50 Hz
WINDOW = 56  # samples in a stride
MEMORY = 600  # samples with which a stride is compared
GAP = 100  # the latest samples, which may already be from the new place
NOVEL = 1.8  # times the usual distance
IN_A_ROW = 3  # packets
TYPICAL = 0.1  # the usual distance, until some are measured


def distance(stride: Any, earlier: Any) -> float:
    """Return how far a stride is from its best match, as a share of their own spread."""
    windows = sliding_window_view(earlier, len(stride))
    gaps = np.abs(windows - stride).mean(axis=1)
    return float((gaps / (windows.std(axis=1) + stride.std())).min())


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    signal = np.empty(0)
    distances: list[float] = []
    for _, packet in events:
        fresh = np.reshape(packet["magnitude"], (-1, THIN)).mean(axis=1)
        signal = np.append(signal, fresh)[-MEMORY:]
        if len(signal) < GAP + 2 * WINDOW:
            continue
        distances.append(distance(signal[-WINDOW:], signal[:-GAP]))
        usual = np.median([TYPICAL, *distances[-16:-IN_A_ROW]])
        if len(distances) >= IN_A_ROW and min(distances[-IN_A_ROW:]) > NOVEL * usual:
            yield "moves", {}
            signal, distances = signal[-GAP:], []
