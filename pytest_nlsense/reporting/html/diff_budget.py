"""Limit how many cases get a diff table, because aligning is the slow part of the report.

The other cases show the text diff in their message, and their events are plotted as unaligned.
"""

from collections import Counter
from collections.abc import Sequence

from pytest_nlsense.result import CaseResult

MAX_TABLES = 1500
# The budget of items to align. It is refilled case by case, so that the last tasks get a share.
_INITIAL_ITEMS = 20_000
_REFILL_ITEMS = 60_000
_WORST_FIRST = ("error", "limit", "mismatch", "passed")


class DiffBudget:
    """Decides which cases get a diff table. Call `allows` on the cases in report order."""

    def __init__(self, cases: Sequence[CaseResult]) -> None:
        imperfect = [case for case in cases if case.status in _WORST_FIRST and case.score != 1]
        imperfect.sort(key=lambda case: (_WORST_FIRST.index(case.status), case.score or 0.0))
        # Choose every grid cell's worst case, which a click opens, before any cell's second.
        seen: Counter[tuple[str, str]] = Counter()
        rank_in_cell = {}
        for case in imperfect:
            seen[case.task, case.candidate] += 1
            rank_in_cell[case.id] = seen[case.task, case.candidate]
        self._chosen = set(sorted(rank_in_cell, key=rank_in_cell.__getitem__)[:MAX_TABLES])
        self._items_left = float(_INITIAL_ITEMS)

    def allows(self, case: CaseResult) -> bool:
        if case.score == 1:
            return True  # correct output aligns in linear time
        if case.id not in self._chosen:
            return False
        self._items_left += _REFILL_ITEMS / len(self._chosen)
        cost = sum(map(len, (*case.expected.values(), *case.outputs.values())))
        if cost > self._items_left:
            return False
        self._items_left -= cost
        return True
