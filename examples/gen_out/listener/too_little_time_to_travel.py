# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Warn me when I cannot get to my next appointment in time."""

from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class TravelWatch(Agent):
    def start(self) -> None:
        self.travel_warnings = create_stream(self, "travel_warnings")
        self.journeys: dict[frozenset[str], float] = {}
        self.previous: Item | None = None
        get_stream(self, "travel").for_each(self.add_journey)
        get_stream(self, "agenda").for_each(self.check)

    def add_journey(self, row: Item) -> None:
        self.journeys[frozenset((row["place_a"], row["place_b"]))] = row["minutes"]

    def check(self, event: Item) -> None:
        if event["response"] == "declined" or event["all_day"]:
            return
        if event["place"] in (None, "online"):
            return
        previous, self.previous = self.previous, event
        if previous is None or previous["place"] == event["place"]:
            return
        need = self.journeys.get(frozenset((previous["place"], event["place"])), 30)
        have = datetime.fromisoformat(event["start"]) - datetime.fromisoformat(previous["end"])
        if (short := need - have.total_seconds() / 60) > 0:
            self.travel_warnings.add_item(
                {"event": event["event"], "coming_from": previous["place"], "short_min": short}
            )
