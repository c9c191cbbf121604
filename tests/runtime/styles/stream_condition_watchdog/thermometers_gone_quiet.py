"""A watchdog thread sleeps on a Condition until the earliest deadline or a new message."""

import threading
import time
from datetime import UTC, datetime

from chainstream.stream import get_stream_interface

GRACE_S = 10  # a message at exactly the limit is still in time
RUN_ON_S = 90 * 60


def seconds(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def process_data(is_stop):
    table = get_stream_interface("silence_limits")
    climate = get_stream_interface("climate")
    went_quiet = get_stream_interface("went_quiet")
    came_back = get_stream_interface("came_back")
    changed = threading.Condition()
    limits, heard, deadlines, charges = {}, {}, {}, {}

    def warn_before(moment):
        for sensor, due in list(deadlines.items()):
            if due < moment:
                del deadlines[sensor]
                went_quiet.put(
                    {
                        "sensor": sensor,
                        "quiet_at": datetime.fromtimestamp(due, UTC).isoformat(),
                        "battery_pct": charges[sensor][1] if sensor in charges else None,
                    }
                )

    def watch():
        with changed:
            while not is_stop.is_set():
                warn_before(time.time() - GRACE_S)
                if deadlines:
                    changed.wait(max(1, min(deadlines.values()) + GRACE_S - time.time()))
                else:
                    changed.wait()

    def record(message):
        sensor, at = message["sensor"], seconds(message["received_at"])
        warn_before(at)
        if sensor in heard and sensor not in deadlines:
            silent = (at - heard[sensor]) / 60
            came_back.put({"sensor": sensor, "at": message["received_at"], "silent_min": silent})
        heard[sensor] = at
        deadlines[sensor] = at + 60 * limits.get(sensor, 60)
        if message["battery_pct"] is not None:
            measured = seconds(message["measured_at"])
            if sensor not in charges or measured > charges[sensor][0]:
                charges[sensor] = (measured, message["battery_pct"])

    watchdog = threading.Thread(target=watch, daemon=True)
    watchdog.start()
    while not is_stop.is_set():
        message = climate.get(timeout=5)
        if message is None:
            continue
        while (row := table.get(timeout=0)) is not None:
            limits[row["sensor"]] = row["max_silence_min"]
        with changed:
            record(message)
            changed.notify()
    with changed:
        changed.notify()
    watchdog.join()
    if heard:
        warn_before(max(heard.values()) + RUN_ON_S)
