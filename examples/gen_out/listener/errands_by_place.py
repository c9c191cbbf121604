# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Remind me of each errand when I get to a place of its kind."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


@dataclass
class Errand:
    kind: str
    text: str
    lapses_at: datetime
    must_leave_first: bool


def distance_m(a: Item, b: Item) -> float:
    """Return the great-circle distance between two positions, by the haversine."""
    lat_a, lat_b = math.radians(a["lat"]), math.radians(b["lat"])
    north = math.sin((lat_b - lat_a) / 2) ** 2
    east = math.sin(math.radians(b["lon"] - a["lon"]) / 2) ** 2
    return 2 * 6_371_000 * math.asin(math.sqrt(north + math.cos(lat_a) * math.cos(lat_b) * east))


class Errands(Agent):
    def start(self) -> None:
        self.reminders = create_stream(self, "reminders")
        self.places: list[Item] = []
        self.here: dict[str, str] = {}  # the place of each kind that the latest fix is in
        self.errands: dict[int, Errand] = {}
        get_stream(self, "places").for_each(self.places.append)
        get_stream(self, "fixes").for_each(self.follow)
        get_stream(self, "errands").for_each(self.edit)

    def edit(self, change: Item) -> None:
        if change["action"] == "cancel":
            self.errands.pop(change["id"], None)
            return
        kind = change["kind"]
        lapses_at = datetime.fromisoformat(change["at"]) + timedelta(hours=48)
        self.errands[change["id"]] = Errand(kind, change["text"], lapses_at, kind in self.here)

    def follow(self, fix: Item) -> None:
        if fix["accuracy_m"] > 50:
            return
        self.here = {
            place["kind"]: place["name"]
            for place in self.places
            if distance_m(fix, place) <= place["radius_m"]
        }
        at = datetime.fromisoformat(fix["at"])
        for number, errand in list(self.errands.items()):
            place = self.here.get(errand.kind)
            if at > errand.lapses_at:
                del self.errands[number]
            elif place is None:
                errand.must_leave_first = False
            elif not errand.must_leave_first and (fix["speed_kmh"] or 0) <= 6:
                del self.errands[number]
                reminder = {"id": number, "at": at, "place": place, "text": errand.text}
                self.reminders.add_item(reminder)
