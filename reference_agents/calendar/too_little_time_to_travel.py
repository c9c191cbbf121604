# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream


class TravelWarnings(Agent):
    def start(self) -> None:
        self.journeys: dict[frozenset[str], float] = {}
        self.previous: dict[str, Any] | None = None
        get_stream(self, "travel").for_each(self.add_journey)
        get_stream(self, "agenda").for_each(self.check, create_stream(self, "travel_warnings"))

    def add_journey(self, row: dict[str, Any]) -> None:
        self.journeys[frozenset((row["place_a"], row["place_b"]))] = row["minutes"]

    def check(self, later: dict[str, Any]) -> dict[str, Any] | None:
        if (
            later["response"] == "declined"
            or later["all_day"]
            or later["place"] in ("online", None)
        ):
            return None
        earlier, self.previous = self.previous, later
        if earlier is None or earlier["place"] == later["place"]:
            return None
        need = self.journeys.get(frozenset((earlier["place"], later["place"])), 30)
        gap = datetime.fromisoformat(later["start"]) - datetime.fromisoformat(earlier["end"])
        have = gap / timedelta(minutes=1)
        if have >= need:
            return None
        return {"event": later["event"], "coming_from": earlier["place"], "short_min": need - have}
