# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""List the nearest airports to each tremor that could crack a runway."""

import math
from typing import Any

from chainstream import Agent, create_stream, get_stream

EARTH_RADIUS_KM = 6371
MIN_MAGNITUDE = 2.5
MAX_KM = 100


def distance_km(a: dict[str, Any], b: dict[str, Any]) -> float:
    lat_a, lat_b = math.radians(a["lat"]), math.radians(b["lat"])
    north = math.sin((lat_b - lat_a) / 2) ** 2
    east = math.sin(math.radians(b["lon"] - a["lon"]) / 2) ** 2
    haversine = north + math.cos(lat_a) * math.cos(lat_b) * east
    return 2 * EARTH_RADIUS_KM * math.asin(min(1.0, math.sqrt(haversine)))


class AirstripsToInspect(Agent):
    def start(self) -> None:
        self.airports: list[dict[str, Any]] = []
        inspections = create_stream(self, "inspections")
        get_stream(self, "airports").for_each(self.airports.append)
        get_stream(self, "events").for_each(self.nearest, to_stream=inspections)

    def nearest(self, event: dict[str, Any]) -> list[dict[str, Any]]:
        if event["magnitude"] < MIN_MAGNITUDE:
            return []
        ranked = sorted((distance_km(event, airport), airport["code"]) for airport in self.airports)
        return [
            {"event": event["id"], "airport": code, "rank": rank, "distance_km": km}
            for rank, (km, code) in enumerate(ranked[:3], start=1)
            if km <= MAX_KM
        ]
