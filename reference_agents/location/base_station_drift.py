# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from statistics import fmean
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
EARTH_RADIUS_M = 6.371e6


def metres(a: Item, b: Item) -> float:
    lat_a, lat_b = math.radians(a["lat"]), math.radians(b["lat"])
    north = math.sin((lat_b - lat_a) / 2) ** 2
    east = math.sin(math.radians(b["lon"] - a["lon"]) / 2) ** 2 * math.cos(lat_a) * math.cos(lat_b)
    return 2 * EARTH_RADIUS_M * math.asin(math.sqrt(north + east))


class BaseStationDrift(Agent):
    def start(self) -> None:
        self.first_fixes: list[Item] = []
        self.distances: list[float] = []
        self.state = "steady"
        get_stream(self, "receiver").for_each(self.judge, create_stream(self, "status"))

    def judge(self, fix: Item) -> Item | None:
        if len(self.first_fixes) < 20:
            self.first_fixes.append(fix)
            return None
        mark = {axis: fmean(first[axis] for first in self.first_fixes) for axis in ("lat", "lon")}
        self.distances.append(metres(mark, fix))
        before = self.state
        if sum(distance > 1.2 for distance in self.distances[-5:]) == 5:
            self.state = "adrift"
        elif max(self.distances[-10:]) <= 1:
            self.state = "steady"
        if self.state == before:
            return None
        return {"at": fix["at"], "state": self.state, "distance_m": self.distances[-1]}
