# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Write down each walk or drive once it has ended."""

import math
from datetime import datetime, timedelta
from itertools import pairwise
from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface

Item = dict[str, Any]


def distance_m(a: Item, b: Item) -> float:
    """Return the great-circle distance between two positions, by the haversine."""
    lat_a, lat_b = math.radians(a["lat"]), math.radians(b["lat"])
    north = math.sin((lat_b - lat_a) / 2) ** 2
    east = math.sin(math.radians(b["lon"] - a["lon"]) / 2) ** 2
    return 2 * 6_371_000 * math.asin(math.sqrt(north + math.cos(lat_a) * math.cos(lat_b) * east))


def process_data(is_stop: Event) -> None:
    fixes = get_stream_interface("fixes")
    trips = get_stream_interface("trips")
    route: list[Item] = []

    def end_trip() -> None:
        length = sum(distance_m(a, b) for a, b in pairwise(route))
        if length >= 400:
            fast = sum(fix["speed_kmh"] > 20 for fix in route)
            mode = "drive" if 2 * fast >= len(route) else "walk"
            start, end = route[0]["at"], route[-1]["at"]
            trips.put({"start": start, "end": end, "length_m": length, "mode": mode})
        route.clear()

    last_moved = datetime.min
    while not is_stop.is_set():
        fix = fixes.get()
        if route and datetime.now() - last_moved > timedelta(minutes=5):
            end_trip()
        if fix is not None and (fix["speed_kmh"] or 0) >= 3 and fix["accuracy_m"] <= 50:
            route.append(fix)
            last_moved = datetime.fromisoformat(fix["at"])
    end_trip()
