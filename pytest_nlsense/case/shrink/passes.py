"""Search for a short list of timeline indexes that still fails.

Small passes run until none of them improves the result. Nothing here depends on chance or on time.
"""

import hashlib
from array import array
from collections.abc import Callable, Collection, Sequence


class StopShrinking(Exception):
    """No further trial may run. The message says why."""


class Shrinker:
    """`kept` is the best result so far, so it is valid even if `still_fails` raises."""

    def __init__(
        self,
        streams: Sequence[int],
        tables: Collection[int],
        still_fails: Callable[[list[int]], bool],
    ) -> None:
        self.kept = list(range(len(streams)))
        self._streams = streams
        self._still_fails = still_fails
        self._tried: set[bytes] = set()
        # A table precedes the timed items, and must not stop them being cut from the start.
        timed = set(streams) - set(tables)
        self._groups = [timed, *({table} for table in sorted(tables))]

    def run(self) -> None:
        self._drop(self.kept)
        passes = (self._cut_ends, self._drop_inputs, self._drop_runs, self._drop_neighbours)
        size = None
        while size != len(self.kept):
            size = len(self.kept)
            for shrink_pass in passes:
                for group in self._groups:
                    shrink_pass(group)

    def _cut_ends(self, group: set[int]) -> None:
        self._drop_longest_prefix(self._items_of(group)[::-1])
        self._drop_longest_prefix(self._items_of(group))

    def _drop_longest_prefix(self, items: list[int]) -> None:
        dropped, too_many = 0, len(items) + 1
        while too_many - dropped > 1:
            middle = (dropped + too_many) // 2
            if self._drop(items[dropped:middle]):
                dropped = middle
            else:
                too_many = middle

    def _drop_inputs(self, group: set[int]) -> None:
        for stream in sorted(group):
            self._drop(self._items_of({stream}))

    def _drop_runs(self, group: set[int]) -> None:
        """Drop runs of half the items, then of a quarter, and so on down to single items."""
        size = len(self._items_of(group))
        while size := min(size, len(items := self._items_of(group))) // 2:
            for start in range(0, len(items), size):
                self._drop(items[start : start + size])

    def _drop_neighbours(self, group: set[int]) -> None:
        """Drop two items at every offset, since some go only together: an opening and a closing."""
        items, start = self._items_of(group), 0
        while start + 2 <= len(items):
            start += 2 if self._drop(items[start : start + 2]) else 1

    def _items_of(self, group: set[int]) -> list[int]:
        return [index for index in self.kept if self._streams[index] in group]

    def _drop(self, indexes: list[int]) -> bool:
        """Drop these items if the case still fails without them, and return whether it does."""
        unwanted = set(indexes)
        candidate = [index for index in self.kept if index not in unwanted]
        key = hashlib.sha256(array("q", candidate)).digest()
        if not unwanted or key in self._tried:
            return False
        self._tried.add(key)
        if fails := self._still_fails(candidate):
            self.kept = candidate
        return fails
