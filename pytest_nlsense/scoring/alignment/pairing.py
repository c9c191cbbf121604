"""Pair the items of a timed stream for the diff and the latency, including late and early ones."""

import contextlib
from typing import Any

from msgspec import Struct

from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.scoring.alignment.align import align
from pytest_nlsense.scoring.field_comparison import Comparer
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.tasks.task import Output


class Pairing(Struct, frozen=True):
    """Actual indexes by expected index. The pairs in `off_time` score nothing."""

    on_time: dict[int, int]
    off_time: dict[int, int]


def pair_items(output: Output, expected: list[Any], actual: list[Any], timing: Timing) -> Pairing:
    """Return the pairing that best explains the output. May raise TooLargeToScore."""
    matching = align(output, expected, actual, timing)
    best = Pairing(dict(matching.pairs()), {})
    if matching.total == min(len(expected), len(actual)):
        return best
    comparer = Comparer(output)

    def plausibility(pairing: Pairing) -> tuple[int, bool, int]:
        on_time, off_time = (
            sum(comparer.matches(expected[i], actual[j]) for i, j in pairs.items())
            for pairs in (pairing.on_time, pairing.off_time)
        )
        partners = [j for _, j in sorted((pairing.on_time | pairing.off_time).items())]
        return on_time + off_time, output.ordered and partners == sorted(partners), on_time

    # The score's matching may pair a late item with a later expected item that resembles it.
    with contextlib.suppress(TooLargeToScore):
        best = Pairing(best.on_time, _pair_rest(output, expected, actual, timing, best.on_time))
        if output.fields == ():  # there is no content to pair by
            return best
        on_time = {i: j for i, j in align(output, expected, actual).pairs() if timing.fits(i, j)}
        by_content = Pairing(on_time, _pair_rest(output, expected, actual, timing, on_time))
        best = max(best, by_content, key=plausibility)
    return best


def _pair_rest(
    output: Output, expected: list[Any], actual: list[Any], timing: Timing, paired: dict[int, int]
) -> dict[int, int]:
    """Pair the remaining items that would match, or would share a key, if time did not count."""
    taken = set(paired.values())
    left = [i for i in range(len(expected)) if i not in paired]
    right = [j for j in range(len(actual)) if j not in taken]
    matching = align(output, [expected[i] for i in left], [actual[j] for j in right])
    comparer = Comparer(output)
    has_key = any(rule.key for rule in comparer.declared)
    return {
        i: j
        for i, j in ((left[x], right[y]) for x, y in matching.pairs())
        if not timing.fits(i, j) and (has_key or comparer.matches(expected[i], actual[j]))
    }
