"""The result type of every alignment algorithm."""

from collections.abc import Iterable

from msgspec import Struct

# Consecutive pairs: the first expected index, the first actual index, and the number of pairs.
MatchRun = tuple[int, int, int]


class Matching(Struct, frozen=True):
    """A best one-to-one matching and its total similarity. Runs are in expected order."""

    total: float
    runs: tuple[MatchRun, ...]

    def pairs(self) -> Iterable[tuple[int, int]]:
        """Yield each pair's expected and actual index."""
        for i, j, length in self.runs:
            yield from enumerate(range(j, j + length), i)
