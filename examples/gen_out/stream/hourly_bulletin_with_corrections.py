# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Publish hourly seismic bulletins, and correct them when a late record matters."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface

# Both count from the start of the event's hour.
ON_TIME = timedelta(hours=1 + 2)
TOO_LATE = timedelta(hours=1 + 48)


def process_data(is_stop: Event) -> None:
    events = get_stream_interface("events")
    bulletins = get_stream_interface("bulletins")
    corrections = get_stream_interface("corrections")
    magnitudes: defaultdict[datetime, list[float]] = defaultdict(list)
    waiting: set[datetime] = set()

    def figures(hour: datetime) -> dict[str, Any]:
        known = magnitudes[hour]
        return {"hour": hour, "events": len(known), "max_magnitude": max(known)}

    while not is_stop.is_set():
        record = events.get()
        now = datetime.now(UTC) if record is None else datetime.fromisoformat(record["updated"])
        # Publish first, so that a late record cannot slip into its hour's bulletin.
        for hour in sorted(hour for hour in waiting if now - hour >= ON_TIME):
            waiting.remove(hour)
            bulletins.put(figures(hour))
        if record is None:
            continue
        hour = datetime.fromisoformat(record["at"]).replace(minute=0, second=0, microsecond=0)
        if now - hour >= TOO_LATE:
            continue
        is_highest = all(record["magnitude"] > known for known in magnitudes[hour])
        magnitudes[hour].append(record["magnitude"])
        if now - hour < ON_TIME:
            waiting.add(hour)
        elif is_highest:
            corrections.put({"id": record["id"], **figures(hour)})
    for hour in sorted(waiting):
        bulletins.put(figures(hour))
