# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Nudge me if I am not in an online meeting five minutes after it starts."""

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


class MeetingWatch(Agent):
    def start(self) -> None:
        self.nudges = create_stream(self, "nudges")
        self.call: str | None = None
        get_stream(self, "calls").for_each(self.follow)
        get_stream(self, "agenda").for_each(self.plan)

    def follow(self, change: Item) -> None:
        if change["action"] == "joined":
            self.call = change["event"]
        elif change["event"] == self.call:
            self.call = None

    def plan(self, event: Item) -> None:
        if event["response"] == "accepted" and event["place"] == "online" and not event["all_day"]:
            mark = datetime.fromisoformat(event["start"]) + timedelta(minutes=5)
            call_at(mark + GRACE, self.check, event["event"], mark)

    def check(self, event: str, mark: datetime) -> None:
        if self.call != event:
            self.nudges.add_item({"event": event, "at": mark, "stuck_in": self.call})
