# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report app openings that follow the app's own notifications."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class PromptedOpens(Agent):
    def start(self) -> None:
        self.prompted_opens = create_stream(self, "prompted_opens")
        self.posted: dict[str, list[datetime]] = defaultdict(list)
        get_stream(self, "notifications").for_each(self.remember)
        get_stream(self, "foreground").for_each(self.check)

    def remember(self, notification: Item) -> None:
        self.posted[notification["app"]].append(datetime.fromisoformat(notification["at"]))

    def check(self, change: Item) -> None:
        app, at = change["app"], datetime.fromisoformat(change["at"])
        waits = [(at - posted).total_seconds() for posted in self.posted.pop(app, [])]
        if recent := [wait for wait in waits if wait <= 120]:
            self.prompted_opens.add_item(
                {"at": at, "app": app, "notifications": len(recent), "waited_s": max(recent)}
            )
