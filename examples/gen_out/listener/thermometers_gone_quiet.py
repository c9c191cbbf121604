# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say when a thermometer goes quiet and when it comes back."""

from collections.abc import Callable
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]

# Timers win ties, so wait a little for inputs that come exactly at the deadline.
GRACE = timedelta(seconds=0.5)


def call_at(moment: datetime, action: Callable[..., None], *args: Any) -> Timer:
    """Start a timer that calls the action at the given moment, or now if that has passed."""
    timer = Timer(max(0, (moment - datetime.now()).total_seconds()), action, args)
    timer.start()
    return timer


class SilenceWatch(Agent):
    def start(self) -> None:
        self.went_quiet = create_stream(self, "went_quiet")
        self.came_back = create_stream(self, "came_back")
        self.limits: dict[str, float] = {}
        self.charges: dict[str, tuple[datetime, float]] = {}
        self.last_heard: dict[str, datetime] = {}
        self.timers: dict[str, Timer] = {}
        get_stream(self, "silence_limits").for_each(self.add_limit)
        get_stream(self, "climate").for_each(self.hear)

    def add_limit(self, row: Item) -> None:
        self.limits[row["sensor"]] = row["max_silence_min"]

    def hear(self, message: Item) -> None:
        sensor, at = message["sensor"], datetime.fromisoformat(message["received_at"])
        limit = self.limits.get(sensor, 60)
        if sensor in self.last_heard:
            self.timers[sensor].cancel()
            silent_min = (at - self.last_heard[sensor]).total_seconds() / 60
            if silent_min > limit:
                self.came_back.add_item({"sensor": sensor, "at": at, "silent_min": silent_min})
        self.last_heard[sensor] = at
        measured = datetime.fromisoformat(message["measured_at"])
        newest, charge = self.charges.get(sensor, (datetime.min, None))
        if message["battery_pct"] is not None and measured > newest:
            charge = message["battery_pct"]
            self.charges[sensor] = measured, charge
        due = at + timedelta(minutes=limit)
        warning = {"sensor": sensor, "quiet_at": due, "battery_pct": charge}
        self.timers[sensor] = call_at(due + GRACE, self.went_quiet.add_item, warning)
