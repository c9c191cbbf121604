"""Find the items that have a possible partner, so that the others need not be aligned.

A pair scores only if its keys match and it is on time. If the keys are unique, that rules out
every late item, and an output that is all late leaves nothing to align.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import accumulate
from typing import Any

from pytest_nlsense.scoring.field_comparison import Comparer, FieldRule
from pytest_nlsense.scoring.timing import Timing

Indexes = list[int]


def possible_partners(
    comparer: Comparer, expected: list[Any], actual: list[Any], timing: Timing
) -> tuple[Indexes, Indexes]:
    """Return the expected and the actual indexes that may be in a pair that scores, in order."""
    left: Indexes = []
    right: Indexes = []
    for group in _group_by_keys(comparer, expected, actual):
        wanted, got = _on_time(timing, *group)
        left += wanted
        right += got
    return sorted(left), sorted(right)


def _group_by_keys(
    comparer: Comparer, expected: list[Any], actual: list[Any]
) -> list[tuple[Indexes, Indexes]]:
    """Split the items into groups, such that items whose keys match are in the same one."""
    keys = [rule for rule in comparer.declared if rule.key]
    # A bare expected item is compared as a whole, whatever fields are declared.
    if not keys or any(comparer.rules(item) is not comparer.declared for item in expected):
        return [(list(range(len(expected))), list(range(len(actual))))]
    wanted, got = zip(*(_codes(comparer, rule, expected, actual) for rule in keys), strict=True)
    groups: dict[Hashable, tuple[Indexes, Indexes]] = defaultdict(lambda: ([], []))
    for i, code in enumerate(zip(*wanted, strict=True)):
        groups[code][0].append(i)
    for j, code in enumerate(zip(*got, strict=True)):
        if code in groups:
            groups[code][1].append(j)
    return [group for group in groups.values() if group[1]]


def _codes(
    comparer: Comparer, rule: FieldRule, expected: list[Any], actual: list[Any]
) -> tuple[Sequence[Hashable], Sequence[Hashable]]:
    """Return a code for each item's key. Keys that match have equal codes."""
    wanted, got = (
        [comparer.equality_key(rule, comparer.value(rule, item)) for item in side]
        for side in (expected, actual)
    )
    if not rule.ranged:
        return wanted, got
    lows: list[float] = []
    highs: list[float] = []
    for low, high in sorted(rule.bounds(key) for key in wanted if isinstance(key, int | float)):
        if highs and low <= highs[-1]:  # ranges that overlap share a code
            highs[-1] = max(highs[-1], high)
        else:
            lows.append(low)
            highs.append(high)

    def code(key: Hashable) -> Hashable:
        if not isinstance(key, int | float):
            return key
        at = bisect_right(lows, float(key)) - 1
        return at if at >= 0 and float(key) <= highs[at] else None

    return list(map(code, wanted)), list(map(code, got))


def _on_time(timing: Timing, expected: Indexes, actual: Indexes) -> tuple[Indexes, Indexes]:
    """Return the expected items whose window holds an emission, and the actual items in one."""
    order = sorted(actual, key=timing.emitted.__getitem__)
    times = [timing.emitted[j] for j in order]
    left, changes = [], [0] * (len(times) + 1)  # in the number of open windows
    for i in expected:
        low, high = bisect_left(times, timing.opens[i]), bisect_right(times, timing.closes[i])
        if low < high:
            left.append(i)
            changes[low] += 1
            changes[high] -= 1
    return left, [j for j, is_open in zip(order, accumulate(changes), strict=False) if is_open]
