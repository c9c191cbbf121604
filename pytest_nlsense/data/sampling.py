"""Choose the items that a seed samples.

Only integer arithmetic and SHAKE-128 are used, since `random` may change between Python versions.
"""

import struct
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import comb, gcd, isqrt

from pytest_nlsense.tasks.task import Sample

# With more possible samples than this, two seeds will not draw the same one by chance.
_MAX_ENUMERATED_SAMPLES = 2**40


def choose_sample(
    sample: Sample | None, seed: int, stream_times: list[Sequence[float]]
) -> list[Sequence[int]]:
    """Return the ascending indexes of each stream's sampled items, given its sorted times."""
    total = sum(map(len, stream_times))
    if sample is None or sample.size >= total:
        return [range(len(times)) for times in stream_times]
    if sample.how == "consecutive":
        first = _index_for_seed(seed, total - sample.size + 1)
        return [
            range(
                _count_before(first, stream, stream_times),
                _count_before(first + sample.size, stream, stream_times),
            )
            for stream in range(len(stream_times))
        ]
    picks = sorted(_random_subset(seed, total, sample.size))
    edges = list(accumulate(map(len, stream_times), initial=0))
    return [
        [pick - low for pick in picks[bisect_left(picks, low) : bisect_left(picks, high)]]
        for low, high in pairwise(edges)
    ]


def _index_for_seed(seed: int, choices: int) -> int:
    """Map a seed to an index. Golden-ratio steps spread seeds out and visit every index."""
    stride = (isqrt(5 * choices**2) - choices) // 2
    while gcd(stride, choices) != 1:
        stride += 1
    return (seed + 1) * stride % choices


def _count_before(position: int, stream: int, stream_times: list[Sequence[float]]) -> int:
    """Count a stream's items before `position` on the merged timeline, without merging."""

    def position_of(index: int) -> int:
        time = stream_times[stream][index]
        earlier = sum(bisect_right(times, time) for times in stream_times[:stream])
        return (
            index + earlier + sum(bisect_left(times, time) for times in stream_times[stream + 1 :])
        )

    return bisect_left(range(len(stream_times[stream])), position, key=position_of)


def _random_subset(seed: int, total: int, size: int) -> set[int]:
    smaller = min(size, total - size)
    if smaller <= 40 and (subsets := comb(total, smaller)) <= _MAX_ENUMERATED_SAMPLES:
        picks = _unrank_subset(_index_for_seed(seed, subsets), total, smaller)
        return picks if smaller == size else set(range(total)) - picks
    import hashlib

    random_bytes = hashlib.shake_128(str(seed).encode()).digest(8 * size)
    picks = set()
    # Floyd's algorithm: one draw for each pick.
    for top, draw in enumerate(struct.unpack(f">{size}Q", random_bytes), total - size):
        pick = draw % (top + 1)
        picks.add(top if pick in picks else pick)
    return picks


def _unrank_subset(number: int, total: int, size: int) -> set[int]:
    """Return the subset with this number in the combinatorial number system."""
    picks = set()
    for left in range(size, 0, -1):
        total = bisect_right(range(total), number, key=lambda top: comb(top, left)) - 1
        picks.add(total)
        number -= comb(total, left)
    return picks
