# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Track the room and the phone's offset together, with a hidden Markov model for each offset."""

from collections import deque
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream

ROUTERS = [f"r{number}" for number in range(1, 8)]
OFFSETS = np.arange(-6, 7)
STAY = 0.85
EXTRA_VARIANCE = 0.5  # dB²: twenty scans understate a room's spread
TAIL = 20.0  # degrees of freedom of the Student's t that models a scan
LAG = 2  # scans that arrive within the deadline


class RoomOfAVisitor(Agent):
    def start(self) -> None:
        self.output = create_stream(self, "rooms")
        self.survey: dict[str, list[list[float]]] = {}
        self.belief: Any = 1.0  # by offset and room
        self.waiting: deque[tuple[str, Any, Any]] = deque()  # time, belief and likelihood
        get_stream(self, "survey").for_each(self.on_spot)
        get_stream(self, "scans").for_each(self.on_scan)

    def on_spot(self, spot: dict[str, Any]) -> None:
        self.survey.setdefault(spot["room"], []).append([spot[name] for name in ROUTERS])

    def on_scan(self, scan: dict[str, Any]) -> None:
        likelihood = self.likelihood(scan)
        belief = self.moved(self.belief * np.ones_like(likelihood)) * likelihood
        self.belief = belief / belief.sum()
        self.waiting.append((scan["at"], self.belief, likelihood))
        if len(self.waiting) > LAG:
            self.answer()

    def stop(self) -> None:
        while self.waiting:
            self.answer()

    def answer(self) -> None:
        at, belief, _ = self.waiting.popleft()
        later = np.ones_like(belief)
        for _, _, likelihood in reversed(self.waiting):
            later = self.moved(later * likelihood)
        room = list(self.survey)[int((belief * later).sum(axis=0).argmax())]
        self.output.add_item({"at": at, "room": room})

    def moved(self, weights: Any) -> Any:
        others = weights.sum(axis=1, keepdims=True) - weights
        return STAY * weights + (1 - STAY) * others / (len(self.survey) - 1)

    def likelihood(self, scan: dict[str, Any]) -> Any:
        heard = [index for index, name in enumerate(ROUTERS) if scan[name] is not None]
        levels = np.array([scan[ROUTERS[index]] for index in heard]) - OFFSETS[:, None]
        columns = []
        for spots in self.survey.values():
            known = np.array(spots)[:, heard]
            covariance = np.cov(known.T) + EXTRA_VARIANCE * np.eye(len(heard))
            gaps = levels - known.mean(axis=0)
            distance = (gaps @ np.linalg.inv(covariance) * gaps).sum(axis=1)
            density = (1 + distance / TAIL) ** (-(TAIL + len(heard)) / 2)
            columns.append(density / np.sqrt(np.linalg.det(covariance)))
        return np.stack(columns, axis=1)
