# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Where the signal jumps, compare the motion before and after, whichever arm makes it."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

Events = Iterable[tuple[str, Any]]

CUT = 0.75  # the jump that may start a bout
ODDS = -0.5  # the log odds of a change that are worth a notice
SHORTEST = 4  # packets in a bout
MIRRORED = np.array([-1, 1, 1, 1, -1, -1])  # the sign of each axis on the other arm
# Fitted on the practice split by tools/perception/fit_weights.py.
TABLE = """
0.497 0.385 0.737 0.679 0.468 0.535 0.144 1.49
0.545 0.432 0.328 0.56 1.38 -1.56 -1.5 -0.0448
-0.662 -5.39
"""
WEIGHTS = np.array(TABLE.split(), float)


def jump(before: Any, after: Any) -> float:
    """Measure the step between two packets, against the steps on either side of it."""
    steps = np.diff(np.vstack([before[-8:], after[:8]]), axis=0)
    usual = np.sqrt((np.delete(steps, 7, axis=0) ** 2).mean(axis=0)) + 0.01
    surprise = np.abs(steps[7] - (steps[6] + steps[8]) / 2)
    return float(np.log1p(surprise / usual).mean())


def differences(before: Any, after: Any) -> Any:
    """Compare posture and motion, and measure how far each new sample is from any old one."""
    spreads = [np.log(each.std(axis=0) + 0.03) for each in (before, after)]
    shift = np.abs(before.mean(axis=0) - after.mean(axis=0))[:3]
    scale = before.std(axis=0) + after.std(axis=0) + 0.1
    gaps = (((before[::2, None] - after[::2]) / scale) ** 2).sum(axis=2)
    nearest = [np.log(gaps.min(axis=axis).mean() + 0.01) for axis in (0, 1)]
    return np.r_[np.abs(spreads[0] - spreads[1]), np.sqrt(shift), nearest]


def observations(events: Events) -> Iterator[tuple[Any, Any]]:
    recent: list[Any] = []
    waiting = None
    for _, packet in events:
        recent = [*recent[-SHORTEST - 1 :], np.array(packet["samples"]) / 100]
        if len(recent) == SHORTEST + 2 and (size := jump(recent[-3], recent[-2])) > CUT:
            before, after = np.vstack(recent[:-2]), np.vstack(recent[-2:])
            kept, swapped = differences(before, after), differences(before, after * MIRRORED)
            closer = kept if kept[-2:].sum() < swapped[-2:].sum() else swapped
            following = jump(recent[-2], recent[-1])
            earlier = max(jump(recent[n], recent[n + 1]) for n in range(SHORTEST - 1))
            level = (before[:, 1].mean() + after[:, 1].mean()) / 2
            others = [max(0, other - CUT) for other in (following, earlier)]
            yield waiting, np.r_[closer, size, min(size, 1.3), others, level, max(0, level - 0.6)]
        waiting = packet


def agent(events: Events) -> Iterator[tuple[str, Any]]:
    for _, values in observations(events):
        if values @ WEIGHTS[:-1] + WEIGHTS[-1] > ODDS:
            yield "changes", {}
