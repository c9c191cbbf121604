"""Apply an input's `faults` to its sampled items.

As in sampling, every choice comes from SHAKE-128, since `random` may change between Pythons.
"""

import hashlib
import math
import struct
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from pytest_nlsense.data.items import InputItems, take
from pytest_nlsense.data.table import ABSENT, get_path
from pytest_nlsense.tasks.task import Faults, Hit, Input


class FaultyInput(NamedTuple):
    items: InputItems  # in the order of their arrival
    times: list[float]
    hits: list[Hit]  # their `index` is into `items`


def apply_faults(
    spec: Input, stream: InputItems, rows: Sequence[int], times: list[float], seed: int
) -> FaultyInput:
    """Return what arrives of `rows`, which would arrive at `times` if there were no faults."""
    faults = spec.faults or Faults()

    def draw(purpose: str, number: int) -> Sequence[int]:
        data = hashlib.shake_128(f"{seed} {purpose} {spec.name!a}".encode()).digest(8 * number)
        return struct.unpack(f">{number}Q", data)

    def choose(kind: str, share: float, among: list[int]) -> set[int]:
        if not share:
            return set()
        size = math.ceil(Fraction(str(share)) * len(among))  # as floats, 0.07 * 100 is above 7
        return set(sorted(among, key=draw(kind, len(times)).__getitem__)[:size])

    hits = []
    lost: set[int] = set()
    starts = draw("outage", min(faults.outages, len(times)))
    for outage in _outages(times, faults.outage_seconds, starts):
        if number := len(set(outage) - lost):
            hits.append(Hit(spec.name, "outage", times[outage[0]], faults.outage_seconds, number))
        lost.update(outage)
    left = [place for place in range(len(times)) if place not in lost]
    dropped = choose("drop", faults.drop, left)
    hits += [Hit(spec.name, "drop", times[place]) for place in sorted(dropped)]
    left = [place for place in left if place not in dropped]

    blanked = choose("blank", faults.blank, left)
    repeated = choose("duplicate", faults.duplicate, left)
    delayed = sorted(choose("delay", faults.delay, left))
    steps = max(int(faults.delay_up_to * 1000), 1)  # whole milliseconds
    delays = {
        place: min((1 + number % steps) / 1000, faults.delay_up_to)
        for place, number in zip(delayed, draw("up_to", len(delayed)), strict=True)
    }
    arrivals = [time + delays.get(place, 0.0) for place, time in enumerate(times)]
    order = sorted([*left, *repeated], key=lambda place: (arrivals[place], place))
    items = stream.subset([rows[place] for place in order])
    for index, place in enumerate(order):
        time = arrivals[place]
        if place in blanked:
            _blank(spec, items, index)
        if index and order[index - 1] == place:
            hits.append(Hit(spec.name, "duplicate", time, index=index))
            continue
        if place in blanked:
            hits.append(Hit(spec.name, "blank", time, index=index))
        if place in delays:
            hits.append(Hit(spec.name, "delay", time, delays[place], index=index))
    return FaultyInput(items, take(arrivals, order), hits)


def _outages(times: list[float], seconds: float, draws: Sequence[int]) -> list[range]:
    """Start one outage in each equal part of the items, so that outages do not merge."""
    edges = [len(times) * part // (len(draws) or 1) for part in range(len(draws) + 1)]
    outages = []
    for (low, high), number in zip(pairwise(edges), draws, strict=True):
        # Where it fits, leave an item on each side, so that the agent sees a gap.
        fitting = range(low + 1, bisect_right(times, times[high - 1] - seconds, low, high))
        choices = fitting or range(min(low + 1, high - 1), min(low + 2, high))
        start = times[choices[number % len(choices)]]
        outages.append(range(bisect_left(times, start), bisect_left(times, start + seconds)))
    return outages


def _blank(spec: Input, items: InputItems, index: int) -> None:
    """Set an item's values to None, except for its own time and its hidden fields."""
    if spec.fields is None:
        items.columns[0][index] = _blank_raw(items.columns[0][index], spec.time_field)
        return
    for field, cells in zip(spec.fields, items.columns, strict=True):
        if not field.hidden and field.name != spec.time_field:
            cells[index] = None


def _blank_raw(item: Any, time_field: str | None) -> Any:
    """Blank an item that has no declared fields. Its own time may be nested, or not in it."""
    if not isinstance(item, dict):
        return None
    blank = dict.fromkeys(item)
    for key, value in item.items() if time_field else ():
        if get_path({key: value}, str(time_field)) is not ABSENT:
            inner = str(time_field).split(".", key.count(".") + 1)[-1]
            blank[key] = _blank_raw(value, inner) if isinstance(value, dict) else value
    return blank
