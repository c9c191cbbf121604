# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Tell the place from the phone's tilt, and from how even and how smooth the steps feel there.

There is one practice walk for each place, too few to fit a model. The limits lie between them.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

STEP_LAGS = range(45, 70)  # samples
EVEN = 0.45  # the likeness of one step to the next; a pocket feels one leg more than the other
FACE_UP, UPRIGHT = 0.65, 0.7  # shares of gravity through the screen, and along the phone
TILTED = 0.18  # the share through the screen in a back pocket, which slopes
RATTLE = 0.7  # sideways jolts over vertical ones; a pouch bounces on the chest, a strap holds


def describe(samples: Any) -> list[float]:
    gravity = samples.mean(axis=0)
    up = gravity / np.linalg.norm(gravity)
    vertical = (samples - gravity) @ up
    sideways = samples - gravity - np.outer(vertical, up)
    evenness = max(np.corrcoef(vertical[lag:], vertical[:-lag])[0, 1] for lag in STEP_LAGS)
    rattle = np.diff(sideways, axis=0).std() / np.diff(vertical).std()
    return [abs(up[1]), abs(up[2]), evenness, rattle]


def place(along: float, through: float, evenness: float, rattle: float) -> str:
    if evenness < EVEN:
        return "backpocket" if through > TILTED else "frontpocket"
    if through > FACE_UP:
        return "hand"
    if along < UPRIGHT:
        return "bag"
    return "neckpouch" if rattle > RATTLE else "armband"


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    seen = []
    for _, packet in events:
        seen.append(describe(np.array([packet[axis] for axis in "xyz"]).T))
        yield "places", {"at": packet["at"], "position": place(*np.median(seen, axis=0))}
