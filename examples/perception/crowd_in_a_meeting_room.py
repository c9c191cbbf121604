# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Run a filter on the CO2 balance for each guess at the ventilation, and for each head count."""

import itertools
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

Events = Iterable[tuple[str, Any]]

CROWDS = ("empty", "few", "some", "many")
PEOPLE = np.array([0, 1, 2, 3, 4, 5, 6, 7.3, 9, 11])  # CO2 output, in seated adults
MEMBERS = np.eye(4)[[0, 1, 1, 2, 2, 2, 3, 3, 3, 3]]
BREATH = 0.0047 * 60 * 1000  # ppm·m³ a minute
# Air changes an hour, the ppm at which the fans speed up, and what outdoor air reads.
SUPPLY, BOOST, OUTDOOR = np.array(
    list(itertools.product(np.geomspace(0.85, 3.4, 6), (800, 1000, 9999), (385, 430, 475)))
).T[:, :, None]
LAG = 3.5  # minutes
NOISE = 8.0  # ppm
MIXING = 0.025  # more noise, as a share of the CO2 above outdoor air
DRIFT = 6.0  # ppm of unexplained change in a reading
CHANGE = 0.04  # the chance of another head count in a reading
DOOR_CHANGE = 0.9  # the same, when the door has moved
TRUST = 0.3  # how much a reading counts in the choice among the ventilations
WAIT = 3  # readings that arrive within the deadline


class Day:
    """Kalman filters of the air's and the sensor's CO2, merged by head count after each step."""

    def __init__(self, first: dict[str, Any]) -> None:
        size = len(SUPPLY), len(PEOPLE)
        self.air, self.sensed = np.full((2, *size), float(first["co2"]))
        self.belief = np.full(size, 1e-4)
        self.belief[:, 0] = 1
        self.covariance = 100 * np.eye(2)
        self.door = first["door_open"]
        self.history: deque[Any] = deque(maxlen=WAIT)  # the chance of each earlier head count

    def update(self, reading: dict[str, Any]) -> Any:
        """Take a reading, and return its likelihood under each ventilation."""
        change = DOOR_CHANGE if reading["door_open"] != self.door else CHANGE
        near = np.exp(-np.abs(PEOPLE - PEOPLE[:, None]) / 2) + 0.1
        near[:, 0] += 0.6
        np.fill_diagonal(near, 0)
        moves = change * near / near.sum(axis=1, keepdims=True) + (1 - change) * np.eye(len(near))
        air, sensed = self.air[:, :, None], self.sensed[:, :, None]
        boost = 1 + np.clip((self.air - BOOST) / 300, 0, 1)
        rate, outdoor = (SUPPLY * boost / 60)[:, :, None], OUTDOOR[:, :, None]
        for people, door in ((PEOPLE[:, None], self.door), (PEOPLE, reading["door_open"])):
            added = BREATH * people + 2 * door * (outdoor + 120 - air)
            air = air + added / reading["volume"] + rate * (outdoor - air)
            sensed = sensed + (air - sensed) / LAG
        excess = max(0, reading["co2"] - 430)
        kept = (1 - 1 / LAG) ** 2
        step = np.array([[0.93, 0], [1 - kept, kept]])
        covariance = step @ self.covariance @ step.T
        covariance[0, 0] += DRIFT**2 + (MIXING * excess) ** 2
        variance = covariance[1, 1] + NOISE**2 + (MIXING * excess / 2) ** 2
        gain = covariance[:, 1] / variance
        self.covariance = covariance - np.outer(gain, covariance[1])
        error = reading["co2"] - sensed
        joint = self.belief[:, :, None] * moves * (1 + error**2 / variance / 8) ** -4.5 + 1e-30
        belief = joint.sum(axis=1)
        came_from = joint / belief[:, None]
        self.air = (came_from * (air + gain[0] * error)).sum(axis=1)
        self.sensed = (came_from * (sensed + gain[1] * error)).sum(axis=1)
        self.history.append(came_from)
        self.belief, self.door = belief / belief.sum(axis=1, keepdims=True), reading["door_open"]
        return belief.sum(axis=1)

    def crowd(self, readings_ago: int, fit: Any) -> str:
        belief = self.belief[:, :, None]
        for came_from in itertools.islice(reversed(self.history), readings_ago):
            belief = came_from @ belief
        return CROWDS[(np.exp(fit - fit.max()) @ belief[:, :, 0] @ MEMBERS).argmax()]


def agent(events: Events) -> Iterator[tuple[str, Any]]:
    fit = np.zeros(len(SUPPLY))
    waiting: deque[str] = deque()
    for _, reading in events:
        if not waiting:
            day = Day(reading)
        fit += TRUST * np.log(day.update(reading))
        waiting.append(reading["at"])
        while len(waiting) > (0 if reading["at"][11:16] == "18:58" else WAIT):
            at = waiting.popleft()
            yield "crowds", {"at": at, "crowd": day.crowd(len(waiting), fit)}
