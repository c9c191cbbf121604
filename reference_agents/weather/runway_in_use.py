# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from functools import partial
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def angle(report: Item, runway: Item) -> float:
    return math.radians(report["wind_from"] - runway["heading"])


def headwind(report: Item, runway: Item) -> float:
    return report["wind_kn"] * math.cos(angle(report, runway))


def unfit(report: Item, runway: Item) -> bool:
    crosswind = abs((report["gust_kn"] or report["wind_kn"]) * math.sin(angle(report, runway)))
    return headwind(report, runway) < -3 or crosswind > runway["crosswind_limit_kn"]


class RunwayInUse(Agent):
    def start(self) -> None:
        self.runways: list[Item] = []
        self.in_use: dict[str, Item] = {}
        self.warned: dict[str, bool] = {}  # whether the previous report spoke against it
        get_stream(self, "runways").for_each(self.runways.append)
        choices = create_stream(self, "choices")
        for airport in ("jfk", "lga"):
            get_stream(self, airport).for_each(partial(self.choose, airport), choices)

    def choose(self, airport: str, report: Item) -> Item | None:
        if None in (report["wind_from"], report["wind_kn"]) or report["wind_kn"] < 3:
            return None
        runways = [runway for runway in self.runways if runway["airport"] == airport]
        best = max(runways, key=partial(headwind, report))
        if in_use := self.in_use.get(airport):
            against = in_use != best and unfit(report, in_use)
            if not (against and self.warned[airport]):
                self.warned[airport] = against
                return None
        self.in_use[airport], self.warned[airport] = best, False
        return {
            "airport": airport,
            "at": report["at"],
            "runway": best["runway"],
            "headwind_kn": headwind(report, best),
        }
