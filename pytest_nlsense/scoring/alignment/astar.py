"""Find the best ordered matching of two similar streams, in close to linear time.

This is A* over the alignment grid, like Myers' diff but with fractional costs. An unmatched item
costs 1 and a pair 2 * (1 - similarity), so the cheapest path has the greatest total similarity.
Two facts keep it exact. Taking a pair of similarity 1 is never worse than skipping it. And the
rest of a path never costs more from further down the same diagonal, so a point that is behind one
already reached, at no less cost, can be dropped. Both hold for any similarities from 0 to 1, so
they also hold when a pair that is not on time has 0.
"""

from heapq import heappop, heappush
from itertools import count
from typing import Any

from pytest_nlsense.scoring.alignment.matching import Matching, MatchRun
from pytest_nlsense.scoring.field_comparison import Comparer
from pytest_nlsense.scoring.timing import Timing

_MATCHES_PER_POINT = 10  # checking this many matching items costs as much as visiting a point

# The runs so far, last first, as a linked list that paths share.
_Path = tuple[MatchRun, "_Path"] | None


def search(
    comparer: Comparer,
    expected: list[Any],
    actual: list[Any],
    points: int,
    timing: Timing | None = None,
) -> Matching | None:
    """Return the best matching, or None if that takes visiting more than about `points` points."""
    n, m = len(expected), len(actual)
    work_left = points * _MATCHES_PER_POINT + 2 * min(n, m)
    furthest: dict[int, int] = {}  # the greatest expected index reached on each diagonal
    queue: list[tuple[float, int, int, int, float, _Path]] = []
    order = count()

    def push(i: int, j: int, total: float, path: _Path) -> None:
        if i > furthest.get(j - i, -1):
            min_cost = i + j - 2 * total + abs((n - i) - (m - j))
            heappush(queue, (min_cost, -i, next(order), j, total, path))

    push(0, 0, 0.0, None)
    while work_left > 0:
        _, i, _, j, total, path = heappop(queue)
        i = -i
        if i <= furthest.get(j - i, -1):
            continue
        ahead = zip(range(i, n), range(j, m), strict=False)
        if length := comparer.matching_run(expected, actual, ahead, timing):
            path = ((i, j, length), path)
            i, j, total = i + length, j + length, total + length
        if i == n or j == m:  # the rest is unmatched, which the heuristic already assumed
            return Matching(total, _path_runs(path))
        furthest[j - i] = i
        work_left -= length + _MATCHES_PER_POINT
        on_time = timing is None or timing.fits(i, j)
        if on_time and (similarity := comparer.similarity(expected[i], actual[j])):
            push(i + 1, j + 1, total + similarity, ((i, j, 1), path))
        push(i + 1, j, total, path)
        push(i, j + 1, total, path)
    return None


def _path_runs(path: _Path) -> tuple[MatchRun, ...]:
    runs = []
    while path:
        run, path = path
        runs.append(run)
    return tuple(reversed(runs))
