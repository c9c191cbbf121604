# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Catalogue the spells in which a sea breeze keeps Kennedy cooler than Newark."""

from datetime import datetime, timedelta
from math import atan2, cos, degrees, radians, sin
from typing import Any


def summary(hours: list[dict[str, Any]]) -> dict[str, Any]:
    east = sum(hour["wind_kn"] * sin(radians(hour["wind_from"])) for hour in hours)
    north = sum(hour["wind_kn"] * cos(radians(hour["wind_from"])) for hour in hours)
    return {
        "start": hours[0]["at"],
        "end": hours[-1]["at"],
        "hours": len(hours),
        "max_contrast_f": max(hour["contrast"] for hour in hours),
        "resultant_from": degrees(atan2(east, north)) % 360,
    }


def process_data(input_streams: dict[str, list[Any]]) -> dict[str, list[Any]]:
    newark = {report["at"]: report["temp_f"] for report in input_streams["ewr"]}
    episodes: list[list[dict[str, Any]]] = []
    for report in input_streams["jfk"]:
        inland = newark.get(report["at"])
        if None in (inland, report["wind_from"], report["wind_kn"]):
            continue
        contrast = inland - report["temp_f"]
        if 120 <= report["wind_from"] <= 220 and report["wind_kn"] >= 5 and contrast > 2:
            at = datetime.fromisoformat(report["at"])
            if not episodes or at - episodes[-1][-1]["at"] > timedelta(hours=3):
                episodes.append([])
            episodes[-1].append({**report, "at": at, "contrast": contrast})
    return {"episodes": [summary(hours) for hours in episodes if len(hours) >= 3]}
