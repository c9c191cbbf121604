# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Alert to new earthquakes, and log aftershocks under the quake that covers them."""

import math
from collections import Counter, deque
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

EARTH_RADIUS_KM = 6371
COVER_TIME = timedelta(hours=24)
COVER_KM_PER_MAGNITUDE = 10


def distance_km(a: dict[str, Any], b: dict[str, Any]) -> float:
    lat_a, lat_b = math.radians(a["lat"]), math.radians(b["lat"])
    north = math.sin((lat_b - lat_a) / 2) ** 2
    east = math.sin(math.radians(b["lon"] - a["lon"]) / 2) ** 2
    haversine = north + math.cos(lat_a) * math.cos(lat_b) * east
    return 2 * EARTH_RADIUS_KM * math.asin(min(1.0, math.sqrt(haversine)))


def covers(alerted: dict[str, Any], quake: dict[str, Any]) -> bool:
    reach = COVER_KM_PER_MAGNITUDE * alerted["magnitude"]
    return quake["magnitude"] <= alerted["magnitude"] and distance_km(alerted, quake) <= reach


class AftershockFolding(Agent):
    def start(self) -> None:
        self.alerted: deque[dict[str, Any]] = deque()
        self.counts: Counter[str] = Counter()
        self.alerts = create_stream(self, "alerts")
        self.aftershocks = create_stream(self, "aftershocks")
        get_stream(self, "events").for_each(self.fold)

    def fold(self, quake: dict[str, Any]) -> None:
        if quake["kind"] != "earthquake" or quake["magnitude"] < 1.0:
            return
        oldest = datetime.fromisoformat(quake["at"]) - COVER_TIME
        while self.alerted and datetime.fromisoformat(self.alerted[0]["at"]) < oldest:
            self.alerted.popleft()
        # Newest first, because max keeps the first of a tie.
        covering = [alerted for alerted in reversed(self.alerted) if covers(alerted, quake)]
        if not covering:
            self.alerted.append(quake)
            self.alerts.add_item({"id": quake["id"], "magnitude": quake["magnitude"]})
            return
        main = max(covering, key=lambda alerted: alerted["magnitude"])["id"]
        self.counts[main] += 1
        self.aftershocks.add_item({"id": quake["id"], "follows": main, "number": self.counts[main]})
