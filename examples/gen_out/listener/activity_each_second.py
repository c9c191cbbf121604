# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report the mean acceleration beyond gravity (ENMO) for each second."""

import math
from statistics import fmean
from typing import Any

from chainstream import Agent, create_stream, get_stream

SAMPLES_PER_SECOND = 64
GRAVITY = 1000


class ActivityEachSecond(Agent):
    def start(self) -> None:
        seconds = get_stream(self, "trunk").batch(by_count=SAMPLES_PER_SECOND)
        seconds.for_each(self.summarise, to_stream=create_stream(self, "activity"))

    def summarise(self, batch: dict[str, Any]) -> dict[str, Any]:
        samples = batch["item_list"]
        lengths = [math.hypot(s["forward"], s["vertical"], s["sideways"]) for s in samples]
        return {"n": samples[0]["n"], "enmo": fmean(max(0, size - GRAVITY) for size in lengths)}
