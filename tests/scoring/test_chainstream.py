"""chainstream-metrics.jsonl holds synthetic outputs, scored by ChainStream's evaluator."""

import json
from pathlib import Path

import pytest

from pytest_nlsense.builtin import builtin_metrics
from pytest_nlsense.errors import TaskError, TooLargeToScore

METRICS = {m.name: m for m in builtin_metrics() if m.name.startswith("chainstream-")}
VECTORS = Path(__file__).with_name("chainstream-metrics.jsonl").read_bytes().splitlines()


def score(name, expected, actual):
    return METRICS[f"chainstream-{name}"].score({"o": expected}, {"o": actual}, [])


@pytest.mark.parametrize("number", range(60))
def test_scores_match_the_evaluator(number):
    vector = json.loads(VECTORS[number])
    streams = vector["reference"], vector["candidate"], []
    scores = {name: metric.score(*streams) for name, metric in METRICS.items()}
    assert scores == pytest.approx(vector["scores"], abs=1e-6)


@pytest.mark.parametrize("name", ["hard-ed", "hard-bleu", "soft-ed", "soft-bleu"])
def test_flooding_guesses_scores_one(name):
    assert score(name, [{"n": 3}, {"n": 7}], [{"n": k} for k in range(10)]) == 1


def test_a_first_expected_item_that_is_not_a_dict_breaks_the_task():
    with pytest.raises(TaskError, match="first expected item of 'o', which is text"):
        score("soft-ed", ["a"], None)
    assert score("str-ed", ["a"], ["a"]) == 1


def test_bleu_clips_repeated_words():
    assert score("soft-bleu", [{"s": "a a b"}], [{"s": "a a"}]) == pytest.approx(0.60653066)
    assert score("soft-bleu", [{"s": "a b"}], [{"s": "a a"}]) == 0


@pytest.mark.parametrize("name", ["hard-ed", "soft-bleu", "str-ed", "str-bleu"])
@pytest.mark.parametrize("value", [10**5000, "a " * 3_000_000], ids=["integer", "text"])
def test_huge_values_are_refused(name, value):
    with pytest.raises(TooLargeToScore):
        score(name, [{"s": "a"}], [{"s": value}])
