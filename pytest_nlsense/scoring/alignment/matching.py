"""What every way of aligning two streams returns."""

from msgspec import Struct

Run = tuple[int, int, int]  # an expected index, an actual index, and how many pairs go on from them


class Matching(Struct, frozen=True):
    """A best one-to-one matching and its total similarity. Runs are in expected order."""

    total: float
    runs: tuple[Run, ...]
