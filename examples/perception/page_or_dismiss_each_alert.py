# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Page if, in the hour after an alert, the metric or its mean clearly breaks its own record."""

from bisect import bisect_left
from datetime import datetime
from threading import Timer
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream

WAIT, SAME_INCIDENT = 3590, 3 * 3600  # seconds
# The share of the earlier range by which a reading, or the mean since the alert, must leave it.
READING_MARGIN, MEAN_MARGIN = 0.05, 0.3


def excess(now: Any, earlier: Any) -> float:
    beyond = max(np.max(now) - earlier.max(), earlier.min() - np.min(now))
    return float(beyond / (np.ptp(earlier) + 1e-9))


class PageOrDismissEachAlert(Agent):
    def start(self) -> None:
        self.decisions = create_stream(self, "decisions")
        self.times: list[float] = []
        self.values: list[float] = []
        get_stream(self, "readings").for_each(self.on_reading)

    def on_reading(self, reading: dict[str, Any]) -> None:
        self.times.append(datetime.fromisoformat(reading["at"]).timestamp())
        self.values.append(reading["value"])
        if reading["alert"]:
            # A timer, because the next reading may be hours away.
            Timer(WAIT, self.decide, [len(self.times) - 1, reading["at"]]).start()

    def decide(self, row: int, at: str) -> None:
        earlier = np.array(self.values[: bisect_left(self.times, self.times[row] - SAME_INCIDENT)])
        now = np.array(self.values[row:])
        means = np.convolve(earlier, np.full(len(now), 1 / len(now)), "valid")
        unusual = excess(now, earlier) > READING_MARGIN or excess(now.mean(), means) > MEAN_MARGIN
        self.decisions.add_item({"at": at, "action": "page" if unusual else "dismiss"})
