# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Find the bout that a packet is in, and classify its posture and motion, for either arm alike."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

Events = Iterable[tuple[str, Any]]

EXERCISES = (
    "abduction",
    "external_rotation",
    "forward_elevation",
    "internal_rotation",
    "pendulum",
    "trapezius_extension",
    "upright_row",
)
CUT = 1.0  # the jump that starts a bout
LONGEST = 4  # packets
MIRRORED = np.array([-1, 1, 1, 1, -1, -1])  # the sign of each axis on the other arm
PAIRS = np.triu_indices(6, 1)
# Fitted on the practice split by tools/perception/fit_weights.py.
TABLE = """
-0.44 -0.197 -0.624 0.671 1.05 0.958
0.955 -0.506 1.6 -0.104 -1.02 0.411
1.65 0.693 1.43 0.396 0.894 1.89
0.313 -0.372 0.205 0.691 1.05 0.147
-0.785 0.0534 -0.484 -0.173 -0.0734 0.198
0.535 -0.84 0.561 -0.755 -1.09 -0.188
-0.63 0.0741 -0.299 -0.405 -0.697 0.249
-0.451 -0.877 -1.56 -0.95 -0.57 -0.769
0.339 0.236 -0.252 -0.335 -0.19 -0.794
1.3 1.11 -0.391 0.152 0.239 -0.394
0.0825 0.0023 0.153 -0.0826 -0.493 -0.583
-0.607 -0.429 -0.836 -0.163 -0.392 -0.277
-1.67 0.401 -1.07 -1.1 -1.53 -0.0417
-3.26 -4.51 -4.65 -3.67 -2.75 -3.92
0.327 0.382 -0.799 -0.698 -0.614 -1.3
-0.908 -0.846 -0.715 -0.767 -1.14 -1.27
0.931 0.308 0.882 0.333 1.16 0.999
1.09 -0.125 -0.929 1.33 -1.28 0.624
1.55 -0.687 -1.96 -1.43 0.0781 0.937
-1.37 0.354 0.276 -2.09 0.941 -0.334
0.58 -0.23 0.264 0.285 0.0857 0.717
1.93 1.01 1.22 1.38 0.751 0.889
0.433 1.83 0.927 2.78 0.127 0.435
-0.577 -1.87 -1.52 -2 -2.24 2.35
1.14 -0.289 0.194 -0.0252 -0.188 1
-0.0192 -0.0785 0.642 1.64 1.54 -1.23
2.12 1.06 -0.44 2.94 0.397 0.834
-0.698 -1.56 0.215 -0.94 -0.0913 -0.9
-0.0259 -1.55 -1.31 -1.18 -1.5 -0.683
0.541 0.766 0.227 0.359 0.527 0.269
2.25 1.24 -2.04 -1.52 0.612 -0.997
"""
WEIGHTS = np.array(TABLE.split(), float).reshape(-1, len(EXERCISES) - 1)


def jump(before: Any, after: Any) -> float:
    """Measure the step between two packets, against the steps on either side of it."""
    steps = np.diff(np.vstack([before[-8:], after[:8]]), axis=0)
    usual = np.sqrt((np.delete(steps, 7, axis=0) ** 2).mean(axis=0)) + 0.01
    surprise = np.abs(steps[7] - (steps[6] + steps[8]) / 2)
    return float(np.log1p(surprise / usual).mean())


def features(samples: Any) -> Any:
    mean, spread = samples.mean(axis=0), samples.std(axis=0) + 0.02
    scaled = (samples - mean) / spread
    side = np.where(MIRRORED < 0, np.tanh(3 * mean[0]), 1)
    same = np.outer(MIRRORED, MIRRORED) > 0
    together = scaled.T @ scaled / len(scaled) * np.where(same, 1, side[0])
    x = samples[:, 0] * np.sign(mean[0])
    posture = [abs(mean[0]), mean[1], mean[2], x.min(), x.max(), samples[:, 1].max()]
    return np.r_[posture, np.log(spread), spread[:3], together[PAIRS]]


def observations(events: Events) -> Iterator[tuple[Any, Any]]:
    bout: list[Any] = []
    waiting = None
    for stream, packet in events:
        if stream != "packets":
            continue
        samples = np.array(packet["samples"]) / 100
        continues = len(bout) < 2 or jump(bout[-1], samples) < CUT
        if continues:
            bout = [*bout, samples][-LONGEST:]
        if waiting:
            yield waiting, features(np.vstack(bout))
        if not continues:
            bout = [samples]
        waiting = packet
    if waiting:
        yield waiting, features(np.vstack(bout))


def agent(events: Events) -> Iterator[tuple[str, Any]]:
    for packet, values in observations(events):
        odds = np.r_[0, values @ WEIGHTS[:-1] + WEIGHTS[-1]]
        yield "exercises", {"at": packet["at"], "exercise": EXERCISES[odds.argmax()]}
