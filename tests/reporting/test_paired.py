"""The paired test behind `nlsense compare`, the `vs next` column and the significant gate."""

import json
import random

import numpy as np
import pytest
from msgspec.structs import replace
from report_samples import case, report_of, write_folder
from scipy import stats

from pytest_nlsense.reporting.compare import compare_reports
from pytest_nlsense.reporting.gates import check_significant_drop
from pytest_nlsense.reporting.ranking.statistics import normal_interval, sign_flip_test, wilson
from pytest_nlsense.result import Answers


def answered(correct, candidate="m", task="piqa", digest="same", **keys):
    marks = "".join("01"[bool(each)] for each in correct)
    score = marks.count("1") / len(marks)
    status = "passed" if score >= 0.6 else "mismatch"
    return case(task, score, candidate, status=status, answers=Answers(digest, marks), **keys)


def scored(scores, candidate="a"):
    return [case(f"t{number}", score, candidate) for number, score in enumerate(scores)]


@pytest.mark.parametrize("seed", range(4))
def test_the_p_value_agrees_with_every_permutation(seed):
    rng = random.Random(seed)
    values = [rng.choice([1 / 3, 2 / 3, -1 / 3, 1, 0, rng.uniform(-0.5, 1)]) for _ in range(11)]
    exact = stats.permutation_test(
        (values,), np.mean, permutation_type="samples", n_resamples=np.inf
    )
    assert sign_flip_test(values) == pytest.approx(exact.pvalue)


def test_a_sampled_p_value_is_close_to_scipys():
    values = np.random.default_rng(1).normal(0.05, 0.2, 60)
    found = stats.permutation_test(
        (values,), np.mean, permutation_type="samples", n_resamples=50_000, random_state=0
    )
    assert 0.01 < found.pvalue < 0.3
    assert sign_flip_test(values.tolist()) == pytest.approx(found.pvalue, abs=0.012)


@pytest.mark.parametrize(("up", "down"), [(6, 0), (5, 0), (3, 3), (480, 420), (3000, 2900)])
def test_on_right_and_wrong_answers_it_is_mcnemars_exact_test(up, down):
    differences = [1] * up + [-1] * down + [0] * 50
    assert sign_flip_test(differences) == pytest.approx(stats.binomtest(up, up + down).pvalue)


def test_the_interval_over_questions_agrees_with_scipy():
    values = np.random.default_rng(0).choice([-1, 0, 1], 500, p=[0.1, 0.6, 0.3])
    expected = stats.norm.interval(0.95, values.mean(), stats.sem(values))
    assert normal_interval(values.tolist()) == pytest.approx(expected)


@pytest.mark.parametrize(("tasks", "samples", "skill"), [(20, 1, 0.9), (110, 1, 0.5), (40, 5, 0.7)])
def test_the_interval_of_solved_covers_the_truth(tasks, samples, skill):
    rng = np.random.default_rng(0)
    chances = rng.beta(skill, 1 - skill, (2000, tasks))  # some tasks are easy, and some are hard
    totals = (rng.binomial(samples, chances) / samples).sum(axis=1)
    covered = np.mean([low <= skill <= high for low, high in (wilson(x, tasks) for x in totals)])
    assert covered >= 0.935


@pytest.mark.parametrize(("tasks", "samples"), [(8, 1), (12, 3), (110, 1), (40, 5)])
def test_equal_candidates_seldom_differ_in_solved(tasks, samples):
    rng = np.random.default_rng(tasks)
    chances = rng.beta(2, 2, (1000, tasks))
    a, b = (rng.binomial(samples, chances) / samples for _ in "ab")
    assert np.mean([sign_flip_test(row) <= 0.05 for row in (b - a).tolist()]) <= 0.055


def noisy(rng, name, chances, skill=0.0):
    """Draw one run of a candidate. A failing case gets one of a few scores."""
    passes = (rng.random() < chance + skill for chance in chances)
    return scored([1 if passed else rng.choice([0, 0.5, 0.75]) for passed in passes], name)


