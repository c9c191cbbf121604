# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Warn me when I am more than 3 km/h over the limit."""

from itertools import pairwise
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]

OPEN_ROAD: Item = {"name": None, "limit_kmh": 50}


def contains(corners: list[list[float]], lat: float, lon: float) -> bool:
    """Tell whether a line due east from the point crosses an odd number of edges."""
    crossings = sum(
        lon < lon_a + (lat - lat_a) * (lon_b - lon_a) / (lat_b - lat_a)
        for (lat_a, lon_a), (lat_b, lon_b) in pairwise([*corners, corners[0]])
        if (lat_a > lat) != (lat_b > lat)
    )
    return crossings % 2 == 1


class SpeedWatch(Agent):
    def start(self) -> None:
        self.speeding = create_stream(self, "speeding")
        self.zones: list[Item] = []
        get_stream(self, "zones").for_each(self.zones.append)
        get_stream(self, "fixes").for_each(self.check)

    def check(self, fix: Item) -> None:
        if fix["speed_kmh"] is None or fix["accuracy_m"] > 50:
            return
        around = [zone for zone in self.zones if contains(zone["corners"], fix["lat"], fix["lon"])]
        zone = min(around, key=lambda zone: zone["limit_kmh"], default=OPEN_ROAD)
        if (over := fix["speed_kmh"] - zone["limit_kmh"]) > 3:
            self.speeding.add_item({"at": fix["at"], "zone": zone["name"], "over_kmh": over})
