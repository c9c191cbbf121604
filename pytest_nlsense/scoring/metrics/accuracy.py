"""The `accuracy` metric: answers are looked up by key, and only the first for a key counts."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import Any

from pytest_nlsense.scoring.field_comparison import Comparer, FieldRule, streams_to_score
from pytest_nlsense.scoring.metric import Metric
from pytest_nlsense.tasks.task import Output, Streams

_STEPS_PER_CANDIDATE = 1000


class AccuracyMetric(Metric):
    name = "accuracy"

    def score(self, expected: Streams, actual: Streams, outputs: Sequence[Output]) -> float:
        correct, total = count_correct(expected, actual, outputs)
        return correct / total if total else 1.0


def count_correct(expected: Streams, actual: Streams, outputs: Sequence[Output]) -> tuple[int, int]:
    """Return the number of correctly answered items and of expected items, over all outputs."""
    marks = mark_answers(expected, actual, outputs)
    return sum(marks), len(marks)


def mark_answers(expected: Streams, actual: Streams, outputs: Sequence[Output]) -> list[bool]:
    """Return whether each expected item was answered correctly, in order."""
    marks: list[bool] = []
    for output, wanted, got in streams_to_score(expected, actual, outputs):
        comparer = Comparer(output)
        answers = {i: got[j] for i, j in pair_by_key(comparer, wanted, got)}
        marks += (i in answers and comparer.matches(x, answers[i]) for i, x in enumerate(wanted))
    return marks


def pair_by_key(
    comparer: Comparer, expected: list[Any], actual: list[Any]
) -> Iterator[tuple[int, int]]:
    """Pair each expected index with the first actual one of the same key, or else by position."""
    keys = [rule for rule in comparer.declared if rule.key]
    if not keys:
        yield from enumerate(range(min(len(expected), len(actual))))
        return
    ranged = [rule for rule in keys if rule.ranged]
    wanted = [_split_key(comparer, keys, item) for item in expected]
    groups: dict[Hashable, list[tuple[list[float], int]]] = {exact: [] for exact, _ in wanted}
    for j, item in enumerate(actual):
        exact, numbers = _split_key(comparer, keys, item)
        if exact in groups:
            groups[exact].append((numbers, j))
    for group in groups.values():
        group[:] = [next(same) for _, same in groupby(sorted(group), key=lambda entry: entry[0])]

    for i, (exact, numbers) in enumerate(wanted):
        bounds = [rule.bounds(number) for rule, number in zip(ranged, numbers, strict=True)]
        group = groups[exact]
        start = bisect_left(group, ([low for low, _ in bounds], -1))
        stop = bisect_right(group, ([high for _, high in bounds], math.inf))
        comparer.budget.spend((stop - start) * _STEPS_PER_CANDIDATE)
        within = [
            j
            for found, j in group[start:stop]
            if all(low <= x <= high for x, (low, high) in zip(found, bounds, strict=True))
        ]
        if within:
            yield i, min(within)


def _split_key(
    comparer: Comparer, keys: list[FieldRule], item: Any
) -> tuple[Hashable, list[float]]:
    """Split an item's key into a part that must be equal and numbers that have a tolerance."""
    exact: list[Hashable] = []
    numbers = []
    for rule in keys:
        value = comparer.value(rule, item)
        number = comparer.parse(rule, value) if rule.ranged else None
        exact.append(comparer.equality_key(rule, value) if number is None else None)
        if rule.ranged:
            numbers.append(float(number or 0))
    return tuple(exact), numbers
