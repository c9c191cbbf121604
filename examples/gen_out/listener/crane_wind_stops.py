# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Pass on each weather report that is too windy for the crane."""

from typing import Any

from chainstream import Agent, create_stream, get_stream

WIND_LIMIT_KN = 18
GUST_LIMIT_KN = 25


class CraneWindStops(Agent):
    def start(self) -> None:
        get_stream(self, "reports").for_each(self.check, to_stream=create_stream(self, "stops"))

    def check(self, report: dict[str, Any]) -> dict[str, Any] | None:
        wind, gust = report["wind_kn"], report["gust_kn"]
        if wind < WIND_LIMIT_KN and (gust is None or gust < GUST_LIMIT_KN):
            return None
        return {"at": report["at"], "peak_kn": wind if gust is None else gust}
