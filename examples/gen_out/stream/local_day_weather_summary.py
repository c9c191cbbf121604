# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Sum up Kennedy's weather for each calendar day in New York."""

from collections import defaultdict
from datetime import date, datetime
from statistics import fmean
from threading import Event
from typing import Any
from zoneinfo import ZoneInfo

from chainstream.stream import get_stream_interface

NEW_YORK = ZoneInfo("America/New_York")
MIN_REPORTS = 20


def local_time(report: dict[str, Any]) -> datetime:
    return datetime.fromisoformat(report["at"]).astimezone(NEW_YORK)


def summarise(reports: list[dict[str, Any]]) -> dict[str, Any]:
    warmest = max(reports, key=lambda report: report["temp_f"])
    pressures = [report["pressure_hpa"] for report in reports if report["pressure_hpa"] is not None]
    return {
        "date": local_time(warmest).date().isoformat(),
        "high_f": warmest["temp_f"],
        "low_f": min(report["temp_f"] for report in reports),
        "high_hour": local_time(warmest).hour,
        "mean_pressure_hpa": fmean(pressures) if pressures else None,
    }


def process_data(is_stop: Event) -> None:
    reports = get_stream_interface("reports")
    almanac = get_stream_interface("almanac")
    days: defaultdict[date, list[dict[str, Any]]] = defaultdict(list)

    def send_days_before(limit: date) -> None:
        for day in sorted(day for day in days if day < limit):
            if len(finished := days.pop(day)) >= MIN_REPORTS:
                almanac.put(summarise(finished))

    while not is_stop.is_set():
        if (report := reports.get()) is not None:
            days[local_time(report).date()].append(report)
        # The clock closes a day, because the reports after midnight may be absent.
        send_days_before(datetime.now(NEW_YORK).date())
    send_days_before(date.max)
