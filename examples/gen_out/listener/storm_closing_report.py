# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Send a closing report on each storm that has gone nine hours without a fix."""

import asyncio
from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

SILENCE = timedelta(hours=9)


class StormClosingReport(Agent):
    def start(self) -> None:
        self.files: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        self.timers: dict[str, asyncio.TimerHandle] = {}
        self.reports = create_stream(self, "reports")
        get_stream(self, "fixes").for_each(self.file)

    async def file(self, fix: dict[str, Any]) -> None:
        storm = fix["storm"]
        self.files[storm].append(fix)
        if storm in self.timers:
            self.timers[storm].cancel()
        loop = asyncio.get_running_loop()
        self.timers[storm] = loop.call_later(SILENCE.total_seconds(), self.close, storm)

    def close(self, storm: str) -> None:
        del self.timers[storm]
        fixes = self.files.pop(storm)
        first_at = datetime.fromisoformat(fixes[0]["at"])
        last_at = datetime.fromisoformat(fixes[-1]["at"])
        peak = max(fixes, key=lambda fix: fix["wind_kn"])
        self.reports.add_item(
            {
                "storm": storm,
                "closed_at": last_at + SILENCE,
                "hours_tracked": (last_at - first_at) / timedelta(hours=1),
                "peak_wind_kn": peak["wind_kn"],
                "peak_at": peak["at"],
                "lowest_pressure_hpa": min(fix["pressure_hpa"] for fix in fixes),
                "last_status": fixes[-1]["status"],
            }
        )
