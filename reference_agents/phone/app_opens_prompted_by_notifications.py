# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream


class PromptedOpens(Agent):
    def start(self) -> None:
        self.unclaimed: dict[str, list[datetime]] = defaultdict(list)
        get_stream(self, "notifications").for_each(self.post)
        get_stream(self, "foreground").for_each(self.open, create_stream(self, "prompted_opens"))

    def post(self, notification: dict[str, Any]) -> None:
        self.unclaimed[notification["app"]].append(datetime.fromisoformat(notification["at"]))

    def open(self, change: dict[str, Any]) -> dict[str, Any] | None:
        at = datetime.fromisoformat(change["at"])
        waits = [(at - posted).total_seconds() for posted in self.unclaimed.pop(change["app"], [])]
        if recent := [wait for wait in waits if wait <= 120]:
            return change | {"notifications": len(recent), "waited_s": max(recent)}
        return None
