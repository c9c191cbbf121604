# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Log arrivals at and departures from my saved places."""

import math
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def distance_m(a: Item, b: Item) -> float:
    """Return the great-circle distance between two positions, by the haversine."""
    lat_a, lat_b = math.radians(a["lat"]), math.radians(b["lat"])
    north = math.sin((lat_b - lat_a) / 2) ** 2
    east = math.sin(math.radians(b["lon"] - a["lon"]) / 2) ** 2
    return 2 * 6_371_000 * math.asin(math.sqrt(north + math.cos(lat_a) * math.cos(lat_b) * east))


class Visits(Agent):
    def start(self) -> None:
        self.arrivals = create_stream(self, "arrivals")
        self.departures = create_stream(self, "departures")
        self.places: list[Item] = []
        self.inside_since: dict[str, datetime] = {}
        self.arrived: dict[str, datetime] = {}
        self.outside_since: dict[str, datetime] = {}
        get_stream(self, "places").for_each(self.places.append)
        get_stream(self, "fixes").for_each(self.follow)

    def follow(self, fix: Item) -> None:
        if fix["accuracy_m"] > 100:
            return
        at = datetime.fromisoformat(fix["at"])
        for place in self.places:
            beyond_m = distance_m(fix, place) - place["radius_m"]
            if place["name"] in self.arrived:
                self.check_departure(place["name"], at, beyond_m > fix["accuracy_m"])
            else:
                self.check_arrival(place["name"], at, beyond_m <= 0)

    def check_arrival(self, name: str, at: datetime, inside: bool) -> None:
        if not inside:
            self.inside_since.pop(name, None)
        elif at - self.inside_since.setdefault(name, at) >= timedelta(minutes=5):
            self.arrived[name] = self.inside_since.pop(name)
            self.arrivals.add_item({"at": self.arrived[name], "place": name})

    def check_departure(self, name: str, at: datetime, outside: bool) -> None:
        left = self.outside_since.pop(name, None)
        if outside and left:
            minutes = (left - self.arrived.pop(name)).total_seconds() / 60
            self.departures.add_item({"at": left, "place": name, "minutes": minutes})
        elif outside:
            self.outside_since[name] = at
