# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Save my position each time the phone disconnects from the car."""

from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class Parking(Agent):
    def start(self) -> None:
        self.parked = create_stream(self, "parked")
        self.fix: Item = {}
        self.fixed_at = datetime.min
        get_stream(self, "fixes").for_each(self.remember)
        get_stream(self, "car").for_each(self.save)

    def remember(self, fix: Item) -> None:
        if fix["accuracy_m"] <= 20:
            self.fix, self.fixed_at = fix, datetime.fromisoformat(fix["at"])

    def save(self, change: Item) -> None:
        if change["event"] == "disconnected":
            at = datetime.fromisoformat(change["at"])
            fix = self.fix if at - self.fixed_at <= timedelta(seconds=60) else {}
            self.parked.add_item({"at": at, "lat": fix.get("lat"), "lon": fix.get("lon")})
