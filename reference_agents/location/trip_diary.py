# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from itertools import pairwise
from statistics import fmean
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
PAUSE_S = 300.001  # A fix after exactly 5 minutes still belongs to the trip.
EARTH_RADIUS_M = 6.371e6


def metres(a: Item, b: Item) -> float:
    lat_a, lat_b = math.radians(a["lat"]), math.radians(b["lat"])
    north = math.sin((lat_b - lat_a) / 2) ** 2
    east = math.sin(math.radians(b["lon"] - a["lon"]) / 2) ** 2 * math.cos(lat_a) * math.cos(lat_b)
    return 2 * EARTH_RADIUS_M * math.asin(math.sqrt(north + east))


class TripDiary(Agent):
    def start(self) -> None:
        self.trip: list[Item] = []
        self.timer: Timer | None = None
        self.trips = create_stream(self, "trips")
        get_stream(self, "fixes").for_each(self.move)

    def move(self, fix: Item) -> None:
        if fix["speed_kmh"] is not None and fix["speed_kmh"] >= 3 and fix["accuracy_m"] <= 50:
            self.trip.append(fix)
            if self.timer:
                self.timer.cancel()
            self.timer = Timer(PAUSE_S, self.close_trip)
            self.timer.start()

    def close_trip(self) -> None:
        trip, self.trip = self.trip, []
        length = sum(metres(a, b) for a, b in pairwise(trip))
        if length >= 400:
            mode = "drive" if fmean(fix["speed_kmh"] > 20 for fix in trip) >= 0.5 else "walk"
            self.trips.add_item(
                {"start": trip[0]["at"], "end": trip[-1]["at"], "length_m": length, "mode": mode}
            )

    def stop(self) -> None:
        self.close_trip()
