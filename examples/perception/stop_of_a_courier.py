# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Judge from the distances between recent fixes whether the courier has stood for a minute."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

Events = Iterable[tuple[str, Any]]

ODDS = -0.5  # the log odds of a delivery that are worth a notice
LEFT = -4.0  # and those at which the delivery is over
PAUSE = 14  # fixes between notices, at least
KEPT = 20
METRES_PER_DEGREE = 111_195
SPANS = np.array(
    [
        (0, 1),
        (1, 2),
        (2, 3),
        (3, 4),
        (4, 5),
        (5, 6),
        (6, 7),
        (7, 9),
        (0, 2),
        (1, 3),
        (2, 4),
        (3, 5),
        (0, 3),
        (2, 5),
        (0, 4),
        (1, 5),
        (0, 5),
    ]
)
# Fitted on the practice split by tools/perception/fit_weights.py.
TABLE = """
0.221 0.561 0.38 0.711 0.538 -0.214 -0.4 0.0436
-0.181 -0.12 -0.0682 -0.229 -0.188 -0.191 -0.044 -0.102
-0.164 -1.52 -0.221 0.00934 -0.125 -1.13 -0.535 0.508
0.0457 -0.644 -0.000831 -0.188 -0.508 -0.227 -0.146 -0.219
-0.123 -0.186 -1.64 1.12 6.11
"""
WEIGHTS = np.array(TABLE.split(), float)


def observations(events: Events) -> Iterator[tuple[Any, Any]]:
    steps: deque[complex] = deque([0j] * KEPT, maxlen=KEPT)
    last, usual, accuracy, missed = None, 0j, 10.0, 0
    for _, fix in events:
        if fix["lat"] is None:
            missed += 1
            steps.append(usual)
        else:
            last = last or fix
            east = (fix["lon"] - last["lon"]) * math.cos(math.radians(fix["lat"]))
            step = complex(east, fix["lat"] - last["lat"]) * METRES_PER_DEGREE
            accuracy += 0.2 * (fix["accuracy"] - accuracy)
            for _ in range(missed):
                steps.pop()
            step /= missed + 1
            if abs(step - usual) * (missed + 1) > 9 + 1.1 * accuracy:  # a reflection
                step = usual
            steps.extend([step] * (missed + 1))
            last, missed, usual = fix, 0, (usual + step) / 2
        # Places at ten-second intervals, newest first.
        places = np.cumsum(np.array(steps)[::-1]).reshape(-1, 2).mean(axis=1)
        distances = np.abs(places[SPANS[:, 0]] - places[SPANS[:, 1]])
        scaled = np.log1p((distances / accuracy) ** 2)
        yield fix, np.r_[np.minimum(distances, 40) / 10, scaled, math.log(accuracy), missed > 0]


def agent(events: Events) -> Iterator[tuple[str, Any]]:
    since, armed = PAUSE, True
    for _, values in observations(events):
        odds = values @ WEIGHTS[:-1] + WEIGHTS[-1]
        since += 1
        armed = armed or odds < LEFT
        if armed and since >= PAUSE and odds > ODDS:
            since, armed = 0, False
            yield "stops", {}
