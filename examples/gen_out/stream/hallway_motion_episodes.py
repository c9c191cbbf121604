# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report each episode of movement in the hallway once it is over."""

from datetime import datetime, timedelta
from threading import Event
from typing import Any

import numpy as np
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUIET = timedelta(seconds=4)


def process_data(is_stop: Event) -> None:
    frames = get_stream_interface("frames")
    episodes = get_stream_interface("episodes")
    previous = None
    episode: Item = {}
    while not is_stop.is_set():
        frame = frames.get()
        if episode and datetime.now() - episode["end"] > QUIET:
            episodes.put(episode)
            episode = {}
        if frame is None:
            continue
        pixels = np.asarray(frame["frame"], dtype=int)[8:]  # the top rows show the clock
        changed = 0 if previous is None else int(np.sum(np.abs(pixels - previous) > 20))
        previous = pixels
        if 24 <= changed <= pixels.size / 2:
            at = datetime.fromisoformat(frame["at"])
            peak = max(changed, episode.get("peak_pixels", 0))
            episode = {"start": episode.get("start", at), "end": at, "peak_pixels": peak}
    if episode:
        episodes.put(episode)
