# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report each stride with the time since the one before."""

import math
from threading import Event

from chainstream.stream import get_stream_interface

SAMPLE_RATE = 64
STRIDE_MILLI_G = 2000
QUICKEST_SAMPLES = 62
SLOWEST_SAMPLES = 72


def process_data(is_stop: Event) -> None:
    ankle = get_stream_interface("ankle")
    strides = get_stream_interface("strides")
    was_below = False  # so that the very first sample cannot begin a stride
    last_stride = -math.inf
    while not is_stop.is_set():
        if (sample := ankle.get()) is None:
            continue
        is_below = sample["forward"] < STRIDE_MILLI_G
        gap = sample["n"] - last_stride
        if was_below and not is_below and gap >= QUICKEST_SAMPLES:
            seconds = gap / SAMPLE_RATE if gap <= SLOWEST_SAMPLES else None
            strides.put({"n": sample["n"], "seconds": seconds})
            last_stride = sample["n"]
        was_below = is_below
