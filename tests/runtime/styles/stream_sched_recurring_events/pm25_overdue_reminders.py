"""A sched.scheduler runs both a recurring poll and the repeating reminders."""

import sched
import time
from datetime import UTC, datetime

from chainstream.stream import get_stream_interface

HOUR = 3600
OVERDUE_S = {"continuous": 36 * HOUR, "filter": 84 * HOUR}
REPEAT_S = 48 * HOUR
POLL_S = 600  # values come at midnight and reminders at noon, so this is plenty


def process_data(is_stop):
    inputs = {name: get_stream_interface(name) for name in OVERDUE_S}
    out = get_stream_interface("reminders")
    upcoming = {}

    def pause(seconds):
        if is_stop.wait(seconds):
            for event in scheduler.queue:
                scheduler.cancel(event)

    def plan(name, due, number):
        upcoming[name] = scheduler.enterabs(due, 1, remind, (name, due, number))

    def remind(name, due, number):
        out.put({"instrument": name, "at": datetime.fromtimestamp(due, UTC), "number": number})
        plan(name, due + REPEAT_S, number + 1)

    def poll():
        for name, stream in inputs.items():
            while (value := stream.get(timeout=0)) is not None:
                if name in upcoming:
                    scheduler.cancel(upcoming[name])
                day = datetime.fromisoformat(value["day"]).replace(tzinfo=UTC)
                plan(name, day.timestamp() + OVERDUE_S[name], 1)
        scheduler.enter(POLL_S, 0, poll)

    scheduler = sched.scheduler(time.time, pause)
    poll()
    scheduler.run()
