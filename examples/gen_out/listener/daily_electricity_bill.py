# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Work out each day's electricity use and cost."""

from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class DailyBill(Agent):
    def start(self) -> None:
        self.daily_bill = create_stream(self, "daily_bill")
        self.prices: dict[tuple[str, int], float] = {}
        self.previous: Item | None = None
        self.bill: Item = {}
        get_stream(self, "tariff").for_each(self.add_price)
        get_stream(self, "meter").for_each(self.charge)

    def add_price(self, row: Item) -> None:
        for hour in range(row["from_hour"], row["to_hour"]):
            self.prices[row["days"], hour] = row["cents_per_kwh"]

    def charge(self, reading: Item) -> None:
        if reading["total_wh"] is None:
            return
        previous, self.previous = self.previous, reading
        if previous is None:
            return
        rise = reading["total_wh"] - previous["total_wh"]
        kwh = (rise if rise >= 0 else reading["total_wh"]) / 1000
        at = datetime.fromisoformat(previous["at"])
        price = self.prices["weekday" if at.weekday() < 5 else "weekend", at.hour]
        self.bill = self.bill or {"day": at.date().isoformat(), "kwh": 0, "cost_cents": 0}
        self.bill["kwh"] += kwh
        self.bill["cost_cents"] += kwh * price
        if datetime.fromisoformat(reading["at"]).date() > at.date():
            self.send()

    def send(self) -> None:
        if self.bill:
            self.daily_bill.add_item(self.bill)
        self.bill = {}

    def stop(self) -> None:
        self.send()
