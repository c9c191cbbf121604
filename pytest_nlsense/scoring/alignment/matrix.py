"""Compute the similarity of every expected item to every actual one, in blocks of rows."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from pytest_nlsense.scoring.alignment.exhaustive import Floats
from pytest_nlsense.scoring.budget import WorkBudget
from pytest_nlsense.scoring.field_comparison import Comparer, FieldRule
from pytest_nlsense.scoring.timing import Timing

_STEPS_PER_VALUE = 1000  # for one field of one actual item
_NO_RANGE = (np.nan, np.nan)


class IndelRatios:
    """The Indel ratio of each expected text to each actual one. None scores 0."""

    def __init__(
        self, expected: Sequence[str | None], actual: Sequence[str | None], budget: WorkBudget
    ) -> None:
        self._choices, self._inverse = deduplicate(actual)
        self._queries = [text or "" for text in expected]
        self._absent_rows = np.array([text is None for text in expected])
        self._absent_columns = np.flatnonzero([text is None for text in actual])
        words = sum(len(text) // 64 + 1 for text in self._queries)
        budget.spend(words * sum(map(len, self._choices)))

    def rows(self, start: int, stop: int) -> Floats:
        from rapidfuzz.distance import Indel
        from rapidfuzz.process import cdist

        queries, inverse = deduplicate(self._queries[start:stop])
        ratios: Floats = cdist(
            queries, self._choices, scorer=Indel.normalized_similarity, dtype=np.float64
        )
        if len(self._choices) < len(self._inverse):
            ratios = ratios.take(self._inverse, axis=1)
        if len(queries) < len(inverse):
            ratios = ratios[inverse]
        ratios[self._absent_rows[start:stop]] = 0
        ratios[:, self._absent_columns] = 0
        return ratios


def deduplicate(texts: Sequence[str | None]) -> tuple[list[str], Any]:
    """Return the unique texts, and each text's index among them. None counts as empty."""
    seen: dict[str, int] = {}
    inverse = [seen.setdefault(text or "", len(seen)) for text in texts]
    return list(seen), np.array(inverse, np.intp)


class _FieldMatrix:
    """One field's similarities: the expected items that have it, against all actual items."""

    def __init__(
        self, comparer: Comparer, rule: FieldRule, wanted: list[Any], got: list[Any]
    ) -> None:
        self._texts = self._ranges = self._codes = self._integers = None
        # The values that are compared by equality.
        exact_wanted, exact_got = list(range(len(wanted))), list(range(len(got)))
        if rule.partial_credit or rule.ranged:
            left = [comparer.parse(rule, value) for value in wanted]
            right = [comparer.parse(rule, value) for value in got]
            exact_wanted = [i for i, parsed in enumerate(left) if parsed is None]
            exact_got = [j for j, parsed in enumerate(right) if parsed is None]
            if rule.partial_credit:
                self._texts = IndelRatios(left, right, comparer.budget)
            else:
                bounds = [_NO_RANGE if x is None else rule.bounds(x) for x in left]
                self._ranges = np.array(bounds), np.array(right, np.float64)  # None becomes NaN
                if any(map(rule.is_long_integer, left)):
                    self._integers = _long_integer_codes(rule, left, right)
        if exact_wanted and exact_got:
            # Only expected values are stored: an agent could pick ones whose hashes collide.
            codes: dict[Hashable, int] = {}
            self._codes = np.full((len(wanted), 1), -1, np.int32), np.full(len(got), -2, np.int32)
            self._codes[0][exact_wanted, 0] = [
                codes.setdefault(comparer.equality_key(rule, wanted[i]), len(codes))
                for i in exact_wanted
            ]
            self._codes[1][exact_got] = [
                codes.get(comparer.equality_key(rule, got[j]), -2) for j in exact_got
            ]

    def rows(self, start: int, stop: int) -> Any:
        """Return similarities: floats for a field with partial credit, and bools otherwise."""
        found: Any = None
        if self._texts:
            found = self._texts.rows(start, stop)
        elif self._ranges:
            bounds, numbers = self._ranges
            found = (bounds[start:stop, :1] <= numbers) & (numbers <= bounds[start:stop, 1:])
            if self._integers:
                left, right = self._integers[0][start:stop, None], self._integers[1]
                found &= (left == right) | (left == 0) | (right == 0)
        if self._codes:
            equal = self._codes[0][start:stop] == self._codes[1]
            found = equal if found is None else found + equal
        return found


def _long_integer_codes(rule: FieldRule, left: list[Any], right: list[Any]) -> tuple[Any, Any]:
    """Number the integers that floats cannot tell apart. Any other value gets 0."""
    codes = {value: code for code, value in enumerate(left, 1) if rule.is_long_integer(value)}
    wanted, got = (
        np.array([codes.get(value, -1) if rule.is_long_integer(value) else 0 for value in side])
        for side in (left, right)
    )
    return wanted, got


class SimilarityMatrix:
    """A vectorized equivalent of `Comparer.similarity`, with 0 for a pair that is not on time."""

    def __init__(
        self,
        comparer: Comparer,
        expected: list[Any],
        actual: list[Any],
        timing: Timing | None = None,
    ) -> None:
        self._times = None
        if timing is not None:
            self._times = np.array([timing.opens, timing.closes]).T, np.array(timing.emitted)
        row_indexes: dict[FieldRule, list[int]] = defaultdict(list)
        sizes = []
        for i, item in enumerate(expected):
            rules = comparer.rules(item)
            sizes.append(len(rules))
            for rule in rules:
                row_indexes[rule].append(i)
        comparer.budget.spend(len(row_indexes) * len(actual) * _STEPS_PER_VALUE)
        self._sizes = np.array(sizes, np.float64)[:, None]
        self._width = len(actual)
        self._columns = []
        for rule in row_indexes:
            wanted = [comparer.value(rule, expected[i]) for i in row_indexes[rule]]
            got = [comparer.value(rule, item) for item in actual]
            column = _FieldMatrix(comparer, rule, wanted, got)
            self._columns.append((rule.key, np.array(row_indexes[rule]), column))

    def rows(self, start: int, stop: int) -> Floats:
        totals = np.zeros((stop - start, self._width))
        keys = []
        for key, row_indexes, column in self._columns:
            low, high = row_indexes.searchsorted((start, stop)).tolist()
            if low == high:
                continue
            where = slice(None) if high - low == stop - start else row_indexes[low:high] - start
            found = column.rows(low, high)
            totals[where] += found
            if key:
                keys.append((where, found))
        for where, right in keys:
            totals[where] *= right
        if self._times:
            windows, emitted = self._times
            totals *= (windows[start:stop, :1] <= emitted) & (emitted <= windows[start:stop, 1:])
        totals /= self._sizes[start:stop]
        return totals
