# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Sum up the flurries of chat messages that I miss."""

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


class Flurries(Agent):
    def start(self) -> None:
        self.flurries = create_stream(self, "flurries")
        self.on_screen: str | None = None
        self.unread: dict[tuple[str, str], list[datetime]] = {}
        self.timers: dict[tuple[str, str], Timer] = {}
        get_stream(self, "foreground").for_each(self.switch)
        get_stream(self, "notifications").for_each(self.collect)

    def switch(self, change: Item) -> None:
        self.on_screen = change["app"]
        for app, thread in list(self.unread):
            if app == self.on_screen:
                self.finish(app, thread)

    def collect(self, message: Item) -> None:
        if message["thread"] is None or message["app"] == self.on_screen:
            return
        chat, at = (message["app"], message["thread"]), datetime.fromisoformat(message["at"])
        if chat in self.timers:
            self.timers[chat].cancel()
        self.unread.setdefault(chat, []).append(at)
        self.timers[chat] = call_at(at + timedelta(minutes=3) + GRACE, self.finish, *chat)

    def finish(self, app: str, thread: str) -> None:
        self.timers.pop((app, thread)).cancel()
        times = self.unread.pop((app, thread))
        if len(times) >= 3:
            summary = {"first_at": times[0], "last_at": times[-1], "messages": len(times)}
            self.flurries.add_item({"app": app, "thread": thread, **summary})

    def stop(self) -> None:
        for app, thread in list(self.unread):
            self.finish(app, thread)
