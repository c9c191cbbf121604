# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report when each airport's barometer goes down and when it recovers."""

import asyncio
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from chainstream import Agent, create_stream, get_stream

HOUR = timedelta(hours=1)
SILENCE = timedelta(hours=2.5)


class BarometerOutages(Agent):
    def start(self) -> None:
        self.latest: dict[str, datetime] = {}
        self.down_since: dict[str, datetime] = {}
        self.outages = create_stream(self, "outages")
        self.recoveries = create_stream(self, "recoveries")
        for station in ("ewr", "jfk", "lga"):
            get_stream(self, station).for_each(partial(self.note, station))

    async def note(self, station: str, report: dict[str, Any]) -> None:
        if report["pressure_hpa"] is None:
            return
        at = datetime.fromisoformat(report["at"])
        if station in self.down_since and at - self.latest[station] == HOUR:
            hours = (at - self.down_since.pop(station)) / HOUR
            self.recoveries.add_item({"station": station, "at": at, "down_hours": hours})
        self.latest[station] = at
        asyncio.get_running_loop().call_later(SILENCE.total_seconds(), self.check, at)

    def check(self, last_read: datetime) -> None:
        # Mark them all before counting, so that barometers that fail together count each other.
        failed = [
            station
            for station, latest in self.latest.items()
            if latest == last_read and station not in self.down_since
        ]
        at = last_read + SILENCE
        self.down_since.update(dict.fromkeys(failed, at))
        count = len(self.down_since)
        for station in failed:
            self.outages.add_item({"station": station, "at": at, "stations_down": count})
