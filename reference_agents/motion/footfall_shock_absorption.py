# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from collections import deque
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def force(sample: Item) -> float:
    return math.hypot(sample["forward"], sample["vertical"], sample["sideways"])


class FootfallShockAbsorption(Agent):
    def __init__(self) -> None:
        super().__init__("footfall_shock_absorption")
        self.ankle: deque[Item] = deque(maxlen=33)
        self.back_force: dict[int, float] = {}

    def start(self) -> None:
        get_stream(self, "trunk").for_each(self.note)
        get_stream(self, "ankle").for_each(self.detect, create_stream(self, "footfalls"))

    def note(self, sample: Item) -> None:
        self.back_force[sample["n"]] = force(sample)

    def detect(self, latest: Item) -> Item | None:
        """Judge the sample that came 16 before the latest."""
        self.ankle.append(latest)
        if len(self.ankle) < 33:
            return None
        sample = self.ankle[16]
        if sample["forward"] > -1000 or min(self.ankle, key=lambda s: s["forward"]) is not sample:
            return None
        shock = max(force(self.ankle[index]) for index in range(14, 19))
        at_back = [self.back_force[sample["n"] + delay] for delay in range(9)]
        return {
            "n": sample["n"],
            "delay_ms": at_back.index(max(at_back)) * 1000 / 64,
            "absorbed": 100 * (1 - max(at_back) / shock),
        }
