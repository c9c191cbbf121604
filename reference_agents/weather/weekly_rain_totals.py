# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class WeeklyRainTotals(Agent):
    def start(self) -> None:
        self.monday: datetime | None = None
        self.rain: list[float] = []
        self.weeks = create_stream(self, "weeks")
        get_stream(self, "days").for_each(self.add)

    def add(self, item: Item) -> None:
        day = datetime.fromisoformat(item["day"])
        monday = day - timedelta(days=day.weekday())
        if monday != self.monday:
            self.close_week()
        self.monday = monday
        self.rain.append(item["precip_mm"])

    def close_week(self) -> None:
        rain, self.rain = self.rain, []
        if rain:
            self.weeks.add_item(
                {
                    "monday": self.monday,
                    "days": len(rain),
                    "rain_mm": sum(rain),
                    "wet_days": sum(mm >= 1 for mm in rain),
                }
            )

    def stop(self) -> None:
        self.close_week()
