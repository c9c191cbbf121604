# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Remind me of a door that has been open for more than five minutes."""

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


class DoorWatch(Agent):
    def start(self) -> None:
        self.reminders = create_stream(self, "reminders")
        self.open_doors: dict[str, Timer] = {}
        get_stream(self, "doors").for_each(self.watch)

    def watch(self, report: Item) -> None:
        door = report["door"]
        if report["state"] == "open" and door not in self.open_doors:
            due = datetime.fromisoformat(report["at"]) + timedelta(minutes=5)
            reminder = {"door": door, "opened_at": report["at"], "remind_at": due}
            self.open_doors[door] = call_at(due + GRACE, self.reminders.add_item, reminder)
        elif report["state"] == "closed" and door in self.open_doors:
            self.open_doors.pop(door).cancel()
