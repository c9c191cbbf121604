# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Add up the water delivered in each billing day, from 06:30 to 06:30 in Italy."""

import math
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from threading import Event
from zoneinfo import ZoneInfo

from chainstream.stream import get_stream_interface

ROME = ZoneInfo("Europe/Rome")
DAY_START = time(6, 30)
LONGEST_GAP = 2 * 3600


def billing_day(moment: float) -> date:
    local = datetime.fromtimestamp(moment, ROME)
    return local.date() if local.time() >= DAY_START else local.date() - timedelta(days=1)


def end_of(day: date) -> float:
    return datetime.combine(day + timedelta(days=1), DAY_START, ROME).timestamp()


class Ledger:
    """Holds the open days. Times are timestamps, so that a change of the clocks does no harm."""

    def __init__(self) -> None:
        self.output = get_stream_interface("days")
        self.volumes: defaultdict[date, float] = defaultdict(float)
        self.hours: defaultdict[date, float] = defaultdict(float)
        self.total = 0.0
        self.last_at = -math.inf
        self.last_flow = 0.0

    def add(self, at: float, flow: float) -> None:
        start = self.last_at
        while start < at and at - self.last_at <= LONGEST_GAP:
            day = billing_day(start)
            end = min(at, end_of(day))
            # On a straight line, the mean flow is the flow at the middle.
            share = ((start + end) / 2 - self.last_at) / (at - self.last_at)
            mean_flow = self.last_flow + (flow - self.last_flow) * share
            self.volumes[day] += mean_flow * (end - start) / 1000
            self.hours[day] += (end - start) / 3600
            start = end
        self.last_at, self.last_flow = at, flow

    def send_settled(self, now: float) -> None:
        # Until the gap is too long, the next reading can still add water back to the last one.
        settled = now if now - self.last_at > LONGEST_GAP else self.last_at
        for day in sorted(self.volumes):
            if end_of(day) > settled:
                break
            volume = self.volumes.pop(day)
            self.total += volume
            self.output.put(
                {
                    "date": day.isoformat(),
                    "volume_m3": volume,
                    "counted_hours": self.hours.pop(day),
                    "total_m3": self.total,
                }
            )


def process_data(is_stop: Event) -> None:
    readings = get_stream_interface("readings")
    ledger = Ledger()
    while not is_stop.is_set():
        if (reading := readings.get()) is not None:
            ledger.add(datetime.fromisoformat(reading["at"]).timestamp(), reading["flow"])
        ledger.send_settled(datetime.now(UTC).timestamp())
    ledger.send_settled(math.inf)
