# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Remind me of washed laundry left in the machine for 45 minutes."""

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


class Laundry(Agent):
    def start(self) -> None:
        self.reminders = create_stream(self, "reminders")
        self.started: datetime | None = None
        self.lows: list[datetime] = []
        self.attended: list[datetime] = []  # when the door was opened or a wash started
        get_stream(self, "washer_power").for_each(self.follow)
        get_stream(self, "washer_door").for_each(self.note_door)

    def note_door(self, opening: Item) -> None:
        self.attended.append(datetime.fromisoformat(opening["at"]))

    def follow(self, reading: Item) -> None:
        at, watts = datetime.fromisoformat(reading["at"]), reading["watts"]
        if watts is None:
            return
        if self.started is None:
            if watts > 50:
                self.started = at
                self.attended.append(at)
            return
        self.lows = [*self.lows, at] if watts < 5 else []
        if len(self.lows) == 3:
            finished = self.lows[0]
            due = finished + timedelta(minutes=45)
            call_at(due + GRACE, self.remind, self.started, finished, due)
            self.started, self.lows = None, []

    def remind(self, started: datetime, finished: datetime, due: datetime) -> None:
        if not any(finished <= at <= due for at in self.attended):
            reminder = {"started_at": started, "finished_at": finished, "remind_at": due}
            self.reminders.add_item(reminder)
