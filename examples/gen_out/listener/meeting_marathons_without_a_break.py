# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Find stretches of two hours or more in which meetings leave no ten-minute break."""

from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

BREAK = timedelta(minutes=10)
MARATHON = timedelta(hours=2)


class MeetingMarathons(Agent):
    def start(self) -> None:
        self.stretch: dict[str, Any] | None = None
        self.marathons = create_stream(self, "marathons")
        get_stream(self, "agenda").for_each(self.extend)

    def extend(self, event: dict[str, Any]) -> None:
        if event["all_day"] or event["response"] == "declined":
            return
        start, end = datetime.fromisoformat(event["start"]), datetime.fromisoformat(event["end"])
        if self.stretch and (gap := start - self.stretch["end"]) < BREAK:
            self.stretch["free_min"] += max(0, gap / timedelta(minutes=1))
            self.stretch["end"] = max(self.stretch["end"], end)
            self.stretch["events"] += 1
        else:
            self.report()
            self.stretch = {"start": start, "end": end, "events": 1, "free_min": 0}

    def report(self) -> None:
        stretch = self.stretch
        if stretch and stretch["events"] >= 2 and stretch["end"] - stretch["start"] >= MARATHON:
            self.marathons.add_item(stretch)

    def stop(self) -> None:
        self.report()
