# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Add up the rain and the wet days of each week, Monday to Sunday."""

from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

WET_MM = 1
SUNDAY = 6


class WeeklyRainTotals(Agent):
    def start(self) -> None:
        self.days: list[dict[str, Any]] = []
        self.weeks = create_stream(self, "weeks")
        get_stream(self, "days").for_each(self.collect)

    def collect(self, day: dict[str, Any]) -> None:
        self.days.append(day)
        # No day is absent, so Sunday always comes to close the week.
        if datetime.fromisoformat(day["day"]).weekday() == SUNDAY:
            self.send()

    def send(self) -> None:
        first = datetime.fromisoformat(self.days[0]["day"])
        rain = [day["precip_mm"] for day in self.days]
        self.weeks.add_item(
            {
                "monday": first - timedelta(days=first.weekday()),
                "days": len(rain),
                "rain_mm": sum(rain),
                "wet_days": sum(mm >= WET_MM for mm in rain),
            }
        )
        self.days.clear()

    def stop(self) -> None:
        if self.days:
            self.send()
