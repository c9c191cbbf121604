"""The best ordered matching of two streams that are nearly alike, in nearly linear time.

This is A* over the alignment grid, after Myers' diff but with fractional costs. An unmatched item
costs 1 and a pair 2 * (1 - similarity), so the cheapest path has the greatest total similarity.
Two facts keep it exact. Taking a pair of similarity 1 is never worse than passing it by. And the
rest of a path never costs more from further down the same diagonal, so a point that is behind one
already reached, at no less cost, can be dropped.
"""

from heapq import heappop, heappush
from itertools import count
from typing import Any

from pytest_nlsense.scoring.alignment.matching import Matching, Run
from pytest_nlsense.scoring.field_comparison import Comparer

_MATCHES_PER_POINT = 10  # checking this many right items costs as much as visiting a point

# The runs so far, last first, as a linked list that paths share.
_Trail = tuple[Run, "_Trail"] | None


def search(
    comparer: Comparer, expected: list[Any], actual: list[Any], points: int
) -> Matching | None:
    """The best matching, or None if finding it takes more than about `points` visits."""
    n, m = len(expected), len(actual)
    effort = points * _MATCHES_PER_POINT + 2 * min(n, m)
    furthest: dict[int, int] = {}  # the greatest expected index reached on each diagonal
    queue: list[tuple[float, int, int, int, float, _Trail]] = []
    order = count()

    def offer(i: int, j: int, total: float, trail: _Trail) -> None:
        if i > furthest.get(j - i, -1):
            least_cost = i + j - 2 * total + abs((n - i) - (m - j))
            heappush(queue, (least_cost, -i, next(order), j, total, trail))

    offer(0, 0, 0.0, None)
    while effort > 0:
        _, i, _, j, total, trail = heappop(queue)
        i = -i
        if i <= furthest.get(j - i, -1):
            continue
        ahead = zip(range(i, n), range(j, m), strict=False)
        if length := comparer.matching_run(expected, actual, ahead):
            trail = ((i, j, length), trail)
            i, j, total = i + length, j + length, total + length
        if i == n or j == m:  # all that is left is unmatched, as the estimate had it
            return Matching(total, _unwind(trail))
        furthest[j - i] = i
        effort -= length + _MATCHES_PER_POINT
        if similarity := comparer.similarity(expected[i], actual[j]):
            offer(i + 1, j + 1, total + similarity, ((i, j, 1), trail))
        offer(i + 1, j, total, trail)
        offer(i, j + 1, total, trail)
    return None


def _unwind(trail: _Trail) -> tuple[Run, ...]:
    runs = []
    while trail:
        run, trail = trail
        runs.append(run)
    return tuple(reversed(runs))
