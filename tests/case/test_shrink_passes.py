"""The search for a short failing list, with plain functions in place of agents."""

import pytest

from pytest_nlsense.case.shrink.passes import Shrinker


def shrink(streams, fails, tables=()):
    trials = []
    shrinker = Shrinker(streams, tables, lambda kept: trials.append(kept) or fails(kept))
    shrinker.run()
    assert len(set(map(tuple, trials))) == len(trials)
    return shrinker.kept, trials


@pytest.mark.parametrize("needed", [[], [0], [17_659], [3592, 3593, 3594], [5, 9000, 17_000]])
def test_only_the_needed_items_are_left(needed):
    kept, trials = shrink([0] * 17_660, lambda kept: set(needed) <= set(kept))
    assert kept == needed
    assert len(trials) < 150


def test_ends_are_cut_before_inner_items_are_dropped():
    kept, _ = shrink([0] * 1000, lambda kept: len(kept) >= 5 and 500 in kept)
    assert kept == [496, 497, 498, 499, 500]


def test_a_table_does_not_keep_the_first_timed_items():
    streams = [0] * 50 + [1, 2] * 500
    kept, trials = shrink(streams, lambda kept: {7, 800} <= set(kept), tables=[0])
    assert kept == [7, 800]
    assert len(trials) < 50


def test_items_that_go_only_in_pairs():
    kept, _ = shrink([0] * 4, lambda kept: kept in ([0, 1, 2, 3], [0, 3]))
    assert kept == [0, 3]
