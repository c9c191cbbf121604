# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Warn me as each category reaches its allowance, and every 15 minutes after."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]

STEP = timedelta(minutes=15)


def call_at(moment: datetime, action: Callable[..., None], *args: Any) -> Timer:
    """Start a timer that calls the action at the given moment, or now if that has passed."""
    timer = Timer(max(0, (moment - datetime.now()).total_seconds()), action, args)
    timer.start()
    return timer


class Allowances(Agent):
    def start(self) -> None:
        self.warnings = create_stream(self, "warnings")
        self.categories: dict[str, str] = {}
        self.limits: dict[str, Item] = {}
        self.used: dict[tuple[date, str], timedelta] = defaultdict(timedelta)
        self.app = ""  # empty unless the app on the screen has a category
        self.since = datetime.min
        self.timer: Timer | None = None
        get_stream(self, "apps").for_each(self.add_app)
        get_stream(self, "limits").for_each(self.add_limit)
        get_stream(self, "foreground").for_each(self.switch)

    def add_app(self, row: Item) -> None:
        self.categories[row["app"]] = row["category"]

    def add_limit(self, row: Item) -> None:
        self.limits[row["category"]] = row

    def switch(self, change: Item) -> None:
        if self.timer:
            self.timer.cancel()
        at = datetime.fromisoformat(change["at"])
        # Timers win ties, so every mark up to this moment has had its warning.
        self.count_until(at)
        self.app = change["app"] if change["app"] in self.categories else ""
        if self.app:
            self.plan()

    def count_until(self, at: datetime) -> None:
        if self.app:
            self.used[self.since.date(), self.categories[self.app]] += at - self.since
        self.since = at

    def plan(self) -> None:
        """Wake at the next mark, or at midnight if that comes first."""
        day, category = self.since.date(), self.categories[self.app]
        wake_at, mark = datetime.combine(day + timedelta(days=1), time()), None
        column = "weekday_min" if day.weekday() < 5 else "weekend_min"
        if (minutes := self.limits.get(category, {}).get(column)) is not None:
            used, next_mark = self.used[day, category], timedelta(minutes=minutes)
            while next_mark <= used:
                next_mark += STEP
            if (reached_at := self.since + next_mark - used) <= wake_at:
                wake_at, mark = reached_at, next_mark
        self.timer = call_at(wake_at, self.wake, wake_at, mark)

    def wake(self, at: datetime, mark: timedelta | None) -> None:
        self.count_until(at)
        if mark is not None:
            category, minutes = self.categories[self.app], mark.total_seconds() / 60
            self.warnings.add_item(
                {"at": at, "category": category, "app": self.app, "used_min": minutes}
            )
        self.plan()
