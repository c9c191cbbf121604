"""Shared parts of the simulated perception data sets."""

import math
from collections.abc import Callable, Iterable
from random import Random

from _measurements import write_table

Row = dict[str, object]


def wander(rng: Random, size: int, spread: float, memory: float) -> list[float]:
    """Return Gauss-Markov noise with this standard deviation, and a time constant in steps."""
    kept = math.exp(-1 / memory)
    values = [rng.gauss(0, spread)]
    for _ in range(size - 1):
        values.append(kept * values[-1] + rng.gauss(0, spread * math.sqrt(1 - kept**2)))
    return values


def write_recordings(
    file: str, column: str, count: int, simulate: Callable[[Random], Iterable[Row]]
) -> None:
    """Write `count` recordings to raw_data/perception/`file`, each seeded by its own name."""
    names = [f"{column}{number + 1:02}" for number in range(count)]
    rows = ({column: name, **row} for name in names for row in simulate(Random(f"{file} {name}")))
    write_table(f"perception/{file}", rows)
