"""Which cases get their diff as a table, since aligning again is the slow part of the page.

The others keep the diff in their message, and their events are plotted with no verdict.
"""

from collections import Counter
from collections.abc import Sequence

from pytest_nlsense.result import CaseResult

MOST_TABLES = 1500
# Items to align. The second lot is released case by case, so that the last tasks get their share.
_FIRST_ITEMS = 20_000
_LATER_ITEMS = 60_000
_WORST_FIRST = ("error", "limit", "mismatch", "passed")


class Allowance:
    """Ask it about the cases in their order."""

    def __init__(self, cases: Sequence[CaseResult]) -> None:
        flawed = [case for case in cases if case.status in _WORST_FIRST and case.score != 1]
        flawed.sort(key=lambda case: (_WORST_FIRST.index(case.status), case.score or 0.0))
        # The case that each cell of the grid opens comes before any cell's second.
        seen: Counter[tuple[str, str]] = Counter()
        turns = {}
        for case in flawed:
            seen[case.task, case.candidate] += 1
            turns[case.id] = seen[case.task, case.candidate]
        self._chosen = set(sorted(turns, key=turns.__getitem__)[:MOST_TABLES])
        self._items = float(_FIRST_ITEMS)

    def grants(self, case: CaseResult) -> bool:
        if case.score == 1:
            return True  # a right answer aligns in linear time
        if case.id not in self._chosen:
            return False
        self._items += _LATER_ITEMS / len(self._chosen)
        cost = sum(map(len, (*case.expected.values(), *case.outputs.values())))
        if cost > self._items:
            return False
        self._items -= cost
        return True
