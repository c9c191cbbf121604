# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say when the camera stops seeing and when it recovers."""

from collections import deque
from threading import Event

import numpy as np
from chainstream.stream import get_stream_interface


def kind_of(pixels: np.ndarray, previous: np.ndarray | None) -> str:
    if np.mean(pixels < 40) >= 0.95:
        return "covered"
    if np.mean(pixels > 215) >= 0.95:
        return "dazzled"
    return "frozen" if previous is not None and np.array_equal(pixels, previous) else "ok"


def process_data(is_stop: Event) -> None:
    frames = get_stream_interface("frames")
    status_changes = get_stream_interface("status_changes")
    status = "ok"
    previous = None
    recent: deque[str] = deque(maxlen=3)
    while not is_stop.is_set():
        if (frame := frames.get()) is None:
            continue
        pixels = np.asarray(frame["frame"])
        kind = kind_of(pixels, previous)
        previous = pixels
        recent.append(kind)
        if kind != status and recent.count(kind) == 3:
            status = kind
            status_changes.put({"at": frame["at"], "status": status})
