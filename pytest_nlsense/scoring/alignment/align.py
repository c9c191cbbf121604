"""Align two streams, using the cheapest algorithm that finds the exact best matching."""

import threading
from collections.abc import Hashable
from typing import Any

from cachetools import LRUCache, cached

from pytest_nlsense.scoring.alignment.astar import search
from pytest_nlsense.scoring.alignment.matching import Matching
from pytest_nlsense.scoring.alignment.partners import possible_partners
from pytest_nlsense.scoring.alignment.unordered import match_all
from pytest_nlsense.scoring.budget import MAX_PAIRS, MAX_UNORDERED_PAIRS
from pytest_nlsense.scoring.field_comparison import Comparer
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.scoring.values import exact_key
from pytest_nlsense.tasks.task import Output

# A* gives up once it has cost about a tenth of what the exhaustive algorithm would.
_PAIRS_PER_POINT = 8000
_MIN_POINTS = 120
_MAX_POINTS = 200_000


def align(
    output: Output, expected: list[Any], actual: list[Any], timing: Timing | None = None
) -> Matching:
    """Return a matching with the greatest total similarity. May raise TooLargeToScore.

    With `timing`, a pair that is not on time has a similarity of 0.
    """
    if timing is None:
        return _align(output, expected, actual, None)
    if timing.best is None:
        timing.best = _align(output, expected, actual, timing)
    return timing.best


def _align(
    output: Output, expected: list[Any], actual: list[Any], timing: Timing | None
) -> Matching:
    comparer = Comparer(output)
    n, m = len(expected), len(actual)
    head = comparer.matching_run(expected, actual, enumerate(range(min(n, m))), timing)
    if head == min(n, m):
        return Matching(head, ((0, 0, head),) if head else ())
    if timing is not None:
        left, right = possible_partners(comparer, expected, actual, timing)
        if (len(left), len(right)) != (n, m):
            wanted, got = [expected[i] for i in left], [actual[j] for j in right]
            part = _align(output, wanted, got, timing.select(left, right))
            return Matching(part.total, tuple([(left[i], right[j], 1) for i, j in part.pairs()]))
    if not output.ordered:
        matching = match_all(comparer, expected, actual, timing)
        return matching or _fall_back(comparer, output, expected, actual, timing)

    backwards = zip(range(n - 1, head - 1, -1), range(m - 1, head - 1, -1), strict=False)
    tail = comparer.matching_run(expected, actual, backwards, timing)
    timing = timing and timing.select(range(head, n - tail), range(head, m - tail))
    expected, actual = expected[head : n - tail], actual[head : m - tail]
    points = min(_MIN_POINTS + len(expected) * len(actual) // _PAIRS_PER_POINT, _MAX_POINTS)
    middle = search(comparer, expected, actual, points, timing)
    middle = middle or _fall_back(comparer, output, expected, actual, timing)
    shifted = [(i + head, j + head, length) for i, j, length in middle.runs]
    runs = [(0, 0, head), *shifted, (n - tail, m - tail, tail)]
    return Matching(head + middle.total + tail, tuple([run for run in runs if run[2]]))


def _fall_back(
    comparer: Comparer,
    output: Output,
    expected: list[Any],
    actual: list[Any],
    timing: Timing | None,
) -> Matching:
    n, m = len(expected), len(actual)
    comparer.budget.check_pairs(n, m, MAX_PAIRS if output.ordered else MAX_UNORDERED_PAIRS)
    return solve_exhaustively(comparer, output.ordered, expected, actual, timing)


def _content_key(
    comparer: Comparer, ordered: bool, expected: list[Any], actual: list[Any], timing: Timing | None
) -> Hashable:
    import hashlib

    content = exact_key(
        [expected, actual, timing and (timing.opens, timing.closes, timing.emitted)]
    )
    digest = hashlib.sha256(content).digest() if isinstance(content, bytes) else content
    return comparer.declared, comparer.compares_nothing, ordered, digest


# A failing case is scored and then diffed, and a metric cannot hand its matching to the diff.
# The key is the content, because the lists may be modified between the two calls.
@cached(LRUCache(maxsize=8), key=_content_key, lock=threading.Lock())
def solve_exhaustively(
    comparer: Comparer,
    ordered: bool,
    expected: list[Any],
    actual: list[Any],
    timing: Timing | None = None,
) -> Matching:
    """Find the best matching by comparing every pair of items."""
    from pytest_nlsense.scoring.alignment.exhaustive import best_ordered, best_unordered
    from pytest_nlsense.scoring.alignment.matrix import SimilarityMatrix

    solve = best_ordered if ordered else best_unordered
    return solve(
        SimilarityMatrix(comparer, expected, actual, timing).rows, len(expected), len(actual)
    )
