# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Count physio repetitions against the plan, and sum up each exercise."""

import math
from collections import deque
from statistics import fmean
from typing import Any

from chainstream import Agent, create_stream, get_stream

SMOOTHING = 4


class Exercise:
    def __init__(self, plan: dict[str, Any]) -> None:
        self.plan = plan
        self.recent: deque[int] = deque(maxlen=SMOOTHING)
        self.swung_back = False
        self.previous_ms = -math.inf  # so that the first repetition is never rushed
        self.count = 0
        self.good = 0

    def add(self, sample: dict[str, Any]) -> dict[str, Any] | None:
        """Return the repetition that this sample completes, if any."""
        self.recent.append(sample[self.plan["axis"]])
        if len(self.recent) < SMOOTHING:
            return None
        smoothed = fmean(self.recent)
        if smoothed <= -self.plan["swing"]:
            self.swung_back = True
        if not self.swung_back or smoothed < self.plan["swing"]:
            return None
        rushed = sample["ms"] - self.previous_ms < self.plan["min_ms"]
        self.swung_back = False
        self.previous_ms = sample["ms"]
        self.count += 1
        if not rushed:
            self.good += 1
        name = self.plan["exercise"]
        return {"at": sample["at"], "exercise": name, "count": self.count, "rushed": rushed}

    def summary(self) -> dict[str, Any]:
        missing = max(0, self.plan["target"] - self.good)
        return {"exercise": self.plan["exercise"], "good": self.good, "missing": missing}


class PhysioRepetitions(Agent):
    def start(self) -> None:
        self.planned: dict[str, Exercise] = {}
        self.current: Exercise | None = None
        self.sets = create_stream(self, "sets")
        get_stream(self, "plan").for_each(self.note_plan)
        get_stream(self, "wrist").for_each(self.count, to_stream=create_stream(self, "repetitions"))

    def note_plan(self, plan: dict[str, Any]) -> None:
        self.planned[plan["exercise"]] = Exercise(plan)

    def count(self, sample: dict[str, Any]) -> dict[str, Any] | None:
        exercise = self.planned.get(sample["exercise"])
        if exercise is not self.current:
            self.sum_up()
            self.current = exercise
        return None if exercise is None else exercise.add(sample)

    def sum_up(self) -> None:
        if self.current is not None:
            self.sets.add_item(self.current.summary())

    def stop(self) -> None:
        self.sum_up()
