# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import date, datetime, time, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream


class Allowances(Agent):
    def start(self) -> None:
        self.categories: dict[str, str] = {}
        self.limits: dict[str, dict[str, Any]] = {}
        self.used: dict[tuple[date, str], timedelta] = defaultdict(timedelta)
        self.marks: dict[tuple[date, str], int | None] = {}
        self.app, self.since = "", datetime.min
        self.timer: Timer | None = None
        self.warnings = create_stream(self, "warnings")
        get_stream(self, "apps").for_each(self.add_app)
        get_stream(self, "limits").for_each(self.add_limit)
        get_stream(self, "foreground").for_each(self.switch)

    def add_app(self, row: dict[str, Any]) -> None:
        self.categories[row["app"]] = row["category"]

    def add_limit(self, row: dict[str, Any]) -> None:
        self.limits[row["category"]] = row

    def switch(self, change: dict[str, Any]) -> None:
        self.restart(change["app"], datetime.fromisoformat(change["at"]))

    def restart(self, app: str, at: datetime) -> None:
        """Count the time up to `at`, and go on timing `app` if its category has limits."""
        if self.timer:
            self.timer.cancel()
            self.count_until(at)
        self.app, self.since, self.timer = app, at, None
        if (category := self.categories.get(app)) in self.limits:
            key = at.date(), category
            allowance = self.limits[category]["weekend_min" if at.weekday() >= 5 else "weekday_min"]
            until = datetime.combine(at + timedelta(days=1), time.min)
            if mark := self.marks.setdefault(key, allowance):
                until = min(until, at + timedelta(minutes=mark) - self.used[key])
            self.timer = Timer((until - at).total_seconds(), self.restart, [app, until])
            self.timer.start()

    def count_until(self, at: datetime) -> None:
        category = self.categories[self.app]
        key = self.since.date(), category
        self.used[key] += at - self.since
        if (mark := self.marks[key]) and self.used[key] >= timedelta(minutes=mark):
            self.warnings.add_item(
                {"at": at, "category": category, "app": self.app, "used_min": mark}
            )
            self.marks[key] = mark + 15
