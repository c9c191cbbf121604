# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from itertools import pairwise
from statistics import fmean
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def is_normal(beat: Item) -> bool:
    return 500 <= beat["rr_ms"] <= 700 and beat["width_ms"] < 28


class HeartRateVariability(Agent):
    def __init__(self) -> None:
        super().__init__("heart_rate_variability")
        self.window: list[Item] = []

    def start(self) -> None:
        get_stream(self, "beats").for_each(self.measure, create_stream(self, "variability"))

    def measure(self, beat: Item) -> Item | None:
        self.window.append(beat)
        if len(self.window) < 30:
            return None
        steps = [
            abs(b["rr_ms"] - a["rr_ms"])
            for a, b in pairwise(self.window)
            if is_normal(a) and is_normal(b)
        ]
        del self.window[:10]
        report = {"at": beat["at"], "pairs": len(steps), "rmssd_ms": None, "pnn50": None}
        if len(steps) >= 10:
            report["rmssd_ms"] = math.sqrt(fmean(step**2 for step in steps))
            report["pnn50"] = 100 * fmean(step > 50 for step in steps)
        return report
