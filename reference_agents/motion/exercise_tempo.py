# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
AXES = ("gx", "gy", "gz")


def tempo_of(block: list[Item]) -> Item:
    rotation = np.array([[sample[axis] for sample in block] for axis in AXES])
    busiest = rotation.var(axis=1).argmax()
    wave = rotation[busiest] - rotation[busiest].mean()
    lag = max(range(30, 101), key=lambda lag: wave[lag:] @ wave[:-lag])
    return {
        "at": block[-1]["at"],
        "axis": AXES[busiest],
        "per_minute": 3000 / lag,
        "regularity": (wave[lag:] @ wave[:-lag]) / (wave @ wave),
    }


class ExerciseTempo(Agent):
    def __init__(self) -> None:
        super().__init__("exercise_tempo")
        self.block: list[Item] = []

    def start(self) -> None:
        get_stream(self, "wrist").for_each(self.collect, create_stream(self, "tempo"))

    def collect(self, sample: Item) -> Item | None:
        if self.block and self.block[0]["exercise"] != sample["exercise"]:
            self.block = []
        self.block.append(sample)
        if len(self.block) < 200:
            return None
        block, self.block = self.block, []
        return tempo_of(block)
