# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
EARTH_RADIUS_M = 6.371e6


def metres(a: Item, b: Item) -> float:
    lat_a, lat_b = math.radians(a["lat"]), math.radians(b["lat"])
    north = math.sin((lat_b - lat_a) / 2) ** 2
    east = math.sin(math.radians(b["lon"] - a["lon"]) / 2) ** 2 * math.cos(lat_a) * math.cos(lat_b)
    return 2 * EARTH_RADIUS_M * math.asin(math.sqrt(north + east))


def seconds(start: Item, end: Item) -> float:
    return (datetime.fromisoformat(end["at"]) - datetime.fromisoformat(start["at"])).total_seconds()


class ArrivalsAndDepartures(Agent):
    def start(self) -> None:
        self.places: list[Item] = []
        self.visits: dict[str, Item] = {}  # The first fix of each visit that is going on.
        self.runs: dict[str, list[Item]] = {}  # The latest unbroken fixes that speak for a change.
        self.arrivals = create_stream(self, "arrivals")
        self.departures = create_stream(self, "departures")
        get_stream(self, "places").for_each(self.places.append)
        get_stream(self, "fixes").for_each(self.move)

    def move(self, fix: Item) -> None:
        if fix["accuracy_m"] <= 100:
            for place in self.places:
                self.follow(place, fix)

    def follow(self, place: Item, fix: Item) -> None:
        name = place["name"]
        arrival = self.visits.get(name)
        outside_by = metres(fix, place) - place["radius_m"]
        contrary = outside_by > fix["accuracy_m"] if arrival else outside_by <= 0
        run = self.runs[name] = [*self.runs.get(name, []), fix] if contrary else []
        if arrival and len(run) == 2:
            minutes = seconds(arrival, run[0]) / 60
            self.departures.add_item({"at": run[0]["at"], "place": name, "minutes": minutes})
            del self.visits[name], self.runs[name]
        elif run and not arrival and seconds(run[0], fix) >= 300:
            self.arrivals.add_item({"at": run[0]["at"], "place": name})
            self.visits[name], self.runs[name] = run[0], []
