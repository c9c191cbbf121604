# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Track the daily and seasonal growing degree days of sweet corn."""

from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream

SEASON_MONTHS = range(4, 11)
BASE_C = 10
CEILING_C = 30


def clamp(temperature: float) -> float:
    return min(max(temperature, BASE_C), CEILING_C)


class GrowingDegreeDays(Agent):
    def start(self) -> None:
        self.total = 0.0
        get_stream(self, "days").for_each(self.count, to_stream=create_stream(self, "growth"))

    def count(self, day: dict[str, Any]) -> dict[str, Any] | None:
        if datetime.fromisoformat(day["day"]).month not in SEASON_MONTHS:
            self.total = 0.0  # no day is absent, so winter always comes between seasons
            return None
        degree_days = (clamp(day["high_c"]) + clamp(day["low_c"])) / 2 - BASE_C
        self.total += degree_days
        return {"day": day["day"], "degree_days": degree_days, "season_total": self.total}
