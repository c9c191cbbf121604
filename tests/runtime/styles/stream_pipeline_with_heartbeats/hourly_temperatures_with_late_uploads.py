"""A three-stage thread pipeline on bounded queues, with heartbeats that close the hours."""

import threading
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from queue import Queue
from statistics import fmean

from chainstream.stream import get_stream_interface

OPEN_FOR = timedelta(minutes=90)
GRACE = timedelta(seconds=10)


def parse(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def screen(inbox, outbox):
    too_late = get_stream_interface("too_late")
    seen = set()
    for kind, value in iter(inbox.get, None):
        if kind == "heartbeat":
            outbox.put((kind, value))
            continue
        sensor, measured = value["sensor"], parse(value["measured_at"])
        if value["temp_c"] is None or (sensor, measured) in seen:
            continue
        seen.add((sensor, measured))
        hour = measured.replace(minute=0, second=0, microsecond=0)
        late = (parse(value["received_at"]) - hour - OPEN_FOR) / timedelta(minutes=1)
        if late > 0:
            too_late.put({"sensor": sensor, "measured_at": measured, "late_min": late})
        else:
            outbox.put(("reading", (sensor, hour, value["temp_c"])))
    outbox.put(None)


def aggregate(inbox):
    log = get_stream_interface("hourly_log")
    hours = defaultdict(list)

    def close(keys):
        for sensor, hour in keys:
            temps = hours.pop((sensor, hour))
            log.put(
                {
                    "sensor": sensor,
                    "hour": hour,
                    "mean_c": fmean(temps),
                    "readings": len(temps),
                }
            )

    for kind, value in iter(inbox.get, None):
        if kind == "heartbeat":
            close([(sensor, hour) for sensor, hour in hours if hour + OPEN_FOR < value])
        else:
            sensor, hour, temp = value
            hours[sensor, hour].append(temp)
    close(list(hours))


def process_data(is_stop):
    climate = get_stream_interface("climate")
    raw, clean = Queue(maxsize=16), Queue(maxsize=16)
    stages = [
        threading.Thread(target=screen, args=(raw, clean), daemon=True),
        threading.Thread(target=aggregate, args=(clean,), daemon=True),
    ]
    for stage in stages:
        stage.start()
    while True:
        stopping, asked_at = is_stop.is_set(), datetime.now(UTC)
        message = climate.get(timeout=0 if stopping else 30)
        if message is not None:
            raw.put(("message", message))
        elif stopping:
            break
        else:
            raw.put(("heartbeat", asked_at - GRACE))
    raw.put(None)
    for stage in stages:
        stage.join()
