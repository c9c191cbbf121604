# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report the freeze index of walking twice a second."""

from threading import Event

import numpy as np
from chainstream.stream import get_stream_interface

WINDOW = 256
STEP = 32
FREQUENCIES = np.fft.rfftfreq(WINDOW, d=1 / 64)
STANDING_POWER = 1000
UNSTEADY_INDEX = 0.75


def freeze_index(samples: list[int]) -> float | None:
    power = np.abs(np.fft.rfft(samples) / WINDOW) ** 2
    stepping = power[(FREQUENCIES >= 0.5) & (FREQUENCIES < 3)].sum()
    trembling = power[(FREQUENCIES >= 3) & (FREQUENCIES <= 8)].sum()
    return None if stepping + trembling < STANDING_POWER else float(trembling / stepping)


def process_data(is_stop: Event) -> None:
    ankle = get_stream_interface("ankle")
    gait = get_stream_interface("gait")
    window: list[int] = []
    was_high = False
    while not is_stop.is_set():
        if (sample := ankle.get()) is None:
            continue
        window.append(sample["vertical"])
        if len(window) < WINDOW:
            continue
        index = freeze_index(window)
        is_high = index is not None and index > UNSTEADY_INDEX
        state = "standing"
        if index is not None:
            state = "unsteady" if is_high and was_high else "walking"
        gait.put({"n": sample["n"], "index": index, "state": state})
        was_high = is_high
        del window[:STEP]
