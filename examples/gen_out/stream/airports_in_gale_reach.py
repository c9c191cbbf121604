# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report each unbroken run of a storm's fixes with an airport within reach of its gales."""

from math import asin, cos, radians, sin, sqrt
from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface


def distance_nm(a: dict[str, Any], b: dict[str, Any]) -> float:
    lat_a, lat_b, lon_gap = radians(a["lat"]), radians(b["lat"]), radians(b["lon"] - a["lon"])
    haversine = sin((lat_b - lat_a) / 2) ** 2 + cos(lat_a) * cos(lat_b) * sin(lon_gap / 2) ** 2
    return 2 * 3440 * asin(sqrt(haversine))


def process_data(is_stop: Event) -> None:
    table = get_stream_interface("airports")
    fixes = get_stream_interface("fixes")
    exposures = get_stream_interface("exposures")
    airports = []
    diameters: dict[str, float] = {}
    ongoing: dict[tuple[str, str], dict[str, Any]] = {}
    while not is_stop.is_set():
        if (row := table.get()) is not None:
            airports.append(row)
        if (fix := fixes.get()) is None:
            continue
        storm = fix["storm"]
        if fix["gale_diameter_nm"] is not None:
            diameters[storm] = fix["gale_diameter_nm"]
        diameter = diameters.get(storm, 0)
        for airport in airports:
            key = storm, airport["code"]
            distance = distance_nm(fix, airport)
            if diameter > 0 and distance <= diameter / 2 + 30:
                exposure = ongoing.setdefault(
                    key, {"storm": storm, "airport": airport["code"], "start": fix["at"]}
                )
                exposure["end"] = fix["at"]
                if distance < exposure.get("closest_nm", float("inf")):
                    exposure.update(closest_nm=distance, wind_kn=fix["wind_kn"])
            elif key in ongoing:
                exposures.put(ongoing.pop(key))
    for exposure in ongoing.values():
        exposures.put(exposure)
