# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Find and number the stops that lie outside every saved place."""

from datetime import datetime, timedelta
from itertools import count
from math import asin, cos, radians, sin, sqrt
from statistics import fmean
from typing import Any


def metres(a: dict[str, Any], b: dict[str, Any]) -> float:
    """The great-circle distance, by the haversine."""
    lat_a, lat_b, east = radians(a["lat"]), radians(b["lat"]), radians(b["lon"] - a["lon"])
    haversine = sin((lat_b - lat_a) / 2) ** 2 + cos(lat_a) * cos(lat_b) * sin(east / 2) ** 2
    return 2 * 6_371_000 * asin(sqrt(haversine))


def groups_of(fixes: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    groups: list[list[dict[str, Any]]] = []
    for fix in fixes:
        if not groups or metres(groups[-1][0], fix) > 150:
            groups.append([])
        groups[-1].append(fix)
    return groups


def summary(group: list[dict[str, Any]]) -> dict[str, Any]:
    start, end = (datetime.fromisoformat(fix["at"]) for fix in (group[0], group[-1]))
    weights = [fix["accuracy_m"] ** -2 for fix in group]
    return {
        "start": start,
        "minutes": (end - start) / timedelta(minutes=1),
        "lat": fmean([fix["lat"] for fix in group], weights),
        "lon": fmean([fix["lon"] for fix in group], weights),
    }


def process_data(input_streams: dict[str, list[Any]]) -> dict[str, list[Any]]:
    places = input_streams["places"]
    fixes = [fix for fix in input_streams["fixes"] if fix["accuracy_m"] <= 50]
    numbers = count(1)
    stops: list[dict[str, Any]] = []
    for stop in map(summary, groups_of(fixes)):
        if stop["minutes"] < 15 or any(
            metres(stop, place) <= place["radius_m"] for place in places
        ):
            continue
        near = [earlier["spot"] for earlier in stops if metres(stop, earlier) <= 200]
        stops.append({**stop, "spot": near[0] if near else next(numbers)})
    return {"stops": stops}
