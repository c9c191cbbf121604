"""Decide whether an item was emitted within the window of an expected item."""

import math
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from pytest_nlsense.result import Windows
from pytest_nlsense.scoring.alignment.matching import Matching

# Times are floats, and an event loop may run a timer a microsecond early.
SLACK = 1e-3


class Timing(Struct):
    """One stream's times, in epoch seconds. Windows may overlap, and come in any order."""

    due: list[float]  # these three have one entry for each expected item
    opens: list[float]
    closes: list[float]
    emitted: list[float]  # one entry for each actual item
    best: Matching | None = None  # kept by `align`, so that the score and the diff share one

    @classmethod
    def of(cls, windows: Windows, emitted: list[float]) -> "Timing":
        early = math.inf if windows.early is None else windows.early + SLACK
        opens = [due - early for due in windows.due]
        return cls(windows.due, opens, [latest + SLACK for latest in windows.latest], emitted)

    def fits(self, i: int, j: int) -> bool:
        """Return whether actual item `j` is on time for expected item `i`."""
        return self.opens[i] <= self.emitted[j] <= self.closes[i]

    def delay(self, i: int, j: int) -> float:
        """Return the seconds from when `i` was due to when `j` was emitted."""
        return self.emitted[j] - self.due[i]

    def while_on_time(self, pairs: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        """Yield index pairs up to the first one that is not on time."""
        opens, closes, emitted = self.opens, self.closes, self.emitted
        for pair in pairs:
            i, j = pair
            if not opens[i] <= emitted[j] <= closes[i]:
                return
            yield pair

    def select(self, expected: Sequence[int], actual: Sequence[int]) -> "Timing":
        """Return the times of only these items."""
        return Timing(
            [self.due[i] for i in expected],
            [self.opens[i] for i in expected],
            [self.closes[i] for i in expected],
            [self.emitted[j] for j in actual],
        )
