# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from functools import partial
from threading import Timer
from typing import Any, NamedTuple

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
SETTLE_S = 0.5  # for the other reports of the same hour to arrive


class Report(NamedTuple):
    """In this order of fields, the least report is the worst."""

    miles: float
    at: datetime
    airport: str


def advisory(at: datetime, action: str, reports: list[Report]) -> Item:
    worst = min(reports)
    return {"at": at, "action": action, "worst_airport": worst.airport, "worst_mi": worst.miles}


class CitywideLowVisibility(Agent):
    def start(self) -> None:
        self.this_hour: list[Report] = []
        self.seen: list[Report] = []
        self.issued: datetime | None = None
        self.advisories = create_stream(self, "advisories")
        for airport in ("ewr", "jfk", "lga"):
            get_stream(self, airport).for_each(partial(self.collect, airport))

    def collect(self, airport: str, item: Item) -> None:
        at = datetime.fromisoformat(item["at"])
        if not self.this_hour:
            Timer(SETTLE_S, self.decide, [at]).start()
        self.this_hour.append(Report(item["visibility_mi"], at, airport))

    def decide(self, at: datetime) -> None:
        reports, self.this_hour = self.this_hour, []
        self.seen += reports
        if self.issued is None:
            self.seen = [r for r in self.seen if r.miles < 5 and at - r.at <= timedelta(hours=1)]
            if len({r.airport for r in self.seen}) >= 2:
                self.advisories.add_item(advisory(at, "issue", self.seen))
                self.issued, self.seen = at, reports
        elif at - self.issued >= timedelta(hours=6) and sum(r.miles >= 8 for r in reports) == 3:
            self.advisories.add_item(advisory(at, "lift", self.seen))
            self.issued, self.seen = None, []
