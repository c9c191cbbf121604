# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Choose each airport's runway from the wind, without needless changes."""

import math
from collections import Counter
from functools import partial
from typing import Any

from chainstream import Agent, create_stream, get_stream

MIN_WIND_KN = 3
MAX_TAILWIND_KN = 3
REPORTS_TO_CHANGE = 2


def angle(report: dict[str, Any], runway: dict[str, Any]) -> float:
    return math.radians(report["wind_from"] - runway["heading"])


def headwind(report: dict[str, Any], runway: dict[str, Any]) -> float:
    return report["wind_kn"] * math.cos(angle(report, runway))


def is_unfit(report: dict[str, Any], runway: dict[str, Any]) -> bool:
    crosswind = (report["gust_kn"] or report["wind_kn"]) * abs(math.sin(angle(report, runway)))
    return -headwind(report, runway) > MAX_TAILWIND_KN or crosswind > runway["crosswind_limit_kn"]


class RunwayInUse(Agent):
    def start(self) -> None:
        self.runways: list[dict[str, Any]] = []
        self.in_use: dict[str, dict[str, Any]] = {}
        self.against: Counter[str] = Counter()
        choices = create_stream(self, "choices")
        get_stream(self, "runways").for_each(self.runways.append)
        for airport in ("jfk", "lga"):
            get_stream(self, airport).for_each(partial(self.choose, airport), to_stream=choices)

    def choose(self, airport: str, report: dict[str, Any]) -> dict[str, Any] | None:
        if report["wind_from"] is None or (report["wind_kn"] or 0) < MIN_WIND_KN:
            return None
        runways = [runway for runway in self.runways if runway["airport"] == airport]
        best = max(runways, key=partial(headwind, report))
        if (current := self.in_use.get(airport)) is not None:
            speaks_against = current is not best and is_unfit(report, current)
            self.against[airport] = self.against[airport] + 1 if speaks_against else 0
            if self.against[airport] < REPORTS_TO_CHANGE:
                return None
        self.in_use[airport] = best
        self.against[airport] = 0
        return {
            "airport": airport,
            "at": report["at"],
            "runway": best["runway"],
            "headwind_kn": headwind(report, best),
        }
