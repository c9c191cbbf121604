# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
POINTS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]


def kmh(knots: int | None) -> float | None:
    return None if knots is None else knots * 1.852


def direction(degrees: int | None) -> str:
    if degrees is None:
        return "variable"
    return "calm" if degrees == 0 else POINTS[round(degrees / 45) % 8]


def bulletin(report: Item) -> Item:
    return {
        "at": report["at"],
        "temp_c": (report["temp_f"] - 32) / 1.8,
        "wind_kmh": kmh(report["wind_kn"]),
        "gust_kmh": kmh(report["gust_kn"]),
        "direction": direction(report["wind_from"]),
    }


class MetricWeatherBulletin(Agent):
    def start(self) -> None:
        get_stream(self, "reports").for_each(bulletin, create_stream(self, "bulletins"))
