# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class Pm25RollingCalibration(Agent):
    def __init__(self) -> None:
        super().__init__("pm25_rolling_calibration")
        self.complete: dict[datetime, float] = {}
        self.filters: dict[datetime, float] = {}

    def start(self) -> None:
        self.published = create_stream(self, "published")
        self.withheld = create_stream(self, "withheld")
        get_stream(self, "continuous").for_each(self.correct)
        get_stream(self, "filter").for_each(self.note)

    def note(self, sample: Item) -> None:
        self.filters[datetime.fromisoformat(sample["day"])] = sample["pm25"]

    def correct(self, value: Item) -> None:
        day = datetime.fromisoformat(value["day"])
        if value["observations"] < 22:
            self.withheld.add_item({"day": day, "reason": "incomplete"})
            return
        self.complete[day] = value["pm25"]
        weighed_by = day - timedelta(days=2)
        pairs = [pair for pair in self.filters if pair in self.complete and pair <= weighed_by][-5:]
        if len(pairs) < 3:
            self.withheld.add_item({"day": day, "reason": "uncalibrated"})
        elif day - max(pairs) > timedelta(days=6):
            self.withheld.add_item({"day": day, "reason": "stale"})
        else:
            factor = sum(self.filters[p] for p in pairs) / sum(self.complete[p] for p in pairs)
            self.published.add_item({"day": day, "pm25": value["pm25"] * factor, "factor": factor})
