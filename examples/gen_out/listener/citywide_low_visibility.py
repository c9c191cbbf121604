# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Issue and lift one low-visibility advisory for three New York airports."""

import asyncio
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from chainstream import Agent, create_stream, get_stream

AIRPORTS = ("ewr", "jfk", "lga")
HOUR = timedelta(hours=1)
SHORTEST_ADVISORY = timedelta(hours=6)
LOW_MI = 5
CLEAR_MI = 8
GATHER_SECONDS = 60  # an hour's reports come together, so a short wait catches them all

Report = tuple[float, datetime, str]  # miles, hour, airport: the worst report sorts first


class CitywideLowVisibility(Agent):
    def start(self) -> None:
        self.this_hour: list[Report] = []
        self.counted: list[Report] = []  # the reports behind the next decision
        self.issued_at: datetime | None = None
        self.advisories = create_stream(self, "advisories")
        for airport in AIRPORTS:
            get_stream(self, airport).for_each(partial(self.gather, airport))

    async def gather(self, airport: str, report: dict[str, Any]) -> None:
        if not self.this_hour:
            asyncio.get_running_loop().call_later(GATHER_SECONDS, self.decide)
        at = datetime.fromisoformat(report["at"])
        self.this_hour.append((report["visibility_mi"], at, airport))

    def decide(self) -> None:
        reports, self.this_hour = self.this_hour, []
        if not reports:
            return
        _, hour, _ = reports[0]
        all_clear = sum(miles >= CLEAR_MI for miles, _, _ in reports) == len(AIRPORTS)
        self.counted += reports
        if self.issued_at is None:
            self.counted = [
                (miles, at, airport)
                for miles, at, airport in self.counted
                if miles < LOW_MI and hour - at <= HOUR
            ]
            if len({airport for _, _, airport in self.counted}) >= 2:
                self.announce(hour, "issue")
                self.issued_at, self.counted = hour, reports
        elif all_clear and hour - self.issued_at >= SHORTEST_ADVISORY:
            self.announce(hour, "lift")
            self.issued_at, self.counted = None, []

    def announce(self, hour: datetime, action: str) -> None:
        miles, _, airport = min(self.counted)
        self.advisories.add_item(
            {"at": hour, "action": action, "worst_airport": airport, "worst_mi": miles}
        )

    async def stop(self) -> None:
        self.decide()  # the run ends before the last hour's wait does
