# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Keep the likeliest histories of moves, each with its own belief about the room."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

Events = Iterable[tuple[str, Any]]

ROUTERS = [f"r{number}" for number in range(1, 8)]
SHIFTS = (-10, -8.5, -7, -5.5, 5.5, 7, 8.5, 10)
MOVES = np.array([shift * axis for axis in np.eye(7) for shift in SHIFTS])
STAY = 0.82
MOVE_CHANCE = 0.05  # for each scan
SCANS_APART = 12
WAIT = 4  # scans from the likeliest moment of a move to its report
SURE = 0.4
MEMORY = 0.5  # the share of a scan's deviation that the next scan in that room keeps
EXTRA_VARIANCE = 0.3  # dB²: twenty scans understate a room's spread
TAIL = 10.0  # degrees of freedom of the Student's t that models a scan
TRUST = 1.0  # scans are less independent than the model takes them to be
HISTORIES = 150


class Rooms:
    def __init__(self, survey: dict[str, list[list[float]]]) -> None:
        self.means = np.array([np.mean(spots, axis=0) for spots in survey.values()])
        own = np.array([np.cov(np.transpose(spots)) for spots in survey.values()])
        covariance = (own + own.mean(axis=0)) / 2 + EXTRA_VARIANCE * np.eye(7)
        self.whiten = np.linalg.cholesky(np.linalg.inv(covariance))
        self.heights = 1 / np.sqrt(np.linalg.det(covariance))

    def density(self, gaps: Any, variance: float) -> Any:
        """Return the density of deviations, by history and room."""
        distance = ((gaps.swapaxes(0, 1) @ self.whiten) ** 2).sum(axis=2).T / variance
        return (self.heights / variance**3.5 * (1 + distance / TAIL) ** (-(TAIL + 7) / 2)) ** TRUST


def agent(events: Events) -> Iterator[tuple[str, Any]]:
    survey: dict[str, list[list[float]]] = {}
    rooms = None
    # One row for each history: its shifts, last deviations, weight by room, and last move.
    shifts, gaps, belief = np.zeros((1, 7)), np.zeros((1, 4, 7)), np.ones((1, 4))
    age, router = np.zeros(1, int), np.full(1, -1)
    quiet = 0
    for stream, scan in events:
        levels = [scan[name] for name in ROUTERS]
        if stream == "survey":
            survey.setdefault(scan["room"], []).append(levels)
            continue
        rooms = rooms or Rooms(survey)
        ready = np.flatnonzero(age >= SCANS_APART)[:30]
        parents = np.r_[np.arange(len(age)), np.repeat(ready, len(MOVES))]
        moves = np.tile(np.arange(len(MOVES)), len(ready))
        prior = np.r_[np.ones(len(age)), np.full(len(moves), MOVE_CHANCE / len(MOVES))]
        shifts = shifts[parents] + np.vstack([np.zeros_like(shifts), MOVES[moves]])
        age, router = np.r_[age + 1, 0 * moves], np.r_[router, moves // len(SHIFTS)]
        before, belief = gaps[parents], belief[parents] * prior[:, None]
        gaps = (levels - shifts)[:, None] - rooms.means
        entered = (1 - STAY) / 3 * (belief.sum(axis=1, keepdims=True) - belief)
        stayed = STAY * belief * rooms.density(gaps - MEMORY * before, 1 - MEMORY**2)
        belief = stayed + entered * rooms.density(gaps, 1)
        best = np.argsort(-belief.sum(axis=1))[:HISTORIES]
        shifts, gaps, belief, age, router = (x[best] for x in (shifts, gaps, belief, age, router))
        belief /= belief.sum()
        weights, recent = belief.sum(axis=1), (router >= 0) & (age <= 8)
        chances = np.bincount(router[recent], weights[recent], minlength=7)
        quiet -= 1
        if quiet <= 0 and chances.max() > SURE:
            own = recent & (router == chances.argmax())
            if np.average(age[own], weights=weights[own]) >= WAIT:
                quiet = 7
                yield "moves", {"router": ROUTERS[chances.argmax()]}
