# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Correct the continuous monitor against recent filter values, or withhold the day."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

MIN_OBSERVATIONS = 22
WEIGHING = timedelta(days=2)
STALE_AFTER = timedelta(days=6)
MIN_PAIRS = 3
MAX_PAIRS = 5


@dataclass
class Pair:
    day: datetime
    monitor: float
    sampler: float


class RollingCalibration(Agent):
    def start(self) -> None:
        self.complete: dict[datetime, float] = {}
        self.pairs: list[Pair] = []
        self.published = create_stream(self, "published")
        self.withheld = create_stream(self, "withheld")
        get_stream(self, "continuous").for_each(self.correct)
        get_stream(self, "filter").for_each(self.pair_up)

    def pair_up(self, value: dict[str, Any]) -> None:
        # The monitor comes first in a tie, so its value for the day is already in.
        day = datetime.fromisoformat(value["day"])
        if day in self.complete:
            self.pairs.append(Pair(day, self.complete[day], value["pm25"]))

    def correct(self, value: dict[str, Any]) -> None:
        day = datetime.fromisoformat(value["day"])
        if value["observations"] < MIN_OBSERVATIONS:
            self.withheld.add_item({"day": day, "reason": "incomplete"})
            return
        self.complete[day] = value["pm25"]
        usable = [pair for pair in self.pairs if day - pair.day >= WEIGHING][-MAX_PAIRS:]
        if len(usable) < MIN_PAIRS:
            self.withheld.add_item({"day": day, "reason": "uncalibrated"})
        elif day - usable[-1].day > STALE_AFTER:
            self.withheld.add_item({"day": day, "reason": "stale"})
        else:
            factor = sum(pair.sampler for pair in usable) / sum(pair.monitor for pair in usable)
            self.published.add_item({"day": day, "pm25": value["pm25"] * factor, "factor": factor})
