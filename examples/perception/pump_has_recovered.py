# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Give the all-clear once the flow has risen, or the vibration has fallen, and has levelled off."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any

SETTLED = 40  # readings before any answer
RISE = 0.6  # litres a minute above the faulty level
SPAN = 12  # readings in a mean of the flow
LEVEL = 0.25  # the flow has levelled off if one mean exceeds the one before by less than this
FULL_FLOW = 100  # above this the flow wanders, and a fault is an imbalance or added water
SHAKING, CALM = 0.33, 0.28  # vibration with and without an imbalance, in g
FALL = 3.0  # litres a minute below the peak, once added water is drained


def has_recovered(flow: list[float], vibration: list[float]) -> bool:
    if max(vibration) > SHAKING:
        return fmean(vibration[-5:]) < CALM
    now, before = fmean(flow[-SPAN:]), fmean(flow[-2 * SPAN : -SPAN])
    if now > FULL_FLOW:
        return now < max(flow) - FALL and before - now < LEVEL
    return now > fmean(flow[-150 : -2 * SPAN]) + RISE and now - before < LEVEL


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    flow, vibration = [], []
    cleared = False
    for _, reading in events:
        flow.append(reading["flow"])
        vibration.append(reading["vibration_1"])
        if not cleared and len(flow) > SETTLED and has_recovered(flow, vibration):
            cleared = True
            yield "all_clear", {}
