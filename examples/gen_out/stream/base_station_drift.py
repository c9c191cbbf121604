# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say when the base station drifts from its mark and when it is steady again."""

import math
from statistics import fmean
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
    receiver = get_stream_interface("receiver")
    status = get_stream_interface("status")
    first: list[Item] = []
    mark: Item = {}
    adrift = False
    streak = 0
    while not is_stop.is_set():
        if (fix := receiver.get()) is None:
            continue
        if len(first) < 20:
            first.append(fix)
            mark = {axis: fmean(each[axis] for each in first) for axis in ("lat", "lon")}
            continue
        distance = distance_m(mark, fix)
        suggests_change = distance <= 1 if adrift else distance > 1.2
        streak = streak + 1 if suggests_change else 0
        if streak == (10 if adrift else 5):
            adrift, streak = not adrift, 0
            state = "adrift" if adrift else "steady"
            status.put({"at": fix["at"], "state": state, "distance_m": distance})
