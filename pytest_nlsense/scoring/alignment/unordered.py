"""Spotting that an unordered stream is right, without comparing every pair.

Pairing equal items first is not always best. It is when it leaves nothing of the shorter stream,
since no matching can have more pairs or better ones. So this may miss, but is never wrong.
"""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from pytest_nlsense.scoring.alignment.matching import Matching
from pytest_nlsense.scoring.field_comparison import Comparer
from pytest_nlsense.scoring.values import spelling

_TRIES_PER_ITEM = 20


def match_all(comparer: Comparer, expected: list[Any], actual: list[Any]) -> Matching | None:
    """A matching that gives each item of the shorter stream a right partner, if one is found."""
    partners: dict[int, int] = {}  # by expected index
    left, right = list(range(len(expected))), list(range(len(actual)))
    for find_pairs in (_identical, _sorted_alike, _first_fit):
        partners.update(find_pairs(comparer, expected, actual, left, right))
        if len(partners) == min(len(expected), len(actual)):
            return Matching(len(partners), tuple([(i, partners[i], 1) for i in sorted(partners)]))
        taken = set(partners.values())
        left, right = [i for i in left if i not in partners], [j for j in right if j not in taken]
    return None


def _identical(
    comparer: Comparer, expected: list[Any], actual: list[Any], left: list[int], right: list[int]
) -> dict[int, int]:
    waiting: dict[Hashable, list[int]] = defaultdict(list)
    for i in reversed(left):
        waiting[spelling(expected[i])].append(i)
    return {found.pop(): j for j in right if (found := waiting.get(spelling(actual[j])))}


def _sorted_alike(
    comparer: Comparer, expected: list[Any], actual: list[Any], left: list[int], right: list[int]
) -> dict[int, int]:
    """Sort both sides by their values, with the fields that have no leeway first, and merge."""
    rules = sorted(
        comparer.rules(expected[left[0]]),
        key=lambda rule: (rule.ranged, not rule.key, bool(rule.tolerance)),
    )
    codes: dict[Hashable, int] = {}

    def place(item: Any, is_expected: bool) -> list[float]:
        numbers: list[float] = []
        for rule in rules:
            value = comparer.value(rule, item)
            if rule.ranged:
                # Rounded, so that noise in one field does not hide the order of the next.
                numbers.append(float(f"{comparer.read(rule, value) or 0:.12g}"))
            elif is_expected:
                numbers.append(codes.setdefault(comparer.identity(rule, value), len(codes)))
            else:
                numbers.append(codes.get(comparer.identity(rule, value), -1))
        return numbers

    wanted = sorted([(place(expected[i], True), i) for i in left], reverse=True)
    got = sorted([(place(actual[j], False), j) for j in right], reverse=True)
    pairs = {}
    while wanted and got:
        (here, i), (there, j) = wanted[-1], got[-1]
        if comparer.matches(expected[i], actual[j]):
            pairs[i] = j
            del wanted[-1], got[-1]
        else:
            (wanted if here < there else got).pop()
    return pairs


def _first_fit(
    comparer: Comparer, expected: list[Any], actual: list[Any], left: list[int], right: list[int]
) -> dict[int, int]:
    tries = _TRIES_PER_ITEM * (len(expected) + len(actual))
    spare = len(left) - len(right)  # how many expected items may go without a partner
    pairs: dict[int, int] = {}
    free = dict.fromkeys(right)
    for i in left:
        for j in free:
            if (tries := tries - 1) < 0:
                return pairs
            if comparer.matches(expected[i], actual[j]):
                pairs[i] = j
                del free[j]
                break
        else:
            if (spare := spare - 1) < 0:
                break
    return pairs
