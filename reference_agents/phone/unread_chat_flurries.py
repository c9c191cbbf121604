# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

PAUSE_S = 180
GRACE_S = 0.001  # lets a message after exactly three minutes come first


class Flurries(Agent):
    def start(self) -> None:
        self.on_screen: str | None = None
        self.running: dict[tuple[str, str], dict[str, Any]] = {}
        self.timers: dict[tuple[str, str], Timer] = {}
        self.flurries = create_stream(self, "flurries")
        get_stream(self, "foreground").for_each(self.switch)
        get_stream(self, "notifications").for_each(self.post)

    def switch(self, change: dict[str, Any]) -> None:
        self.on_screen = change["app"]
        for app, thread in list(self.running):
            if app == self.on_screen:
                self.end(app, thread)

    def post(self, message: dict[str, Any]) -> None:
        app, thread = key = message["app"], message["thread"]
        if not thread or app == self.on_screen:
            return
        if key in self.running:
            self.timers[key].cancel()
        else:
            self.running[key] = {
                "app": app,
                "thread": thread,
                "first_at": message["at"],
                "messages": 0,
            }
        self.running[key]["last_at"] = message["at"]
        self.running[key]["messages"] += 1
        self.timers[key] = Timer(PAUSE_S + GRACE_S, self.end, key)
        self.timers[key].start()

    def end(self, app: str, thread: str) -> None:
        self.timers.pop((app, thread)).cancel()
        flurry = self.running.pop((app, thread))
        if flurry["messages"] >= 3:
            self.flurries.add_item(flurry)

    def stop(self) -> None:
        for app, thread in list(self.running):
            self.end(app, thread)
