# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream


class DailyBill(Agent):
    def start(self) -> None:
        self.prices: dict[tuple[str, int], float] = {}
        self.previous: dict[str, Any] | None = None
        self.bill: dict[str, Any] | None = None
        self.bills = create_stream(self, "daily_bill")
        get_stream(self, "tariff").for_each(self.add_rate)
        get_stream(self, "meter").for_each(self.read)

    def add_rate(self, rate: dict[str, Any]) -> None:
        for hour in range(rate["from_hour"], rate["to_hour"]):
            self.prices[rate["days"], hour] = rate["cents_per_kwh"]

    def read(self, later: dict[str, Any]) -> None:
        if later["total_wh"] is None:
            return
        earlier, self.previous = self.previous, later
        if earlier is None:
            return
        rise = later["total_wh"] - earlier["total_wh"]
        kwh = (later["total_wh"] if rise < 0 else rise) / 1000
        at = datetime.fromisoformat(earlier["at"])
        price = self.prices["weekend" if at.weekday() >= 5 else "weekday", at.hour]
        self.bill = self.bill or {"day": at.date().isoformat(), "kwh": 0, "cost_cents": 0}
        self.bill["kwh"] += kwh
        self.bill["cost_cents"] += kwh * price
        if not later["at"].startswith(self.bill["day"]):
            self.bills.add_item(self.bill)
            self.bill = None

    def stop(self) -> None:
        if self.bill:
            self.bills.add_item(self.bill)
