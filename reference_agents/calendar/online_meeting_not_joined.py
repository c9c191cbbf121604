# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

PATIENCE = timedelta(minutes=5)
GRACE_S = 0.001  # lets joining or leaving exactly at the mark come first


class MeetingNudges(Agent):
    def start(self) -> None:
        self.current: str | None = None
        self.nudges = create_stream(self, "nudges")
        get_stream(self, "calls").for_each(self.follow)
        get_stream(self, "agenda").for_each(self.schedule)

    def follow(self, call: dict[str, Any]) -> None:
        if call["action"] == "joined":
            self.current = call["event"]
        elif call["event"] == self.current:
            self.current = None

    def schedule(self, event: dict[str, Any]) -> None:
        if event["response"] == "accepted" and event["place"] == "online" and not event["all_day"]:
            Timer(PATIENCE.total_seconds() + GRACE_S, self.check, [event]).start()

    def check(self, event: dict[str, Any]) -> None:
        if self.current != event["event"]:
            mark = datetime.fromisoformat(event["start"]) + PATIENCE
            self.nudges.add_item({"event": event["event"], "at": mark, "stuck_in": self.current})
