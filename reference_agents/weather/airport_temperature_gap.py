# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from functools import partial
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class AirportTemperatureGap(Agent):
    def start(self) -> None:
        self.hours: dict[str, dict[str, float]] = {}
        comparisons = create_stream(self, "comparisons")
        for airport in ("jfk", "lga"):
            get_stream(self, airport).for_each(partial(self.compare, airport), comparisons)

    def compare(self, airport: str, report: Item) -> Item | None:
        temps = self.hours.setdefault(report["at"], {})
        temps[airport] = report["temp_f"]
        if len(temps) < 2:
            return None
        gap = abs(temps["jfk"] - temps["lga"])
        warmer = max(temps, key=temps.__getitem__) if gap else "neither"
        return {"at": report["at"], "warmer": warmer, "gap_f": gap}
