# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class Pm25MonitorDisagreement(Agent):
    def __init__(self) -> None:
        super().__init__("pm25_monitor_disagreement")
        self.monitor: dict[str, float] = {}

    def start(self) -> None:
        get_stream(self, "continuous").for_each(self.note)
        get_stream(self, "filter").for_each(self.compare, create_stream(self, "disagreements"))

    def note(self, value: Item) -> None:
        self.monitor[value["day"]] = value["pm25"]

    def compare(self, sample: Item) -> Item | None:
        # On a day with both, the monitor's value arrives first.
        if sample["day"] not in self.monitor:
            return None
        error = 100 * (self.monitor[sample["day"]] / sample["pm25"] - 1)
        return {"day": sample["day"], "error_percent": error} if abs(error) > 10 else None
