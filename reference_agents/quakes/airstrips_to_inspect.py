# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from math import asin, cos, radians, sin, sqrt
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def distance_km(a: Item, b: Item) -> float:
    north, east = radians(a["lat"] - b["lat"]), radians(a["lon"] - b["lon"])
    narrowing = cos(radians(a["lat"])) * cos(radians(b["lat"]))
    return 2 * 6371 * asin(sqrt(sin(north / 2) ** 2 + narrowing * sin(east / 2) ** 2))


class AirstripsToInspect(Agent):
    def start(self) -> None:
        self.airports: list[Item] = []
        get_stream(self, "airports").for_each(self.airports.append)
        get_stream(self, "events").for_each(self.nearest, create_stream(self, "inspections"))

    def nearest(self, event: Item) -> list[Item]:
        if event["magnitude"] < 2.5:
            return []
        ranked = sorted((distance_km(event, airport), airport["code"]) for airport in self.airports)
        return [
            {"event": event["id"], "airport": code, "rank": rank, "distance_km": km}
            for rank, (km, code) in enumerate(ranked[:3], 1)
            if km <= 100
        ]
