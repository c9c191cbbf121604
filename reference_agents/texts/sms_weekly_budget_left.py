# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class SmsWeeklyBudgetLeft(Agent):
    def start(self) -> None:
        self.limits: dict[str, float] = {}
        self.spent: dict[tuple[int, str], float] = defaultdict(float)
        get_stream(self, "budgets").for_each(self.set_limit)
        get_stream(self, "texts").for_each(self.read, create_stream(self, "payments"))

    def set_limit(self, budget: Item) -> None:
        self.limits[budget["category"]] = budget["weekly_limit"]

    def read(self, message: Item) -> Item | None:
        if message["status"] != "paid":
            return None
        week = datetime.fromisoformat(message["at"]).isocalendar().week
        category = message["spent_on"]
        self.spent[week, category] += message["amount"]
        left = self.limits[category] - self.spent[week, category]
        return {"id": message["id"], "category": category, "left": left}
