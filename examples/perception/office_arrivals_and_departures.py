# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report when the lamps are switched: a step in the light, to or from the level of a lit room."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

LIT = 340  # lux
STEP = 150  # lux within the last few minutes; daylight changes more slowly
GLARE = 900  # lux; more than this is a sunbeam on the sensor
MINUTES = 4
CONFIRM = 3  # readings that must agree


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    recent: deque[float] = deque(maxlen=MINUTES + CONFIRM)
    occupied = None
    for _, reading in events:
        if reading["light"] > GLARE:
            continue
        recent.append(reading["light"])
        if occupied is None:
            occupied = recent[0] > LIT
        latest = list(recent)[-CONFIRM:]
        darkened, lit = max(latest) < LIT, min(latest) > max(LIT, min(recent) + STEP)
        if darkened if occupied else lit:
            occupied = not occupied
            yield "changes", {"occupied": occupied}
