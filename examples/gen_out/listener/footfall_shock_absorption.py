# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Measure how much of each footfall's shock is gone when it reaches the back."""

import math
from collections import deque
from typing import Any

from chainstream import Agent, create_stream, get_stream

REACH = 16  # ankle samples needed on each side of a footfall
ANKLE_SHOCK_REACH = 2
BACK_SHOCK_REACH = 8
FOOTFALL_MILLI_G = -1000
MS_PER_SAMPLE = 1000 / 64


def force(sample: dict[str, Any]) -> float:
    # Summed as whole numbers, so that equal forces tie exactly.
    return math.sqrt(sample["forward"] ** 2 + sample["vertical"] ** 2 + sample["sideways"] ** 2)


class FootfallShockAbsorption(Agent):
    def start(self) -> None:
        self.ankle: deque[dict[str, Any]] = deque(maxlen=2 * REACH + 1)
        self.trunk: deque[dict[str, Any]] = deque(maxlen=2 * REACH + 1)
        footfalls = create_stream(self, "footfalls")
        get_stream(self, "ankle").for_each(self.measure, to_stream=footfalls)
        get_stream(self, "trunk").for_each(self.trunk.append)

    def measure(self, newest: dict[str, Any]) -> dict[str, Any] | None:
        self.ankle.append(newest)
        if len(self.ankle) != self.ankle.maxlen:
            return None
        window = list(self.ankle)
        middle = window[REACH]
        if middle["forward"] > FOOTFALL_MILLI_G:
            return None
        # min keeps the earliest of a tie, which is the rule for a footfall.
        if min(window, key=lambda sample: sample["forward"]) is not middle:
            return None
        n = middle["n"]
        shock = max(force(sample) for sample in window if abs(sample["n"] - n) <= ANKLE_SHOCK_REACH)
        after = [sample for sample in self.trunk if 0 <= sample["n"] - n <= BACK_SHOCK_REACH]
        back = max(after, key=force)
        return {
            "n": n,
            "delay_ms": (back["n"] - n) * MS_PER_SAMPLE,
            "absorbed": 100 * (shock - force(back)) / shock,
        }
