# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Turn each airport weather report into a metric bulletin."""

from typing import Any

from chainstream import Agent, create_stream, get_stream

KMH_PER_KNOT = 1.852
COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


def direction(degrees: int | None) -> str:
    if degrees is None:
        return "variable"
    if degrees == 0:
        return "calm"
    return COMPASS[round(degrees / 45) % len(COMPASS)]


class MetricWeatherBulletin(Agent):
    def start(self) -> None:
        bulletins = create_stream(self, "bulletins")
        get_stream(self, "reports").for_each(self.convert, to_stream=bulletins)

    def convert(self, report: dict[str, Any]) -> dict[str, Any]:
        gust = report["gust_kn"]
        return {
            "at": report["at"],
            "temp_c": (report["temp_f"] - 32) * 5 / 9,
            "wind_kmh": report["wind_kn"] * KMH_PER_KNOT,
            "gust_kmh": None if gust is None else gust * KMH_PER_KNOT,
            "direction": direction(report["wind_from"]),
        }
