"""Means, confidence intervals and pass@k."""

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
# Values are summed as integer multiples of 1 / _SCALE, so the order of addition does not matter.
_SCALE = 10**12
_Z_95 = 1.959963984540054


def mean(values: Collection[float]) -> float | None:
    """Return the mean, independent of the order of `values`, or None if there are none."""
    return math.fsum(values) / len(values) if values else None


def pass_at(k: int, samples: int, passing: int) -> float:
    """Return the chance that at least one of k samples, drawn without replacement, passes."""
    draws = math.comb(samples, k)
    return (draws - math.comb(samples - passing, k)) / draws


def wilson(correct: int, total: int) -> Interval:
    """Return the 95% Wilson score interval of a proportion."""
    if not total:
        return 0.0, 1.0
    centre = correct + _Z_95**2 / 2
    half_width = _Z_95 * math.sqrt(correct * (total - correct) / total + _Z_95**2 / 4)
    low, high = ((centre + sign * half_width) / (total + _Z_95**2) for sign in (-1, 1))
    return (low if correct else 0.0), (high if correct < total else 1.0)


def bootstrap(values: Collection[float]) -> Interval | None:
    """Return the 95% percentile bootstrap interval of the mean of values in [-1, 1].

    The result depends only on the values: not on their order, the machine or a library version.
    """
    if not values:
        return None
    if min(values) == max(values):
        constant = math.fsum(values) / len(values)
        return constant, constant
    return _percentiles(tuple(sorted(round(value * _SCALE) for value in values)))


@lru_cache(maxsize=256)
def _percentiles(values: tuple[int, ...]) -> Interval:
    sums = sorted(sum(resample(values)) for resample in _resamplers(len(values)))
    divisor = len(values) * _SCALE
    return sums[_TAIL - 1] / divisor, sums[-_TAIL] / divisor


def _random_blocks(size: int) -> Iterator[bytes]:
    """Yield four random bytes per draw. Unlike a library's RNG, a hash never changes."""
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
