"""The `f1` metric, and the pooling of any metric over recordings."""

import pytest

from pytest_nlsense import similarity
from pytest_nlsense.registry import load_registry
from pytest_nlsense.result import Windows
from pytest_nlsense.scoring import pooling
from pytest_nlsense.scoring.tally import score_of
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.tasks.task import Field, Output

REGISTRY = load_registry()
OUTPUT = Output("out", fields=(Field("n", "number", key=True), Field("state", "label")))


def rule(metric="f1"):
    return PassRule(REGISTRY.metric(metric), 1, [OUTPUT])


def labels(text):
    return [{"n": n, "state": state} for n, state in enumerate(text) if state != "-"]


def side(text):
    return Emitted({"out": labels(text)})


@pytest.mark.parametrize(
    ("actual", "score"),
    [
        (labels("aaaaaaaabb"), 1),
        (labels("AAAAAAAABB")[::-1], 1),
        (labels("aaaaaaaaaa"), (16 / 18 + 0) / 2),
        (labels("aaaaaaabba"), (14 / 16 + 2 / 4) / 2),
        (labels("aaaaaaaab-"), (1 + 2 / 3) / 2),
        (labels("aaaaaaaabz"), (1 + 2 / 3) / 2),
        (labels("aaaaaaaabbb"), (1 + 4 / 5) / 2),
        (labels("aaaaaaaaaa") + labels("bbbbbbbbbb"), (16 / 18 + 0) / 2),
        ([None, 3, {"state": "a"}], 0),
        ([], 0),
    ],
)
def test_each_label_counts_the_same_and_only_a_first_answer_is_right(actual, score):
    assert rule().grade(side("aaaaaaaabb"), Emitted({"out": actual})).score == pytest.approx(score)


@pytest.mark.parametrize(("time", "score"), [(10, 1), (15, 1), (16, 0.5), (9, 0.5)])
def test_an_answer_outside_its_window_is_wrong(time, score):
    expected = Emitted({"out": labels("ab")}, windows={"out": Windows([0, 10], [5, 15], 0)})
    assert rule().grade(expected, Emitted({"out": labels("ab")}, {"out": [0, time]})).score == score


def test_with_no_fields_whole_items_are_paired_by_position():
    assert similarity({"s": ["a", "a", "b"]}, {"s": ["a", "b", "b"]}, "f1") == pytest.approx(2 / 3)
    assert similarity({"s": []}, {"s": []}, "f1") == 1
    assert similarity({"s": []}, {"s": ["a"]}, "f1") == 0


@pytest.mark.parametrize("metric", ["f1", "aligned", "accuracy"])
def test_pooling_gives_the_score_of_the_recordings_joined(metric):
    pairs = [("aaaaaab", "aa-aabb"), ("b", "a"), ("-", "-"), ("cc", "c-")]
    tallies = [pooling.tally(rule(metric), side(x), side(y)) for x, y in pairs]
    whole = rule(metric).grade(*(side("".join(texts)) for texts in zip(*pairs, strict=True)))
    assert score_of(tallies) == pytest.approx(whole.score)
    low, high = pooling.interval(tallies)
    assert low < whole.score < high and pooling.interval(tallies[:1]) is None


def test_joined_recordings_come_apart_again():
    sides = [
        Emitted({"out": labels(text)}, {"out": times}, {"out": Windows(times, times, 0)})
        for text, times in (("ab", [1, 2]), ("", []), ("c", [1]))
    ]
    sizes = [{"out": 2}, {}, {"out": 1}]
    assert list(pooling.separate(pooling.concatenate(sides), sizes)) == sides
