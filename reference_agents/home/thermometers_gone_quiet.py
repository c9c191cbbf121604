# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

GRACE_S = 0.001  # lets a message at exactly the limit come first


class QuietThermometers(Agent):
    def start(self) -> None:
        self.limits: dict[str, timedelta] = defaultdict(lambda: timedelta(minutes=60))
        self.charges: dict[str, dict[str, float]] = defaultdict(dict)
        self.heard: dict[str, datetime] = {}
        self.timers: dict[str, Timer] = {}
        self.went_quiet = create_stream(self, "went_quiet")
        self.came_back = create_stream(self, "came_back")
        get_stream(self, "silence_limits").for_each(self.set_limit)
        get_stream(self, "climate").for_each(self.receive)

    def set_limit(self, row: dict[str, Any]) -> None:
        self.limits[row["sensor"]] = timedelta(minutes=row["max_silence_min"])

    def receive(self, message: dict[str, Any]) -> None:
        sensor, at = message["sensor"], datetime.fromisoformat(message["received_at"])
        if sensor in self.timers:
            self.timers[sensor].cancel()
        elif sensor in self.heard:
            minutes = (at - self.heard[sensor]) / timedelta(minutes=1)
            self.came_back.add_item({"sensor": sensor, "at": at, "silent_min": minutes})
        self.heard[sensor] = at
        if message["battery_pct"] is not None:
            self.charges[sensor][message["measured_at"]] = message["battery_pct"]
        wait = self.limits[sensor].total_seconds() + GRACE_S
        self.timers[sensor] = Timer(wait, self.warn, [sensor])
        self.timers[sensor].start()

    def warn(self, sensor: str) -> None:
        del self.timers[sensor]
        quiet_at = self.heard[sensor] + self.limits[sensor]
        charge = self.charges[sensor].get(max(self.charges[sensor], default=""))
        self.went_quiet.add_item({"sensor": sensor, "quiet_at": quiet_at, "battery_pct": charge})
