# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream


class BatteryHogs(Agent):
    def start(self) -> None:
        self.app: str | None = None
        self.since = datetime.min
        self.spent: dict[str, timedelta] = defaultdict(timedelta)
        self.previous: dict[str, Any] | None = None
        self.blame: Counter[str] = Counter()
        self.hogs = create_stream(self, "battery_hogs")
        get_stream(self, "foreground").for_each(self.switch)
        get_stream(self, "battery").for_each(self.read)

    def count_until(self, at: datetime) -> None:
        if self.app and at > self.since:
            self.spent[self.app] += at - self.since
        self.since = at

    def switch(self, change: dict[str, Any]) -> None:
        self.count_until(datetime.fromisoformat(change["at"]))
        self.app = change["app"]

    def read(self, later: dict[str, Any]) -> None:
        if later["level"] is None:
            return
        self.count_until(datetime.fromisoformat(later["at"]))
        earlier, self.previous = self.previous, later
        if later["plugged"]:
            self.report(later["at"])
        elif earlier and not earlier["plugged"] and later["level"] < earlier["level"]:
            culprit = max(sorted(self.spent), key=self.spent.__getitem__, default="standby")
            self.blame[culprit] += earlier["level"] - later["level"]
        self.spent.clear()

    def report(self, at: str) -> None:
        ranked = sorted(self.blame, key=lambda name: (-self.blame[name], name))
        for rank, name in enumerate(ranked[:3], 1):
            self.hogs.add_item(
                {"plugged_at": at, "rank": rank, "culprit": name, "points": self.blame[name]}
            )
        self.blame.clear()
