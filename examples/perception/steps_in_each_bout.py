# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Find each bout of walking, fit its pace, and multiply the pace by its length.

At 2.5 Hz a step has under two samples, too few for counting peaks. A fit of the stride's harmonics
still works, because it accounts for those that are aliased.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

RATE = 2.5
MOVING = 0.6  # m/s² from the standing acceleration
STILL = 4  # samples without movement that end a bout
EDGES = 0.24  # seconds of movement at the ends of a bout that are not walking
PACES = np.arange(1.55, 2.06, 0.01)  # steps a second
HARMONICS = np.array([0.5, 1])  # as multiples of the pace
USUAL_PACE, WALKERS_SPREAD = 1.8, 0.07  # steps a second
SPREAD = 0.03  # between one walker's bouts


def misfit(bout: Any, pace: float) -> float:
    """Return the negative log likelihood of the samples, if they repeat at this pace."""
    phases = 2 * np.pi * pace * np.outer(np.arange(len(bout)) / RATE, HARMONICS)
    waves = np.hstack([np.sin(phases), np.cos(phases)])
    centred = bout - bout.mean(axis=0)
    weights = np.linalg.solve(waves.T @ waves + np.eye(waves.shape[1]), waves.T @ centred)
    return float(len(bout) / 2 * np.log(((centred - waves @ weights) ** 2).sum()))


def update(belief: Any, bout: Any) -> tuple[Any, float]:
    """Return the new log belief in the walker's usual pace, and the pace of this bout."""
    fit = -np.array([misfit(bout, pace) for pace in PACES])
    joint = belief[:, None] + fit - ((PACES - PACES[:, None]) / SPREAD) ** 2 / 2
    return joint.max(axis=1), float(PACES[joint.max(axis=0).argmax()])


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    samples = np.empty((0, 3))
    belief = -(((PACES - USUAL_PACE) / WALKERS_SPREAD) ** 2) / 2
    for _, packet in events:
        samples = np.vstack([samples, np.array([packet[axis] for axis in "xyz"]).T])
        if len(samples) < 2 * STILL or np.ptp(samples[-STILL:], axis=0).max() > MOVING:
            continue
        before, after = np.median(samples[:STILL], axis=0), np.median(samples[-STILL:], axis=0)
        started = np.flatnonzero(np.linalg.norm(samples - before, axis=1) > MOVING)
        ended = np.flatnonzero(np.linalg.norm(samples - after, axis=1) > MOVING)
        if len(started) and len(ended) and ended[-1] - started[0] > 1.5 * RATE:
            bout = samples[started[0] : ended[-1] + 1]
            belief, pace = update(belief, bout)
            yield "bouts", {"steps": round(pace * (len(bout) / RATE - EDGES))}
        samples = samples[-STILL:]
