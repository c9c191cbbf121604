# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from collections import deque
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class ExerciseSet:
    def __init__(self, plan: Item) -> None:
        self.plan = plan
        self.recent: deque[int] = deque(maxlen=4)
        self.swung_back = False
        self.previous_ms = -math.inf
        self.count = self.good = 0

    def add(self, sample: Item) -> Item | None:
        """Return the repetition that this sample completes, if any."""
        self.recent.append(sample[self.plan["axis"]])
        if len(self.recent) < 4:
            return None
        smoothed = sum(self.recent) / 4
        if smoothed <= -self.plan["swing"]:
            self.swung_back = True
        elif self.swung_back and smoothed >= self.plan["swing"]:
            rushed = sample["ms"] - self.previous_ms < self.plan["min_ms"]
            self.swung_back, self.previous_ms = False, sample["ms"]
            self.count += 1
            self.good += not rushed
            return {
                "at": sample["at"],
                "exercise": sample["exercise"],
                "count": self.count,
                "rushed": rushed,
            }
        return None


class PhysioRepetitions(Agent):
    def __init__(self) -> None:
        super().__init__("physio_repetitions")
        self.plans: dict[str, Item] = {}
        self.current: ExerciseSet | None = None

    def start(self) -> None:
        self.sets = create_stream(self, "sets")
        get_stream(self, "plan").for_each(self.note)
        get_stream(self, "wrist").for_each(self.watch, create_stream(self, "repetitions"))

    def note(self, plan: Item) -> None:
        self.plans[plan["exercise"]] = plan

    def watch(self, sample: Item) -> Item | None:
        plan = self.plans.get(sample["exercise"])
        if not self.current or self.current.plan is not plan:
            self.sum_up()
            self.current = ExerciseSet(plan) if plan else None
        return self.current.add(sample) if self.current else None

    def sum_up(self) -> None:
        if self.current:
            plan, good = self.current.plan, self.current.good
            missing = max(plan["target"] - good, 0)
            self.sets.add_item({"exercise": plan["exercise"], "good": good, "missing": missing})

    def stop(self) -> None:
        self.sum_up()
