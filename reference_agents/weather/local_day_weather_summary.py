# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, time, timedelta
from statistics import fmean
from typing import Any
from zoneinfo import ZoneInfo

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
NEW_YORK = ZoneInfo("America/New_York")


def local(report: Item) -> datetime:
    return datetime.fromisoformat(report["at"]).astimezone(NEW_YORK)


def summary(reports: list[Item]) -> Item:
    warmest = max(reports, key=lambda report: report["temp_f"])
    pressures = [r["pressure_hpa"] for r in reports if r["pressure_hpa"] is not None]
    day = local(warmest).date()
    return {
        "date": day.isoformat(),
        "high_f": warmest["temp_f"],
        "low_f": min(report["temp_f"] for report in reports),
        "high_hour": local(warmest).hour,
        "mean_pressure_hpa": fmean(pressures) if pressures else None,
        "day_end": datetime.combine(day + timedelta(days=1), time.min, NEW_YORK),
    }


class LocalDayWeatherSummary(Agent):
    def start(self) -> None:
        self.day: list[Item] = []
        self.almanac = create_stream(self, "almanac")
        get_stream(self, "reports").for_each(self.add)

    def add(self, report: Item) -> None:
        if self.day and local(report).date() != local(self.day[-1]).date():
            self.close_day()
        self.day.append(report)

    def close_day(self) -> None:
        if len(self.day) >= 20:
            self.almanac.add_item(summary(self.day))
        self.day = []

    def stop(self) -> None:
        self.close_day()
