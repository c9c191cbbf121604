# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Log hourly mean temperatures, and list the readings that came too late."""

from collections import defaultdict
from datetime import datetime, timedelta
from statistics import fmean
from threading import Event

from chainstream.stream import get_stream_interface

OPEN_FOR = timedelta(minutes=90)  # the hour itself, and half an hour for late uploads


def process_data(is_stop: Event) -> None:
    climate = get_stream_interface("climate")
    hourly_log = get_stream_interface("hourly_log")
    too_late = get_stream_interface("too_late")
    seen: set[tuple[str, datetime]] = set()
    open_hours: dict[tuple[str, datetime], list[float]] = defaultdict(list)

    def close_hours(now: datetime) -> None:
        for sensor, hour in list(open_hours):
            if now > hour + OPEN_FOR:
                values = open_hours.pop((sensor, hour))
                summary = {"mean_c": fmean(values), "readings": len(values)}
                hourly_log.put({"sensor": sensor, "hour": hour, **summary})

    while not is_stop.is_set():
        message = climate.get()
        close_hours(datetime.now())
        if message is None or message["temp_c"] is None:
            continue
        sensor, measured = message["sensor"], datetime.fromisoformat(message["measured_at"])
        if (sensor, measured) in seen:
            continue
        seen.add((sensor, measured))
        hour = measured.replace(minute=0, second=0, microsecond=0)
        late_s = (datetime.fromisoformat(message["received_at"]) - hour - OPEN_FOR).total_seconds()
        if late_s > 0:
            too_late.put({"sensor": sensor, "measured_at": measured, "late_min": late_s / 60})
        else:
            open_hours[sensor, hour].append(message["temp_c"])
    close_hours(datetime.max)