@pytest.mark.slow
def test_equal_candidates_seldom_get_a_verdict_or_fail_the_gate():
    rng = random.Random(0)
    verdicts = failures = detected = 0
    for trial in range(300):
        chances = [rng.betavariate(2, 2) for _ in range(24)]
        a, b = (noisy(rng, name, chances) for name in "ab")
        verdicts += report_of(a + b).summary[0].versus_next.verdict in ("better", "worse")
        failures += check_significant_drop(report_of(a), report_of(b)).fails
        if trial < 40:
            worse = report_of(noisy(rng, "a", chances, skill=-0.6))
            detected += check_significant_drop(report_of(a), worse).fails
    assert verdicts <= 15 and failures <= 15 and detected >= 32


@pytest.mark.slow
def test_the_sampled_test_keeps_its_level():
    rng = np.random.default_rng(0)
    differences = (rng.beta(5, 1, (300, 30)) - rng.beta(5, 1, (300, 30))).tolist()
    assert 0.02 <= np.mean([sign_flip_test(row) <= 0.05 for row in differences]) <= 0.07


def test_equal_models_seldom_differ_on_questions():
    rng = np.random.default_rng(0)
    different = 0
    for _ in range(400):
        chances = rng.beta(2, 1, 150)
        cases = [answered(rng.random(150) < chances, name) for name in "ab"]
        different += report_of(cases).summary[0].versus_next.verdict in ("better", "worse")
    assert 0 < different <= 20


def test_two_runs_of_a_solver_are_paired_by_question(tmp_path, nlsense_command):
    write_folder(tmp_path / "a", [answered([n < 103 for n in range(200)], "guesser")])
    write_folder(tmp_path / "b", [answered([True] * 200, "oracle")])
    line = " ".join(
        nlsense_command("compare", tmp_path / "a", tmp_path / "b").split("\n")[2].split()
    )
    assert line.endswith("0.515 1.000 +0.485 [+0.416, +0.554] 200 questions 97 0 < 0.001 B better")
    [pair] = json.loads(nlsense_command("compare", tmp_path / "a", tmp_path / "b", "--json"))[
        "pairs"
    ]
    assert (pair["verdict"], pair["tasks"], pair["better"]) == ("better", 1, 1)


def test_other_questions_are_not_paired():
    first, second = (report_of([answered([n] * 50, digest=str(n))]) for n in (0, 1))
    [pair] = compare_reports(first, second).pairs
    assert (pair.verdict, pair.tests[1].unit) == ("not clear", "task")


def test_a_solver_among_other_tasks_has_its_own_test_and_fails_the_gate():
    others = scored([1] * 20, "m")
    before, after = (report_of([*others, answered([n < k for n in range(99)])]) for k in (90, 70))
    test = compare_reports(before, after).pairs[0].tests[2]
    assert (test.task, test.worse, test.verdict) == ("piqa", 20, "worse")
    assert "piqa went from 0.909 to 0.707" in check_significant_drop(before, after).lines[0]


def test_a_row_for_each_mode_is_matched_with_an_earlier_single_row():
    before = report_of([case("t", 1)])
    after = report_of([case("t", 0.5), case("t", 1, mode="stream")])
    comparison = compare_reports(before, after)
    assert [(pair.b, pair.difference) for pair in comparison.pairs] == [("a (batch)", -0.5)]
    assert "Only in B: a (stream)." in comparison.notes


def test_the_gate_fails_where_it_cannot_compare():
    before = report_of(scored([0.5]) + scored([1], "b"))
    assert not check_significant_drop(before, report_of(scored([0.4, 1]))).fails
    for cases in (scored([0.5, 0.5]), scored([0.5], "new"), [case("t0", 0.5, metric="accuracy")]):
        result = check_significant_drop(before, report_of(cases))
        assert result.fails and "the baseline has no result" in result.lines[0]


def test_the_gate_judges_content_against_a_baseline_without_deadlines():
    before = scored([1] * 10)
    late = [replace(each, timed=True, content_score=1.0) for each in scored([0] * 10)]
    assert not check_significant_drop(report_of(before), report_of(late)).fails
    prompt = [replace(each, timed=True, content_score=1.0) for each in before]
    assert check_significant_drop(report_of(prompt), report_of(late)).fails
