# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Chart the share of leaf pixels in each daylight picture of a seed tray."""

from threading import Event

import numpy as np
from chainstream.stream import get_stream_interface

DARK = 50
GREEN_MARGIN = 20


def process_data(is_stop: Event) -> None:
    frames = get_stream_interface("frames")
    growth = get_stream_interface("growth")
    while not is_stop.is_set():
        if (item := frames.get()) is None:
            continue
        pixels = np.asarray(item["frame"], dtype=int)
        if pixels.max() > DARK:
            red, green, blue = pixels.transpose(2, 0, 1)
            leaf = green - np.maximum(red, blue) > GREEN_MARGIN
            growth.put({"at": item["at"], "leaf_percent": 100 * leaf.mean()})
