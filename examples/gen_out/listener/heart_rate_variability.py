# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report RMSSD and pNN50 over the latest 30 beats, every 10 beats."""

import math
from itertools import pairwise
from statistics import fmean
from typing import Any

from chainstream import Agent, create_stream, get_stream

WINDOW = 30
STEP = 10
MIN_PAIRS = 10


def is_normal(beat: dict[str, Any]) -> bool:
    return 500 <= beat["rr_ms"] <= 700 and beat["width_ms"] < 28


class HeartRateVariability(Agent):
    def start(self) -> None:
        self.beats: list[dict[str, Any]] = []
        variability = create_stream(self, "variability")
        get_stream(self, "beats").for_each(self.measure, to_stream=variability)

    def measure(self, beat: dict[str, Any]) -> dict[str, Any] | None:
        self.beats.append(beat)
        if len(self.beats) < WINDOW:
            return None
        differences = [
            second["rr_ms"] - first["rr_ms"]
            for first, second in pairwise(self.beats)
            if is_normal(first) and is_normal(second)
        ]
        del self.beats[:STEP]
        rmssd = pnn50 = None
        if len(differences) >= MIN_PAIRS:
            rmssd = math.sqrt(fmean(difference**2 for difference in differences))
            pnn50 = 100 * fmean(abs(difference) > 50 for difference in differences)
        return {"at": beat["at"], "pairs": len(differences), "rmssd_ms": rmssd, "pnn50": pnn50}
