# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Alarm when the metric, or a running mean of it, leaves the range that it has had so far."""

import math
from collections import deque
from typing import Any

from chainstream import Agent, create_stream, get_stream

# For a mean of so many readings, the share of its range by which it must be outside that range.
MARGINS = {1: 0.03, 4: 0.15, 12: 0.4, 48: 0.3}
QUIET = 0.5  # the pause after an alarm, as a share of the learning period


class RunningMean:
    def __init__(self, size: int) -> None:
        self.size = size
        self.values: deque[float] = deque(maxlen=size)
        self.recent: deque[float] = deque()  # means that share readings with the latest one
        self.low, self.high = math.inf, -math.inf

    def excess(self, value: float) -> float:
        """Add a reading, and return how far the mean now is outside its earlier range."""
        self.values.append(value)
        if len(self.values) < self.size:
            return 0.0
        mean = sum(self.values) / self.size
        self.recent.append(mean)
        if len(self.recent) <= self.size:
            return 0.0
        earlier = self.recent.popleft()
        self.low, self.high = min(self.low, earlier), max(self.high, earlier)
        return max(mean - self.high, self.low - mean) / (self.high - self.low + 1e-9)


class AlarmForEachIncident(Agent):
    def start(self) -> None:
        self.alarms = create_stream(self, "alarms")
        self.means = [RunningMean(size) for size in MARGINS]
        self.learned = 0
        self.since_alarm = math.inf
        get_stream(self, "readings").for_each(self.on_reading)

    def on_reading(self, reading: dict[str, Any]) -> None:
        unusual = [mean.excess(reading["value"]) > MARGINS[mean.size] for mean in self.means]
        self.since_alarm += 1
        if reading["learning"]:
            self.learned += 1
        elif any(unusual) and self.since_alarm > QUIET * self.learned:
            self.since_alarm = 0
            self.alarms.add_item({"at": reading["at"]})
