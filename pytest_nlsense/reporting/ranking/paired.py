"""Test whether two rows differ, by pairing their tasks, or the questions of a solver's task."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from pytest_nlsense.reporting.ranking.outcomes import TaskOutcome
from pytest_nlsense.reporting.ranking.rows import Row
from pytest_nlsense.reporting.ranking.statistics import (
    Interval,
    bootstrap,
    mean,
    normal_interval,
    sign_flip_test,
)
from pytest_nlsense.result import SCORE_EPSILON

ALPHA = 0.05
# With fewer pairs that differ, even a unanimous result has p > 0.05.
MIN_DIFFERING = 6
PairedVerdict = Literal["better", "worse", "same", "not clear", "no shared task"]
_Pairs = list[tuple[float, float]]


class PairedTest(Struct, frozen=True, kw_only=True):
    """One figure of rows a and b. `difference` is b - a, and `verdict` describes b."""

    figure: str
    task: str | None = None  # set if the test covers only this task
    unit: Literal["task", "question"] = "task"
    pairs: int
    a: float | None
    b: float | None
    difference: float | None
    interval: Interval | None
    better: int  # pairs in which b is higher
    worse: int
    p_value: float
    verdict: PairedVerdict


def paired_tests(a: Row, b: Row) -> list[PairedTest]:
    """Test `solved`, then `score_all`, then each task with a solver if there are other tasks."""
    shared = sorted({*a.counted} & {*b.counted})
    solved, scores = (
        _test(figure, [(a.value(figure, task), b.value(figure, task)) for task in shared])
        for figure in ("solved", "score_all")
    )
    questions = {
        task: pairs
        for task in shared
        if (pairs := _question_pairs(a.outcomes.get(task), b.outcomes.get(task)))
    }
    if shared and len(questions) == len(shared):
        scores = _test("score_all", *questions.values(), unit="question")
    by_task = [
        _test("score_all", pairs, unit="question", task=task)
        for task, pairs in questions.items()
        if len(shared) > 1
    ]
    return [solved, scores, *by_task]


def deciding_test(tests: Sequence[PairedTest], rank_by: str) -> PairedTest:
    """Choose the test of the ranking's figure, or of `score_all` if too few tasks differ in it.

    The choice ignores which side is ahead, so the verdict is still that of a single test.
    """
    solved, scores, *_ = tests
    can_decide = solved.better + solved.worse >= MIN_DIFFERING
    is_only_difference = solved.verdict != "same" and scores.verdict == "same"
    return solved if (rank_by == "solved" and can_decide) or is_only_difference else scores


def _test(
    figure: str,
    *groups: _Pairs,
    unit: Literal["task", "question"] = "task",
    task: str | None = None,
) -> PairedTest:
    """Test the mean over `groups` of each group's mean difference."""
    size = sum(map(len, groups))
    pairs = [
        (a * weight, b * weight)
        for group in filter(None, groups)
        for weight in [size / len(group) / len(groups)]
        for a, b in group
    ]
    differences = [b - a for a, b in pairs]
    better = sum(difference > SCORE_EPSILON for difference in differences)
    worse = sum(difference < -SCORE_EPSILON for difference in differences)
    p_value, difference = sign_flip_test(differences), mean(differences)
    verdict: PairedVerdict = "not clear" if better or worse else "same"
    if difference is None:
        verdict = "no shared task"
    elif p_value <= ALPHA:
        verdict = "better" if difference > 0 else "worse"
    return PairedTest(
        figure=figure,
        task=task,
        unit=unit,
        pairs=size,
        a=mean([a for a, _ in pairs]),
        b=mean([b for _, b in pairs]),
        difference=difference,
        interval=bootstrap(differences) if unit == "task" else normal_interval(differences),
        better=better,
        worse=worse,
        p_value=p_value,
        verdict=verdict,
    )


def _question_pairs(a: TaskOutcome | None, b: TaskOutcome | None) -> _Pairs:
    """Pair each question's share of right answers, or nothing if the questions differ."""
    first, second = _shares_correct(a), _shares_correct(b)
    if first.keys() != second.keys():
        return []
    return [pair for key in first for pair in zip(first[key], second[key], strict=False)]


def _shares_correct(outcome: TaskOutcome | None) -> dict[str, list[float]]:
    """Average over samples, repeats and seeds that had the same questions."""
    marks: dict[str, list[str]] = {}
    for case in outcome.cases if outcome else ():
        if case.answers is None:
            return {}
        marks.setdefault(case.answers.digest, []).append(case.answers.correct)
    return {
        digest: [column.count("1") / len(column) for column in zip(*runs, strict=False)]
        for digest, runs in marks.items()
    }
