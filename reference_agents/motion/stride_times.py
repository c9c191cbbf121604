# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class StrideTimes(Agent):
    def __init__(self) -> None:
        super().__init__("stride_times")
        self.was_below = False
        self.latest = -math.inf

    def start(self) -> None:
        get_stream(self, "ankle").for_each(self.detect, create_stream(self, "strides"))

    def detect(self, sample: Item) -> Item | None:
        below = sample["forward"] < 2000
        crossed, self.was_below = self.was_below and not below, below
        elapsed = sample["n"] - self.latest
        if not crossed or elapsed < 62:
            return None
        self.latest = sample["n"]
        return {"n": sample["n"], "seconds": elapsed / 64 if elapsed <= 72 else None}
