# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
PATIENCE = timedelta(hours=9)


def closing_report(track: list[Item]) -> Item:
    first, last = track[0], track[-1]
    peak = max(track, key=lambda fix: fix["wind_kn"])
    return {
        "storm": last["storm"],
        "closed_at": last["at"] + PATIENCE,
        "hours_tracked": (last["at"] - first["at"]) / timedelta(hours=1),
        "peak_wind_kn": peak["wind_kn"],
        "peak_at": peak["at"],
        "lowest_pressure_hpa": min(fix["pressure_hpa"] for fix in track),
        "last_status": last["status"],
    }


class StormClosingReport(Agent):
    def start(self) -> None:
        self.tracks: dict[str, list[Item]] = {}
        self.timers: dict[str, Timer] = {}
        self.reports = create_stream(self, "reports")
        get_stream(self, "fixes").for_each(self.follow)

    def follow(self, fix: Item) -> None:
        storm = fix["storm"]
        self.tracks.setdefault(storm, []).append({**fix, "at": datetime.fromisoformat(fix["at"])})
        if storm in self.timers:
            self.timers[storm].cancel()
        self.timers[storm] = Timer(PATIENCE.total_seconds(), self.close_file, [storm])
        self.timers[storm].start()

    def close_file(self, storm: str) -> None:
        self.reports.add_item(closing_report(self.tracks.pop(storm)))
