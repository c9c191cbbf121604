"""A fast path that recognizes a correct unordered stream without comparing every pair.

Greedily pairing equal items is not optimal in general. It is optimal if it uses up the shorter
stream, because no matching has more pairs or better ones. So this may fail to find a matching,
but any matching that it returns is a best one.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from heapq import heappop, heappush
from typing import Any

from pytest_nlsense.scoring.alignment.matching import Matching
from pytest_nlsense.scoring.field_comparison import Comparer, FieldRule
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.scoring.values import exact_key

_TRIES_PER_ITEM = 20


def match_all(
    comparer: Comparer, expected: list[Any], actual: list[Any], timing: Timing | None = None
) -> Matching | None:
    """Try to pair every item of the shorter stream with an item of similarity 1."""
    partners = pair_greedily(comparer, expected, actual, timing)
    if len(partners) < min(len(expected), len(actual)):
        return None
    return Matching(len(partners), tuple([(i, partners[i], 1) for i in sorted(partners)]))


def pair_greedily(
    comparer: Comparer, expected: list[Any], actual: list[Any], timing: Timing | None
) -> dict[int, int]:
    """Return pairs of similarity 1, by expected index. A better search might find more."""
    partners: dict[int, int] = {}
    left, right = list(range(len(expected))), list(range(len(actual)))
    for find_pairs in (_pair_equal, _pair_by_sorting, _pair_first_fit):
        if not (left and right):
            break
        partners.update(find_pairs(comparer, expected, actual, left, right, timing))
        taken = set(partners.values())
        left, right = [i for i in left if i not in partners], [j for j in right if j not in taken]
    return partners


def _pair_identical(
    expected: list[Any], actual: list[Any], left: list[int], right: list[int]
) -> dict[int, int]:
    unpaired: dict[Hashable, list[int]] = defaultdict(list)
    for i in reversed(left):
        unpaired[exact_key(expected[i])].append(i)
    return {found.pop(): j for j in right if (found := unpaired.get(exact_key(actual[j])))}


def _pair_equal(
    comparer: Comparer,
    expected: list[Any],
    actual: list[Any],
    left: list[int],
    right: list[int],
    timing: Timing | None,
) -> dict[int, int]:
    """Pair timed items whose fields are equal. Then try again, ignoring fields with a tolerance."""
    if timing is None:
        return _pair_identical(expected, actual, left, right)
    rules = comparer.rules(expected[left[0]])
    pairs: dict[int, int] = {}
    for chosen in (rules, [rule for rule in rules if not rule.ranged]):
        taken = set(pairs.values())
        wanted = {i: _key(comparer, chosen, expected[i]) for i in left if i not in pairs}
        got = {j: _key(comparer, chosen, actual[j]) for j in right if j not in taken}
        found = _pair_in_windows(wanted, got, timing).items()
        pairs |= {i: j for i, j in found if comparer.matches(expected[i], actual[j])}
    return pairs


def _key(comparer: Comparer, rules: Sequence[FieldRule], item: Any) -> Hashable:
    return tuple([comparer.equality_key(rule, comparer.value(rule, item)) for rule in rules])


def _pair_in_windows(
    wanted: dict[int, Hashable], got: dict[int, Hashable], timing: Timing
) -> dict[int, int]:
    """Give each actual item, in time order, the open window with its key that closes first."""
    unopened = sorted(wanted, key=timing.opens.__getitem__, reverse=True)
    opened: dict[Hashable, list[tuple[float, int]]] = defaultdict(list)
    pairs = {}
    for j in sorted(got, key=timing.emitted.__getitem__):
        now = timing.emitted[j]
        while unopened and timing.opens[unopened[-1]] <= now:
            i = unopened.pop()
            heappush(opened[wanted[i]], (timing.closes[i], i))
        windows = opened.get(got[j])
        while windows:
            closes, i = heappop(windows)
            if now <= closes:
                pairs[i] = j
                break
    return pairs


def _pair_by_sorting(
    comparer: Comparer,
    expected: list[Any],
    actual: list[Any],
    left: list[int],
    right: list[int],
    timing: Timing | None,
) -> dict[int, int]:
    """Sort both sides by their values, with exactly compared fields first, and merge."""
    rules = sorted(
        comparer.rules(expected[left[0]]),
        key=lambda rule: (rule.ranged, not rule.key, bool(rule.tolerance)),
    )
    codes: dict[Hashable, int] = {}

    def sort_key(item: Any, is_expected: bool) -> list[float]:
        numbers: list[float] = []
        for rule in rules:
            value = comparer.value(rule, item)
            if rule.ranged:
                # Rounded, so that noise in one field does not hide the order of the next.
                numbers.append(float(f"{comparer.parse(rule, value) or 0:.12g}"))
            elif is_expected:
                numbers.append(codes.setdefault(comparer.equality_key(rule, value), len(codes)))
            else:
                numbers.append(codes.get(comparer.equality_key(rule, value), -1))
        return numbers

    wanted = sorted([(sort_key(expected[i], True), i) for i in left], reverse=True)
    got = sorted([(sort_key(actual[j], False), j) for j in right], reverse=True)
    pairs = {}
    while wanted and got:
        (expected_key, i), (actual_key, j) = wanted[-1], got[-1]
        if (timing is None or timing.fits(i, j)) and comparer.matches(expected[i], actual[j]):
            pairs[i] = j
            del wanted[-1], got[-1]
        else:
            (wanted if expected_key < actual_key else got).pop()
    return pairs


def _pair_first_fit(
    comparer: Comparer,
    expected: list[Any],
    actual: list[Any],
    left: list[int],
    right: list[int],
    timing: Timing | None,
) -> dict[int, int]:
    tries = _TRIES_PER_ITEM * (len(expected) + len(actual))
    spare = len(left) - len(right)  # how many expected items may go without a partner
    pairs: dict[int, int] = {}
    free = dict.fromkeys(right)
    for i in left:
        for j in free:
            if (tries := tries - 1) < 0:
                return pairs
            if (timing is None or timing.fits(i, j)) and comparer.matches(expected[i], actual[j]):
                pairs[i] = j
                del free[j]
                break
        else:
            if (spare := spare - 1) < 0:
                break
    return pairs
