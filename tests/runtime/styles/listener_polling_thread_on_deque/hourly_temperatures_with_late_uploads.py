"""A thread that polls a deque and closes hours by the wall clock."""

import threading
import time
from collections import defaultdict, deque
from datetime import UTC, datetime
from statistics import fmean

from chainstream import Agent, create_stream, get_stream

HOUR = 3600
OPEN_FOR = HOUR + 1800
POLL = 30
SLACK = 10


def seconds(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def iso(stamp):
    return datetime.fromtimestamp(stamp, UTC).replace(tzinfo=None).isoformat()


class HourlyLog(Agent):
    def start(self):
        self.hourly = create_stream(self, "hourly_log")
        self.too_late = create_stream(self, "too_late")
        self.inbox = deque()
        self.seen = set()
        self.hours = defaultdict(list)
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self.poll, daemon=True)
        self.thread.start()
        get_stream(self, "climate").for_each(self.inbox.append)

    def poll(self):
        while not self.stopping.wait(POLL):
            # Read the clock first: whatever came before then is already in the deque.
            self.sweep(time.time() - SLACK)
        self.sweep(float("inf"))

    def sweep(self, watermark):
        while self.inbox:
            self.file(self.inbox.popleft())
        for hour, sensor in sorted(self.hours):
            if hour + OPEN_FOR < watermark:
                temps = self.hours.pop((hour, sensor))
                self.hourly.add_item(
                    {
                        "sensor": sensor,
                        "hour": iso(hour),
                        "mean_c": fmean(temps),
                        "readings": len(temps),
                    }
                )

    def file(self, message):
        sensor, measured = message["sensor"], seconds(message["measured_at"])
        if message["temp_c"] is None or (sensor, measured) in self.seen:
            return
        self.seen.add((sensor, measured))
        hour = measured // HOUR * HOUR
        late = seconds(message["received_at"]) - (hour + OPEN_FOR)
        if late > 0:
            self.too_late.add_item(
                {"sensor": sensor, "measured_at": message["measured_at"], "late_min": late / 60}
            )
        else:
            self.hours[hour, sensor].append(message["temp_c"])

    def stop(self):
        self.stopping.set()
        self.thread.join()
