"""Means, confidence intervals, figures at k samples, and the paired test."""

import math
import struct
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

Interval = tuple[float, float]

RESAMPLES = 2000
_LANES = struct.Struct(f"<{RESAMPLES}Q")
_BLOCK = 100  # resamples drawn at a time
_TAIL = RESAMPLES // 40  # 2.5% at each end
# Values are summed as integer multiples of 1 / _SCALE, so the order of addition does not matter.
_SCALE = 10**12
# About 10**9, and divisible by 1 to 16, so that shares of a few samples have few distinct sums.
_SIGN_SCALE = 720_720 * 1_400
_Z_95 = 1.959963984540054
_MAX_EXACT_STEPS = 20_000
_SIGN_DRAWS = 9_999


def mean(values: Collection[float]) -> float | None:
    """Return the mean, independent of the order of `values`, or None if there are none."""
    return math.fsum(values) / len(values) if values else None


def pass_at(k: int, samples: int, passing: int) -> float:
    """Return the chance that at least one of k samples, drawn without replacement, passes."""
    draws = math.comb(samples, k)
    return (draws - math.comb(samples - passing, k)) / draws


def pass_all(k: int, samples: int, passing: int) -> float:
    """Return the chance that all of k samples, drawn without replacement, pass."""
    return math.comb(passing, k) / math.comb(samples, k)


def expected_best(k: int, scores: Collection[float]) -> float:
    """Return the mean, over all subsets of k scores, of the subset's highest."""
    subsets = math.comb(len(scores), k)
    return math.fsum(
        score * (math.comb(lower, k - 1) / subsets) for lower, score in enumerate(sorted(scores))
    )


def sign_flip_test(differences: Collection[float]) -> float:
    """Return the two-sided p-value of the hypothesis that each difference's sign is a coin toss.

    This is the paired permutation test. On differences of 0 and ±1 it is McNemar's exact test.
    If there are too many distinct sums to list, the signs are drawn from a fixed sequence.
    """
    values = [value for each in differences if (value := round(each * _SIGN_SCALE))]
    sizes = sorted(map(abs, values))
    # Rounding must not separate sums that are equal, such as 1/17 + 1/17 and 2/17.
    observed = abs(sum(values)) - len(values)
    chances, steps = {0: 1.0}, 0
    for size, number in Counter(sizes).most_common():
        steps += len(chances) * (number + 1)
        if len(chances) > 1 and steps > _MAX_EXACT_STEPS:
            return _sampled_p_value(sizes, observed)
        sums: dict[int, float] = defaultdict(float)
        for positive, chance in enumerate(_binomial(number)):
            for total, earlier in chances.items():
                sums[total + size * (2 * positive - number)] += earlier * chance
        chances = sums
    return min(1.0, math.fsum(p for total, p in chances.items() if abs(total) >= observed))


def _binomial(tosses: int) -> Iterator[float]:
    """Yield the chance of each number of heads, from 0 to `tosses`."""
    ways, outcomes = 1, 2**tosses
    for heads in range(tosses + 1):
        yield ways / outcomes
        ways = ways * (tosses - heads) // (heads + 1)


def _sampled_p_value(sizes: list[int], observed: int) -> float:
    """Estimate the p-value. Counting the observed signs as one draw keeps the test's level."""
    import hashlib

    import numpy as np

    # One random byte picks the signs of eight values, from a table of their 256 sums.
    totals = np.zeros(_SIGN_DRAWS, np.int64)
    for start in range(0, len(sizes), 8):
        sums = [0]
        for size in sizes[start : start + 8]:
            sums = [total + size for total in sums] + [total - size for total in sums]
        sums *= 256 // len(sums)
        draws = hashlib.shake_128(b"nlsense signs %d" % start).digest(_SIGN_DRAWS)
        totals += np.array(sums, np.int64)[np.frombuffer(draws, np.uint8)]
    extreme = int(np.count_nonzero(abs(totals) >= observed))
    return (extreme + 1) / (_SIGN_DRAWS + 1)


def normal_interval(values: Collection[float]) -> Interval | None:
    """Return the 95% interval of the mean of many values in [-1, 1], from its standard error."""
    if (centre := mean(values)) is None:
        return None
    variance = math.fsum((value - centre) ** 2 for value in values) / max(len(values) - 1, 1)
    half_width = _Z_95 * math.sqrt(variance / len(values))
    return max(centre - half_width, -1.0), min(centre + half_width, 1.0)


def wilson(correct: float, total: int) -> Interval:
    """Return the 95% Wilson score interval of a proportion. Partial credit makes it cautious."""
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
    # Each draw adds the lowest value, and then every step up to its own. One long integer holds
    # the sums of all resamples, 64 bits each, so a step takes a single multiplication.
    steps = zip(pairwise(values), _draws_above(len(values)), strict=True)
    packed = sum((high - low) * draws for (low, high), draws in steps if high > low)
    sums = sorted(_LANES.unpack(packed.to_bytes(_LANES.size, "little")))
    lowest, divisor = len(values) * values[0], len(values) * _SCALE
    return (lowest + sums[_TAIL - 1]) / divisor, (lowest + sums[-_TAIL]) / divisor


def _random_blocks(size: int) -> Iterator[bytes]:
    """Yield four random bytes per draw. Unlike a library's RNG, a hash never changes."""
    import hashlib

    for block in range(RESAMPLES // _BLOCK):
        yield hashlib.shake_128(b"nlsense bootstrap %d" % block).digest(4 * size * _BLOCK)


@lru_cache(maxsize=32)
def _draws_above(size: int) -> list[int]:
    """Count each resample's draws above each index but the last. Many groups share a size."""
    counts = [[0] * RESAMPLES for _ in range(size)]
    resamples = (
        words for block in _random_blocks(size) for words in struct.iter_unpack(f"<{size}I", block)
    )
    for lane, words in enumerate(resamples):
        for word in words:
            counts[word % size][lane] += 1
    packed = (int.from_bytes(_LANES.pack(*each), "little") for each in reversed(counts[1:]))
    return list(accumulate(packed))[::-1]
