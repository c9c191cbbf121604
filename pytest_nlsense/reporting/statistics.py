"""Means, intervals and pass@k."""

import math
import struct
from collections.abc import Collection, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import Any

Interval = tuple[float, float]

RESAMPLES = 2000
_BLOCK = 100  # resamples drawn at a time
_TAIL = RESAMPLES // 40  # 2.5% at each end
# Values are summed as whole multiples of 1 / _SCALE, so the order of addition cannot matter.
_SCALE = 10**12
_Z_95 = 1.959963984540054


def mean(values: Collection[float]) -> float | None:
    """The same in whatever order the values come. None if there are none."""
    return math.fsum(values) / len(values) if values else None


def pass_at(k: int, samples: int, passing: int) -> float:
    """The chance that k samples, drawn without replacement, hold one that passes."""
    draws = math.comb(samples, k)
    return (draws - math.comb(samples - passing, k)) / draws


def wilson(correct: int, total: int) -> Interval:
    """The 95% Wilson score interval of a proportion."""
    if not total:
        return 0.0, 1.0
    centre = correct + _Z_95**2 / 2
    reach = _Z_95 * math.sqrt(correct * (total - correct) / total + _Z_95**2 / 4)
    low, high = ((centre + sign * reach) / (total + _Z_95**2) for sign in (-1, 1))
    return (low if correct else 0.0), (high if correct < total else 1.0)


def bootstrap(values: Collection[float]) -> Interval | None:
    """The 95% percentile bootstrap interval of the mean of values from -1 to 1.

    It depends on the values alone: not on their order, the machine or a library's version.
    """
    if not values:
        return None
    if min(values) == max(values):
        same = math.fsum(values) / len(values)
        return same, same
    return _percentiles(tuple(sorted(round(value * _SCALE) for value in values)))


@lru_cache(maxsize=256)
def _percentiles(values: tuple[int, ...]) -> Interval:
    sums = sorted(sum(resample(values)) for resample in _resamplers(len(values)))
    divisor = len(values) * _SCALE
    return sums[_TAIL - 1] / divisor, sums[-_TAIL] / divisor


def _random_blocks(size: int) -> Iterator[bytes]:
    """Four bytes for each draw. A hash is the one generator whose stream can never change."""
    import hashlib

    for block in range(RESAMPLES // _BLOCK):
        yield hashlib.shake_128(b"nlsense bootstrap %d" % block).digest(4 * size * _BLOCK)


@lru_cache(maxsize=32)
def _resamplers(size: int) -> list["itemgetter[Any]"]:
    """Return a function for each resample, which picks its values. Many groups share a size."""
    indexes = list(range(size))  # shared, so that a draw costs one pointer
    return [
        itemgetter(*[indexes[word % size] for word in words])
        for block in _random_blocks(size)
        for words in struct.iter_unpack(f"<{size}I", block)
    ]
