"""Helpers that the loaders share."""

import csv
import hashlib
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_START = datetime(2026, 1, 1)


def read_csv(path: Path, delimiter: str = ",") -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return [row for row in csv.reader(file, delimiter=delimiter) if row]


def draw(*key: object) -> int:
    """Return a random number that depends only on `key`, on any machine and any Python."""
    return int.from_bytes(hashlib.sha256(repr(key).encode()).digest()[:8])


def shuffled(values: Iterable[T], seed: int) -> list[T]:
    return sorted(values, key=lambda value: draw(seed, value))


def time_after(seconds: float) -> str:
    """Return a time on the clock that all recordings share, so that it tells none apart."""
    return (_START + timedelta(seconds=seconds)).isoformat(timespec="milliseconds")
