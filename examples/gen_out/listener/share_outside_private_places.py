# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Share accurate fixes that are well away from my saved places."""

import math
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def distance_m(a: Item, b: Item) -> float:
    """Return the great-circle distance between two positions, by the haversine."""
    lat_a, lat_b = math.radians(a["lat"]), math.radians(b["lat"])
    north = math.sin((lat_b - lat_a) / 2) ** 2
    east = math.sin(math.radians(b["lon"] - a["lon"]) / 2) ** 2
    return 2 * 6_371_000 * math.asin(math.sqrt(north + math.cos(lat_a) * math.cos(lat_b) * east))


class PositionSharing(Agent):
    def start(self) -> None:
        self.shared = create_stream(self, "shared")
        self.places: list[Item] = []
        get_stream(self, "places").for_each(self.places.append)
        get_stream(self, "fixes").for_each(self.share)

    def share(self, fix: Item) -> None:
        private = any(distance_m(fix, place) <= place["radius_m"] + 200 for place in self.places)
        if fix["accuracy_m"] <= 50 and not private:
            self.shared.add_item(fix)
