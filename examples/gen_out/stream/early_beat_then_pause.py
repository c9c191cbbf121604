# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Log each early heartbeat that a pause follows."""

from collections import deque
from statistics import median
from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface

EARLY_MS = 25
PAUSE_MS = 125
LOST_CONTACT_MS = 1500


def process_data(is_stop: Event) -> None:
    beats = get_stream_interface("beats")
    skips = get_stream_interface("skips")
    recent: deque[dict[str, Any]] = deque(maxlen=7)  # five usual beats, the one judged, the next
    while not is_stop.is_set():
        if (beat := beats.get()) is None:
            continue
        recent.append(beat)
        if len(recent) < 7:
            continue
        *before, judged, following = recent
        usual = median(earlier["rr_ms"] for earlier in before)
        early_by, pause = usual - judged["rr_ms"], following["rr_ms"]
        if early_by >= EARLY_MS and usual + PAUSE_MS <= pause <= LOST_CONTACT_MS:
            skips.put({"at": judged["at"], "early_by_ms": early_by, "pause_ms": pause})
