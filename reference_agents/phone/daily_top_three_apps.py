# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime, time, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream


class TopApps(Agent):
    def start(self) -> None:
        self.app: str | None = None
        self.since: datetime | None = None
        self.spent: dict[str, timedelta] = defaultdict(timedelta)
        self.top_apps = create_stream(self, "top_apps")
        get_stream(self, "foreground").for_each(self.switch)

    def switch(self, change: dict[str, Any]) -> None:
        at = datetime.fromisoformat(change["at"])
        since = self.since or at
        while since < at:
            midnight = datetime.combine(since + timedelta(days=1), time.min)
            until = min(at, midnight)
            if self.app:
                self.spent[self.app] += until - since
            if until == midnight:
                self.report(since.date().isoformat())
            since = until
        self.app, self.since = change["app"], at

    def report(self, day: str) -> None:
        minutes = {app: total // timedelta(minutes=1) for app, total in self.spent.items()}
        ranked = sorted(filter(minutes.get, minutes), key=lambda app: (-minutes[app], app))
        for rank, app in enumerate(ranked[:3], 1):
            self.top_apps.add_item({"day": day, "rank": rank, "app": app, "minutes": minutes[app]})
        self.spent.clear()

    def stop(self) -> None:
        if self.since:
            self.report(self.since.date().isoformat())
