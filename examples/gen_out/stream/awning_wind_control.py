# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Retract the awning in rough weather, and extend it after three gentle reports."""

from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface

GENTLE_REPORTS_NEEDED = 3


def is_rough(report: dict[str, Any]) -> bool:
    return report["wind_kn"] >= 15 or (report["gust_kn"] or 0) >= 20 or report["precip_in"] > 0


def is_gentle(report: dict[str, Any]) -> bool:
    return report["wind_kn"] <= 10 and report["gust_kn"] is None and report["precip_in"] == 0


def process_data(is_stop: Event) -> None:
    reports = get_stream_interface("reports")
    commands = get_stream_interface("commands")
    extended = True
    gentle_run = 0
    while not is_stop.is_set():
        if (report := reports.get()) is None:
            continue
        gentle_run = gentle_run + 1 if is_gentle(report) else 0
        if extended and is_rough(report):
            extended = False
            commands.put({"at": report["at"], "command": "retract"})
        elif not extended and gentle_run >= GENTLE_REPORTS_NEEDED:
            extended = True
            commands.put({"at": report["at"], "command": "extend"})
