# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report meetings moved or cancelled with under 24 hours' notice."""

from datetime import datetime
from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    changes = get_stream_interface("changes")
    short_notice = get_stream_interface("short_notice")
    seen: set[tuple[str, int]] = set()
    while not is_stop.is_set():
        if (change := changes.get()) is None:
            continue
        key = change["event"], change["revision"]
        if key in seen:
            continue
        seen.add(key)
        start = datetime.fromisoformat(change["start"])
        previous = datetime.fromisoformat(change["previous_start"] or change["start"])
        notice = min(start, previous) - datetime.fromisoformat(change["changed_at"])
        hours = notice.total_seconds() / 3600
        cancelled = change["status"] == "cancelled"
        if hours < 24 and (cancelled or start != previous):
            kind = "cancelled" if cancelled else "moved"
            short_notice.put({**change, "kind": kind, "notice_hours": hours})
