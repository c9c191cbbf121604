"""The `aligned` metric. Each stream is aligned by the cheapest method that is exact for it."""

from collections.abc import Hashable
from typing import Any

from pytest_nlsense.scoring.alignment.astar import search
from pytest_nlsense.scoring.alignment.matching import Matching
from pytest_nlsense.scoring.alignment.unordered import match_all
from pytest_nlsense.scoring.budget import MAX_PAIRS, MAX_UNORDERED_PAIRS
from pytest_nlsense.scoring.field_comparison import Comparer
from pytest_nlsense.scoring.values import spelling
from pytest_nlsense.tasks.task import Output

# The search gives up when it has cost about a tenth of what the whole grid would.
_PAIRS_PER_POINT = 8000
_FEWEST_POINTS = 120
_MOST_POINTS = 200_000

# A failing case is scored and then diffed. Keyed by content, since lists can change in between.
_recent: dict[Hashable, Matching] = {}
_REMEMBERED = 8


def align(output: Output, expected: list[Any], actual: list[Any]) -> Matching:
    """A matching of the greatest total similarity. Raises TooLargeToScore."""
    comparer = Comparer(output)
    n, m = len(expected), len(actual)
    head = comparer.matching_run(expected, actual, enumerate(range(min(n, m))))
    if head == min(n, m):
        return Matching(head, ((0, 0, head),) if head else ())
    if not output.ordered:
        return match_all(comparer, expected, actual) or _on_grid(comparer, output, expected, actual)

    backwards = zip(range(n - 1, head - 1, -1), range(m - 1, head - 1, -1), strict=False)
    tail = comparer.matching_run(expected, actual, backwards)
    expected, actual = expected[head : n - tail], actual[head : m - tail]
    points = min(_FEWEST_POINTS + len(expected) * len(actual) // _PAIRS_PER_POINT, _MOST_POINTS)
    middle = search(comparer, expected, actual, points)
    middle = middle or _on_grid(comparer, output, expected, actual)
    shifted = [(i + head, j + head, length) for i, j, length in middle.runs]
    runs = [(0, 0, head), *shifted, (n - tail, m - tail, tail)]
    return Matching(head + middle.total + tail, tuple([run for run in runs if run[2]]))


def _on_grid(
    comparer: Comparer, output: Output, expected: list[Any], actual: list[Any]
) -> Matching:
    n, m = len(expected), len(actual)
    comparer.budget.admit_pairs(n, m, MAX_PAIRS if output.ordered else MAX_UNORDERED_PAIRS)

    import hashlib

    from pytest_nlsense.scoring.alignment.exhaustive import best_ordered, best_unordered
    from pytest_nlsense.scoring.alignment.matrix import SimilarityMatrix

    content = spelling([expected, actual])
    digest = hashlib.sha256(content).digest() if isinstance(content, bytes) else content
    key = (comparer.declared, output.ordered, digest)
    if (matching := _recent.get(key)) is None:
        solve = best_ordered if output.ordered else best_unordered
        matching = _recent[key] = solve(SimilarityMatrix(comparer, expected, actual).rows, n, m)
        for stale in list(_recent)[:-_REMEMBERED]:
            _recent.pop(stale, None)
    return matching
