# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Compare each month's CO2 with the same month of the year before."""

from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream


class Co2YearOnYear(Agent):
    def start(self) -> None:
        self.ppm: dict[tuple[int, int], float] = {}
        get_stream(self, "months").for_each(self.compare, to_stream=create_stream(self, "rises"))

    def compare(self, item: dict[str, Any]) -> dict[str, Any] | None:
        at = datetime.fromisoformat(item["month"])
        self.ppm[at.year, at.month] = item["ppm"]
        earlier = self.ppm.pop((at.year - 1, at.month), None)
        if earlier is None:
            return None
        rise = item["ppm"] - earlier
        return {"month": item["month"], "rise_ppm": rise, "rise_percent": 100 * rise / earlier}
