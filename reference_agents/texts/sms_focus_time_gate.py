# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
REASONS = {"declined": "declined", "out_for_delivery": "parcel", "failed": "parcel"}


class SmsFocusTimeGate(Agent):
    def start(self) -> None:
        self.periods: list[Item] = []
        self.waiting: list[Item] = []
        self.ring = create_stream(self, "ring")
        self.held = create_stream(self, "held")
        get_stream(self, "focus").for_each(self.periods.append)
        get_stream(self, "texts").for_each(self.read)

    def read(self, message: Item) -> None:
        at = message["at"]
        end = next((p["end"] for p in self.periods if p["start"] <= at < p["end"]), None)
        if end is None or message["kind"] == "scam":
            return
        if reason := "code" if message["kind"] == "code" else REASONS.get(message["status"]):
            self.ring.add_item({"id": message["id"], "reason": reason})
            return
        if not self.waiting:
            left = datetime.fromisoformat(end) - datetime.fromisoformat(at)
            Timer(left.total_seconds(), self.release).start()
        self.waiting.append({"id": message["id"], "show_at": end})

    def release(self) -> None:
        self.held.add_item(self.waiting)
        self.waiting = []
