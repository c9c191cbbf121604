# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class WettestDaysOfMonth(Agent):
    def start(self) -> None:
        self.wet_days: list[Item] = []
        self.wettest = create_stream(self, "wettest")
        get_stream(self, "days").for_each(self.add)

    def add(self, item: Item) -> None:
        if datetime.fromisoformat(item["day"]).day == 1:
            self.close_month()
        if item["precip_mm"]:
            self.wet_days.append(item)

    def close_month(self) -> None:
        ranked = sorted(self.wet_days, key=lambda day: -day["precip_mm"])
        total = sum(day["precip_mm"] for day in ranked)
        for rank, day in enumerate(ranked[:3], 1):
            share = 100 * day["precip_mm"] / total
            self.wettest.add_item({**day, "rank": rank, "share_percent": share})
        self.wet_days = []

    def stop(self) -> None:
        self.close_month()
