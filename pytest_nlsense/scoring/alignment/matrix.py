"""The similarity of every expected item to every actual one, a block of rows at a time."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from pytest_nlsense.scoring.alignment.exhaustive import Floats
from pytest_nlsense.scoring.budget import Budget
from pytest_nlsense.scoring.field_comparison import Comparer, Rule

STEPS_TO_READ = 1000  # for one field of one actual item
_NO_RANGE = (np.nan, np.nan)


class IndelRatios:
    """The Indel ratio of each expected text to each actual one. None is like nothing."""

    def __init__(
        self, expected: Sequence[str | None], actual: Sequence[str | None], budget: Budget
    ) -> None:
        self._choices, self._places = distinct(actual)
        self._queries = [text or "" for text in expected]
        self._absent_rows = np.array([text is None for text in expected])
        self._absent_columns = np.flatnonzero([text is None for text in actual])
        words = sum(len(text) // 64 + 1 for text in self._queries)
        budget.spend(words * sum(map(len, self._choices)))

    def rows(self, start: int, stop: int) -> Floats:
        from rapidfuzz.distance import Indel
        from rapidfuzz.process import cdist

        queries, places = distinct(self._queries[start:stop])
        ratios: Floats = cdist(
            queries, self._choices, scorer=Indel.normalized_similarity, dtype=np.float64
        )
        if len(self._choices) < len(self._places):
            ratios = ratios.take(self._places, axis=1)
        if len(queries) < len(places):
            ratios = ratios[places]
        ratios[self._absent_rows[start:stop]] = 0
        ratios[:, self._absent_columns] = 0
        return ratios


def distinct(texts: Sequence[str | None]) -> tuple[list[str], Any]:
    """The different texts, and each text's place among them. None counts as empty."""
    seen: dict[str, int] = {}
    places = [seen.setdefault(text or "", len(seen)) for text in texts]
    return list(seen), np.array(places, np.intp)


class _Column:
    """One field of the expected items that have it, against that field of all actual items."""

    def __init__(self, comparer: Comparer, rule: Rule, wanted: list[Any], got: list[Any]) -> None:
        self._texts = self._ranges = self._codes = None
        # The values that are compared by equality.
        exact_wanted, exact_got = list(range(len(wanted))), list(range(len(got)))
        if rule.graded or rule.ranged:
            left = [comparer.read(rule, value) for value in wanted]
            right = [comparer.read(rule, value) for value in got]
            exact_wanted = [i for i, read in enumerate(left) if read is None]
            exact_got = [j for j, read in enumerate(right) if read is None]
            if rule.graded:
                self._texts = IndelRatios(left, right, comparer.budget)
            else:
                bounds = [_NO_RANGE if x is None else rule.bounds(float(x)) for x in left]
                self._ranges = np.array(bounds), np.array(right, np.float64)  # None becomes NaN
        if exact_wanted and exact_got:
            # Only expected values are stored: an agent could pick ones whose hashes collide.
            codes: dict[Hashable, int] = {}
            self._codes = np.full((len(wanted), 1), -1, np.int32), np.full(len(got), -2, np.int32)
            self._codes[0][exact_wanted, 0] = [
                codes.setdefault(comparer.identity(rule, wanted[i]), len(codes))
                for i in exact_wanted
            ]
            self._codes[1][exact_got] = [
                codes.get(comparer.identity(rule, got[j]), -2) for j in exact_got
            ]

    def rows(self, start: int, stop: int) -> Any:
        """Similarities: floats for a graded field, and else bools."""
        found: Any = None
        if self._texts:
            found = self._texts.rows(start, stop)
        elif self._ranges:
            bounds, numbers = self._ranges
            found = (bounds[start:stop, :1] <= numbers) & (numbers <= bounds[start:stop, 1:])
        if self._codes:
            equal = self._codes[0][start:stop] == self._codes[1]
            found = equal if found is None else found + equal
        return found


class SimilarityMatrix:
    """Gives what `Comparer.similarity` does, for many pairs at once."""

    def __init__(self, comparer: Comparer, expected: list[Any], actual: list[Any]) -> None:
        holders: dict[Rule, list[int]] = defaultdict(list)
        sizes = []
        for i, item in enumerate(expected):
            rules = comparer.rules(item)
            sizes.append(len(rules))
            for rule in rules:
                holders[rule].append(i)
        comparer.budget.spend(len(holders) * len(actual) * STEPS_TO_READ)
        self._sizes = np.array(sizes, np.float64)[:, None]
        self._width = len(actual)
        self._columns = []
        for rule in holders:
            wanted = [comparer.value(rule, expected[i]) for i in holders[rule]]
            got = [comparer.value(rule, item) for item in actual]
            column = _Column(comparer, rule, wanted, got)
            self._columns.append((rule.key, np.array(holders[rule]), column))

    def rows(self, start: int, stop: int) -> Floats:
        totals = np.zeros((stop - start, self._width))
        keys = []
        for key, holders, column in self._columns:
            low, high = holders.searchsorted((start, stop)).tolist()
            if low == high:
                continue
            where = slice(None) if high - low == stop - start else holders[low:high] - start
            found = column.rows(low, high)
            totals[where] += found
            if key:
                keys.append((where, found))
        for where, right in keys:
            totals[where] *= right
        totals /= self._sizes[start:stop]
        return totals
