# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report the clashes that each calendar revision creates or ends."""

from datetime import datetime
from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface

Item = dict[str, Any]


def clashes(event: Item | None, calendar: dict[str, Item]) -> dict[str, float]:
    """Return the minutes of overlap with each event that this one clashes with."""
    if event is None or not blocks_time(event):
        return {}
    overlaps = {}
    for name, other in calendar.items():
        if name != event["event"] and blocks_time(other):
            start = max(datetime.fromisoformat(each["start"]) for each in (event, other))
            end = min(datetime.fromisoformat(each["end"]) for each in (event, other))
            if start < end:
                overlaps[name] = (end - start).total_seconds() / 60
    return overlaps


def blocks_time(event: Item) -> bool:
    return event["status"] == "confirmed" and event["busy"]


def process_data(is_stop: Event) -> None:
    changes = get_stream_interface("changes")
    new_clashes = get_stream_interface("new_clashes")
    cleared_clashes = get_stream_interface("cleared_clashes")
    calendar: dict[str, Item] = {}
    while not is_stop.is_set():
        if (change := changes.get()) is None:
            continue
        old = calendar.get(change["event"])
        if old and change["revision"] <= old["revision"]:
            continue
        before, after = clashes(old, calendar), clashes(change, calendar)
        calendar[change["event"]] = change
        news = {"at": change["received_at"], "event": change["event"]}
        for other in after.keys() - before.keys():
            new_clashes.put({**news, "other": other, "overlap_min": after[other]})
        for other in before.keys() - after.keys():
            cleared_clashes.put({**news, "other": other})
