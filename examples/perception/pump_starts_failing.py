# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Alarm once, when the flow or the vibration leaves the level that it has held."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any

SETTLED = 60  # readings before any alarm
HISTORY = 120  # readings that give the normal level
SHAKING = 1.2  # times the normal vibration
# For a mean of so many readings, the drop in flow that is a fault, in litres a minute.
DROPS = {4: 1.1, 12: 0.6}
FULL_FLOW = 100  # above this the flow wanders, and a fault shows in the vibration
DAMPED = 0.975  # times the normal vibration, once water is added


def is_failing(flow: list[float], vibration: list[float]) -> bool:
    normal = fmean(vibration[-HISTORY:-20])
    if fmean(vibration[-3:]) > SHAKING * normal:
        return True
    if flow[-1] > FULL_FLOW:
        return fmean(vibration[-10:]) < DAMPED * normal and fmean(flow[-10:]) > fmean(flow[:-20])
    level = fmean(flow[-HISTORY:-20])
    return any(level - fmean(flow[-size:]) > drop for size, drop in DROPS.items())


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    flow, vibration = [], []
    alarmed = False
    for _, reading in events:
        flow.append(reading["flow"])
        vibration.append(reading["vibration_1"])
        if not alarmed and len(flow) > SETTLED and is_failing(flow, vibration):
            alarmed = True
            yield "alarms", {}
