# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Pair each large step up in power with its step down, and name it by size, length and company."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

Events = Iterable[tuple[str, Any]]

LARGE = 600  # watts
MATCH = 0.08  # the share by which two steps of one appliance may differ
WAIT = 29  # readings from a step to its report
WASHER_WAIT = 12
MICROWAVE_VAR = 0.11  # reactive power, as a share of real power
DRYER_VAR = 0.02
FAN_VAR = 0  # the least that an oven, with its fan, adds
DRUM_VAR = 20  # the usual change between readings while the drum turns
BURSTS = 45  # readings off, within which a load of the same size is the same use
REPEAT = 0.07


@dataclass
class Pulse:
    start: int
    watts: float
    var: float
    repeats: bool
    end: int | None = None
    again: bool = False  # it came back on


def drum(var: list[float]) -> float:
    return float(np.median(np.abs(np.diff(var)))) if len(var) > 1 else 0.0


def name_of(pulse: Pulse) -> str | None:
    seconds = None if pulse.end is None else 10 * (pulse.end - pulse.start)
    share = pulse.var / pulse.watts
    if share > MICROWAVE_VAR:
        vacuum = (
            pulse.watts < 1020
            or share > 0.32
            or (
                share > 0.21
                and pulse.watts < 1400
                and (seconds is None or (pulse.again and seconds > 70))
            )
        )
        return None if vacuum or pulse.watts > 1750 else "microwave"
    if seconds is None:
        return "oven" if pulse.watts > 1850 and FAN_VAR < pulse.var < 55 else None
    if pulse.again or seconds < 35 or (share > DRYER_VAR and 1050 < pulse.watts < 2150):
        return None
    if pulse.watts > 1650:
        return "kettle" if 120_000 < pulse.watts * seconds < 620_000 else None
    return "toaster" if pulse.watts < 1550 and 80 <= seconds <= 230 else None


def step(watts: list[float]) -> tuple[int, int] | None:
    """Return the readings on either side of a step, which may be spread over two readings."""
    changes = np.diff(watts[-5:])
    if abs(changes[2]) < LARGE / 2:
        return None
    earlier, main, later = changes[1:] * np.sign(changes[2])
    if earlier >= main or later > main:
        return None
    at = len(watts) - 2
    return (at - 2, at) if earlier > later else (at - 1, at + (later > 0))


def agent(events: Events) -> Iterator[tuple[str, Any]]:
    watts: list[float] = []
    var: list[float] = []
    pulses: list[Pulse] = []
    washer_until = 0
    for now, (_, reading) in enumerate(events):
        watts.append(reading["watts"])
        var.append(reading["var"])
        if now >= 6 and (edge := step(watts)):
            before, after = edge
            size = watts[after] - watts[before]
            if size > LARGE:
                turning = drum(var[max(0, before - 8) : before + 1]) > DRUM_VAR
                usual = np.mean(var[before - 6 : before + 1]) if turning else var[before]
                same = [
                    p
                    for p in pulses
                    if p.end
                    and now - p.end < BURSTS
                    and abs(p.watts - size) < REPEAT * size + 40 * (1 + turning)
                ]
                for pulse in same:
                    pulse.again = pulse.again or now - (pulse.end or 0) < 10
                pulses.append(Pulse(before + 1, size, var[after] - usual, bool(same)))
            elif size < -LARGE:
                running = [p for p in pulses if p.end is None]
                best = min(running, key=lambda p: abs(p.watts + size), default=None)
                if best and abs(best.watts + size) < MATCH * best.watts + 120:
                    best.end = before + 1
        pulses = [p for p in pulses if now - (p.end or p.start + 80) < BURSTS]
        for pulse in pulses:
            if now - pulse.start == WASHER_WAIT and 1650 < pulse.watts < 2500 and not pulse.end:
                earlier = drum(var[max(0, pulse.start - 26) : max(0, pulse.start - 11)])
                if drum(var[pulse.start - 4 :]) > DRUM_VAR > earlier and now > washer_until:
                    pulse.repeats, washer_until = True, now + 280
                    yield "starts", {"appliance": "washer"}
            if now - pulse.start == WAIT and not pulse.repeats and (name := name_of(pulse)):
                yield "starts", {"appliance": name}
