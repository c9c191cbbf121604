# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from itertools import pairwise
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
OPEN_ROAD = {"name": None, "limit_kmh": 50}


def holds(zone: Item, fix: Item) -> bool:
    """Whether a ray from the fix to the east crosses the outline an odd number of times."""
    inside = False
    for (lat_a, lon_a), (lat_b, lon_b) in pairwise([*zone["corners"], zone["corners"][0]]):
        if (lat_a > fix["lat"]) != (lat_b > fix["lat"]):
            inside ^= fix["lon"] < lon_a + (lon_b - lon_a) * (fix["lat"] - lat_a) / (lat_b - lat_a)
    return inside


class SpeedingInZones(Agent):
    def start(self) -> None:
        self.zones: list[Item] = []
        get_stream(self, "zones").for_each(self.zones.append)
        get_stream(self, "fixes").for_each(self.check, create_stream(self, "speeding"))

    def check(self, fix: Item) -> Item | None:
        if not fix["speed_kmh"] or fix["accuracy_m"] > 50:
            return None
        around = [zone for zone in self.zones if holds(zone, fix)]
        zone = min(around, key=lambda zone: zone["limit_kmh"], default=OPEN_ROAD)
        over = fix["speed_kmh"] - zone["limit_kmh"]
        return {"at": fix["at"], "zone": zone["name"], "over_kmh": over} if over > 3 else None
