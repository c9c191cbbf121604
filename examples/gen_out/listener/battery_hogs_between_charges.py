# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""List what drained the battery most, each time the phone is plugged in."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def ranked(scores: dict[str, float]) -> list[str]:
    return sorted(scores, key=lambda name: (-scores[name], name))


class BatteryHogs(Agent):
    def start(self) -> None:
        self.battery_hogs = create_stream(self, "battery_hogs")
        self.app: str | None = None
        self.since = datetime.min
        self.seconds: dict[str, float] = defaultdict(float)
        self.points: dict[str, float] = defaultdict(int)
        self.previous: Item | None = None
        get_stream(self, "foreground").for_each(self.switch)
        get_stream(self, "battery").for_each(self.blame)

    def count_until(self, at: datetime) -> None:
        if self.app and at > self.since:
            self.seconds[self.app] += (at - self.since).total_seconds()
        self.since = at

    def switch(self, change: Item) -> None:
        self.count_until(datetime.fromisoformat(change["at"]))
        self.app = change["app"]

    def blame(self, reading: Item) -> None:
        if reading["level"] is None:
            return
        self.count_until(datetime.fromisoformat(reading["at"]))
        if reading["plugged"]:
            for rank, culprit in enumerate(ranked(self.points)[:3], 1):
                row = {"rank": rank, "culprit": culprit, "points": self.points[culprit]}
                self.battery_hogs.add_item({"plugged_at": reading["at"], **row})
            self.points.clear()
        elif self.previous and not self.previous["plugged"]:
            fall = self.previous["level"] - reading["level"]
            if fall > 0:
                self.points[ranked(self.seconds)[0] if self.seconds else "standby"] += fall
        self.previous = reading
        self.seconds.clear()
