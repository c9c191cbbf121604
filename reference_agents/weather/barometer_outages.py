# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from functools import partial
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
HOUR = timedelta(hours=1)
PATIENCE = timedelta(hours=2.5)


class BarometerOutages(Agent):
    def start(self) -> None:
        self.latest: dict[str, datetime] = {}
        self.down_since: dict[str, datetime] = {}
        self.outages = create_stream(self, "outages")
        recoveries = create_stream(self, "recoveries")
        for station in ("ewr", "jfk", "lga"):
            get_stream(self, station).for_each(partial(self.read, station), recoveries)

    def read(self, station: str, report: Item) -> Item | None:
        if report["pressure_hpa"] is None:
            return None
        at = datetime.fromisoformat(report["at"])
        previous = self.latest.get(station)
        self.latest[station] = at
        Timer(PATIENCE.total_seconds(), self.check, [at]).start()
        if station in self.down_since and previous == at - HOUR:
            hours = (at - self.down_since.pop(station)) / HOUR
            return {"station": station, "at": at, "down_hours": hours}
        return None

    def check(self, read_at: datetime) -> None:
        """Declare down, all together, the barometers that have been silent since `read_at`."""
        at = read_at + PATIENCE
        silent = [
            station
            for station, latest in self.latest.items()
            if latest == read_at and station not in self.down_since
        ]
        self.down_since |= dict.fromkeys(silent, at)
        down = len(self.down_since)
        for station in silent:
            self.outages.add_item({"station": station, "at": at, "stations_down": down})
