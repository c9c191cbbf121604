# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from functools import partial
from statistics import fmean
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
Pressures = dict[datetime, float]


def latest_shared(at: datetime, reach_hours: int, *stations: Pressures) -> datetime | None:
    hours = (at - timedelta(hours=back) for back in range(reach_hours + 1))
    return next((hour for hour in hours if all(hour in station for station in stations)), None)


def stand_in(at: datetime, own: Pressures, neighbours: dict[str, Pressures]) -> Item:
    estimates = {
        name: own[then] + other[at] - other[then]
        for name, other in neighbours.items()
        if at in other and (then := latest_shared(at, 4, own, other))
    }
    if estimates:
        method = "both" if len(estimates) == 2 else next(iter(estimates))
        return {"at": at, "pressure_hpa": fmean(estimates.values()), "method": method}
    if then := latest_shared(at, 2, own):
        return {"at": at, "pressure_hpa": own[then], "method": "held"}
    return {"at": at, "pressure_hpa": None, "method": "unknown"}


class FillMissingPressure(Agent):
    def start(self) -> None:
        self.own: Pressures = {}
        self.neighbours: dict[str, Pressures] = {"ewr": {}, "jfk": {}}
        for name, pressures in (self.neighbours | {"lga": self.own}).items():
            get_stream(self, name).for_each(partial(self.record, pressures))
        get_stream(self, "lga").for_each(self.fill, create_stream(self, "stand_ins"))

    def record(self, pressures: Pressures, report: Item) -> None:
        if report["pressure_hpa"] is not None:
            pressures[datetime.fromisoformat(report["at"])] = report["pressure_hpa"]

    def fill(self, report: Item) -> Item | None:
        # LaGuardia is the last input, so the neighbours' reports for this hour are in.
        at = datetime.fromisoformat(report["at"])
        return None if at in self.own else stand_in(at, self.own, self.neighbours)
