"""Which items a seed picks.

Only integer arithmetic and SHAKE-128 are used, since `random` may change between Python versions.
"""

import struct
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import comb, gcd, isqrt

from pytest_nlsense.tasks.task import Sample

# With more possible samples than this, two seeds will not draw the same one by chance.
_FEW_SAMPLES = 2**40


def choose(sample: Sample | None, seed: int, clocks: list[Sequence[float]]) -> list[Sequence[int]]:
    """For each stream, given as its sorted times, the rising indexes of the items to deliver."""
    total = sum(map(len, clocks))
    if sample is None or sample.size >= total:
        return [range(len(times)) for times in clocks]
    if sample.how == "consecutive":
        first = _spread(seed, total - sample.size + 1)
        return [
            range(_before(first, stream, clocks), _before(first + sample.size, stream, clocks))
            for stream in range(len(clocks))
        ]
    picks = sorted(_subset(seed, total, sample.size))
    edges = list(accumulate(map(len, clocks), initial=0))
    return [
        [pick - low for pick in picks[bisect_left(picks, low) : bisect_left(picks, high)]]
        for low, high in pairwise(edges)
    ]


def _spread(seed: int, choices: int) -> int:
    """One of `choices`. Steps of the golden ratio keep seeds far apart and visit every choice."""
    stride = (isqrt(5 * choices**2) - choices) // 2
    while gcd(stride, choices) != 1:
        stride += 1
    return (seed + 1) * stride % choices


def _before(position: int, stream: int, clocks: list[Sequence[float]]) -> int:
    """How many of a stream's items precede `position` on the merged timeline, without merging."""

    def position_of(index: int) -> int:
        time = clocks[stream][index]
        earlier = sum(bisect_right(times, time) for times in clocks[:stream])
        return index + earlier + sum(bisect_left(times, time) for times in clocks[stream + 1 :])

    return bisect_left(range(len(clocks[stream])), position, key=position_of)


def _subset(seed: int, total: int, size: int) -> set[int]:
    smaller = min(size, total - size)
    if smaller <= 40 and (subsets := comb(total, smaller)) <= _FEW_SAMPLES:
        picks = _numbered_subset(_spread(seed, subsets), total, smaller)
        return picks if smaller == size else set(range(total)) - picks
    import hashlib

    noise = hashlib.shake_128(str(seed).encode()).digest(8 * size)
    picks = set()
    # Floyd's algorithm: one draw for each pick.
    for top, draw in enumerate(struct.unpack(f">{size}Q", noise), total - size):
        pick = draw % (top + 1)
        picks.add(top if pick in picks else pick)
    return picks


def _numbered_subset(number: int, total: int, size: int) -> set[int]:
    """The subset with this number in the combinatorial number system."""
    picks = set()
    for left in range(size, 0, -1):
        total = bisect_right(range(total), number, key=lambda top: comb(top, left)) - 1
        picks.add(total)
        number -= comb(total, left)
    return picks
