"""Counts of right, expected and actual items, which can be added up before they become a score."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple


class Counts(NamedTuple):
    right: float
    expected: int
    actual: int


# Counts by group, such as a stream, and by the label within that group.
Tally = dict[tuple[Hashable, Hashable], Counts]


def score_of(tallies: Iterable[Tally]) -> float:
    """Add up the tallies. Return the mean over groups of the mean F1 of their expected labels."""
    totals: dict[tuple[Hashable, Hashable], list[float]] = {}
    for tally in tallies:
        for key, (right, expected, actual) in tally.items():
            total = totals.setdefault(key, [0, 0, 0])
            total[0] += right
            total[1] += expected
            total[2] += actual
    groups: dict[Hashable, list[float]] = {}
    for (group, _), (all_right, all_expected, all_actual) in totals.items():
        if all_expected:
            groups.setdefault(group, []).append(2 * all_right / (all_expected + all_actual))
        elif all_actual:
            groups.setdefault(group, [])
    means = [sum(scores) / len(scores) if scores else 0.0 for scores in groups.values()]
    return sum(means) / len(means) if means else 1.0
