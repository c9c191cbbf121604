# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""List the five seismic networks with the most events in each UTC day."""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime
from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    events = get_stream_interface("events")
    busiest = get_stream_interface("busiest")
    days: defaultdict[date, Counter[str]] = defaultdict(Counter)

    def send_days_before(limit: date) -> None:
        for day in sorted(day for day in days if day < limit):
            ranked = sorted(days.pop(day).items(), key=lambda pair: (-pair[1], pair[0]))
            for network, count in ranked[:5]:
                busiest.put({"date": day.isoformat(), "network": network, "events": count})

    while not is_stop.is_set():
        if (event := events.get()) is not None:
            days[datetime.fromisoformat(event["at"]).date()][event["network"]] += 1
        # The clock closes a day, because the next event may be hours away.
        send_days_before(datetime.now(UTC).date())
    send_days_before(date.max)
