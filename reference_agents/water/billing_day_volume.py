# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from threading import Timer
from typing import Any
from zoneinfo import ZoneInfo

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
ROME = ZoneInfo("Europe/Rome")
HOUR = 3600
MAX_GAP = 2 * HOUR


def day_start(day: date) -> datetime:
    return datetime.combine(day, time(6, 30), ROME)


def timestamp(reading: Item) -> float:
    return datetime.fromisoformat(reading["at"]).timestamp()


def pieces(first: Item, second: Item) -> Iterator[tuple[date, float, float]]:
    """Yield the billing day, seconds and litres of each part of the stretch between readings."""
    start, end = timestamp(first), timestamp(second)
    if not 0 < end - start <= MAX_GAP:
        return
    slope = (second["flow"] - first["flow"]) / (end - start)
    today = datetime.fromtimestamp(end, ROME).date()
    cut = min(max(day_start(today).timestamp(), start), end)
    for day, since, until in ((today - timedelta(days=1), start, cut), (today, cut, end)):
        if seconds := until - since:
            mean_flow = first["flow"] + slope * (since + seconds / 2 - start)
            yield day, seconds, mean_flow * seconds


class BillingDayVolume(Agent):
    def __init__(self) -> None:
        super().__init__("billing_day_volume")
        self.previous: Item | None = None
        self.open_days: dict[date, Item] = {}
        self.total = 0.0

    def start(self) -> None:
        self.days = create_stream(self, "days")
        get_stream(self, "readings").for_each(self.count)

    def count(self, reading: Item) -> None:
        for day, seconds, litres in pieces(self.previous or reading, reading):
            if day not in self.open_days:
                end = day_start(day + timedelta(days=1))
                self.open_days[day] = {"ends_at": end, "volume_m3": 0, "counted_hours": 0}
                # Until then, a reading can still add water to this day.
                settled = end.timestamp() + MAX_GAP
                Timer(settled - timestamp(reading), self.report, [day]).start()
            self.open_days[day]["volume_m3"] += litres / 1000
            self.open_days[day]["counted_hours"] += seconds / HOUR
        self.previous = reading

    def report(self, day: date) -> None:
        figures = self.open_days.pop(day)
        self.total += figures["volume_m3"]
        self.days.add_item({"date": day.isoformat(), **figures, "total_m3": self.total})

    def stop(self) -> None:
        for day in list(self.open_days):
            self.report(day)
