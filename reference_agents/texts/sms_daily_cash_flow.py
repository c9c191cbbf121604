# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, time, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
COLUMNS = {"paid": "spent", "received": "received"}


class SmsDailyCashFlow(Agent):
    def start(self) -> None:
        self.line: Item = {}
        self.days = create_stream(self, "days")
        get_stream(self, "texts").for_each(self.read)

    def read(self, message: Item) -> None:
        if message["status"] not in COLUMNS:
            return
        if not self.line:
            at = datetime.fromisoformat(message["at"])
            midnight = datetime.combine(at.date() + timedelta(days=1), time.min)
            Timer((midnight - at).total_seconds(), self.close_day).start()
            self.line = {"day": at.date().isoformat(), "spent": 0, "received": 0}
        self.line[COLUMNS[message["status"]]] += message["amount"]

    def close_day(self) -> None:
        if self.line:
            self.days.add_item(self.line)
        self.line = {}

    def stop(self) -> None:
        self.close_day()
