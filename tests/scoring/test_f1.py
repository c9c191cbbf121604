"""The `f1` metric, and the pooling of any metric over recordings."""

import random
import statistics
from operator import add

import pytest

from pytest_nlsense import similarity
from pytest_nlsense.registry import load_registry
from pytest_nlsense.result import Windows
from pytest_nlsense.scoring import pooling
from pytest_nlsense.scoring.tally import Counts, score_of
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


def test_with_many_rare_labels_the_interval_covers_the_score_and_its_spread():
    rng, names = random.Random(0), range(150)

    def recording():
        tally = {}
        for truth in rng.choices(names, k=40):
            answer = truth if rng.random() < 0.7 else rng.choice(names)
            for label, more in ((truth, (answer == truth, 1, 0)), (answer, (0, 0, 1))):
                tally["out", label] = Counts(*map(add, tally.get(("out", label), (0, 0, 0)), more))
        return tally

    runs = [[recording() for _ in range(12)] for _ in range(40)]
    scores = list(map(score_of, runs))
    for tallies, score in zip(runs[:3], scores, strict=False):
        low, high = pooling.interval(tallies)
        assert (low + high) / 2 == pytest.approx(score, abs=0.01)
        assert high - low == pytest.approx(4 * statistics.stdev(scores), rel=0.5)


def test_joined_recordings_come_apart_again():
    sides = [
        Emitted({"out": labels(text)}, {"out": times}, {"out": Windows(times, times, 0)})
        for text, times in (("ab", [1, 2]), ("", []), ("c", [1]))
    ]
    sizes = [{"out": 2}, {}, {"out": 1}]
    assert list(pooling.separate(pooling.concatenate(sides), sizes)) == sides
