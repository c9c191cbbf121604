"""Compare two reports, or the candidates of one report, task by task."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from msgspec import Struct

from pytest_nlsense.reporting.baseline import is_worse
from pytest_nlsense.reporting.formatting import format_names
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.reporting.statistics import Interval, bootstrap, mean
from pytest_nlsense.reporting.summary import (
    broken_tasks,
    group_cases,
    selected_tasks,
    task_outcomes,
)
from pytest_nlsense.result import FORMAT, SCORE_EPSILON, CaseResult, Status
from pytest_nlsense.text import one_line

ChangeKind = Literal["regressed", "improved", "changed", "added", "removed"]
TaskScores = dict[str, float]  # by task


class CandidatePair(Struct, frozen=True, kw_only=True):
    """Two candidates' `score_all` over the tasks that both selected. `difference` is b - a."""

    a: str
    b: str
    tasks: int
    score_a: float | None
    score_b: float | None
    difference: float | None
    interval: Interval | None
    better: int  # tasks on which b scores more
    worse: int


class CaseOutcome(Struct, frozen=True):
    status: Status
    score: float | None


class CaseChange(Struct, frozen=True):
    id: str
    change: ChangeKind
    before: CaseOutcome | None
    after: CaseOutcome | None


class Comparison(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    pairs: list[CandidatePair]
    cases: list[CaseChange] = []
    unchanged: int = 0
    notes: list[str] = []


def compare_candidates(report: Report) -> Comparison:
    """Compare every pair of candidates, with the higher ranked one as `b`."""
    scores = _task_scores(report)
    pairs = [
        _compare_scores(low, high, scores[low], scores[high])
        for high, low in combinations(scores, 2)
    ]
    return Comparison(pairs=pairs)


def compare_reports(first: Report, second: Report) -> Comparison:
    """Compare two runs.

    Candidates are matched by name. If each report has only one, those two are matched.
    """
    before, after = _task_scores(first), _task_scores(second)
    names = {name: name for name in after if name in before}
    if len(before) == len(after) == 1:
        names = dict(zip(before, after, strict=True))
    old = {_case_key(case, names.get(case.candidate, case.candidate)): case for case in first.cases}
    new = {_case_key(case, case.candidate): case for case in second.cases}
    changes = [_case_change(old.get(key), new.get(key)) for key in old | new]
    return Comparison(
        pairs=[_compare_scores(a, b, before[a], after[b]) for a, b in names.items()],
        cases=sorted(filter(None, changes), key=lambda change: change.id),
        unchanged=changes.count(None),
        notes=list(_comparison_notes(first, second, names)),
    )


def _task_scores(report: Report) -> dict[str, TaskScores]:
    """Return the per-task scores behind each candidate's `score_all`, in rank order."""
    broken = broken_tasks(report.run, report.cases)
    tasks = [task for task in selected_tasks(report.run, report.cases) if task not in broken]
    cases = group_cases(report.cases, lambda case: case.candidate)
    scores = {}
    for entry in report.summary:
        outcomes = task_outcomes(cases.get(entry.candidate, ()))
        scores[entry.candidate] = {
            task: outcomes[task].score_all if task in outcomes else 0.0 for task in tasks
        }
    return scores


def _compare_scores(a: str, b: str, scores_a: TaskScores, scores_b: TaskScores) -> CandidatePair:
    shared = [task for task in scores_a if task in scores_b]
    differences = [scores_b[task] - scores_a[task] for task in shared]
    return CandidatePair(
        a=a,
        b=b,
        tasks=len(shared),
        score_a=mean([scores_a[task] for task in shared]),
        score_b=mean([scores_b[task] for task in shared]),
        difference=mean(differences),
        interval=bootstrap(differences),
        better=sum(difference > SCORE_EPSILON for difference in differences),
        worse=sum(difference < -SCORE_EPSILON for difference in differences),
    )


def _case_key(case: CaseResult, candidate: str) -> tuple[object, ...]:
    return case.task, candidate, case.mode, case.sample, case.seed, case.repeat


def _case_change(old: CaseResult | None, new: CaseResult | None) -> CaseChange | None:
    kind: ChangeKind
    if old is None or new is None:
        kind = "added" if old is None else "removed"
    elif "broken" not in (old.status, new.status) and is_worse(new, old):
        kind = "regressed"
    elif "broken" not in (old.status, new.status) and is_worse(old, new):
        kind = "improved"
    elif old.status != new.status:
        kind = "changed"
    else:
        return None
    before, after = (CaseOutcome(case.status, case.score) if case else None for case in (old, new))
    return CaseChange(next(case.id for case in (new, old) if case), kind, before, after)


def _comparison_notes(first: Report, second: Report, names: dict[str, str]) -> Iterator[str]:
    """Yield a note for each difference between the runs that limits the comparison."""
    for side, report, paired in (("A", first, names.keys()), ("B", second, names.values())):
        if unmatched := [
            entry.candidate for entry in report.summary if entry.candidate not in paired
        ]:
            yield f"Only in {side}: {format_names(unmatched)}."
        if report.run.finished is None:
            yield f"Run {side} has not finished."
    old, new = (selected_tasks(report.run, report.cases).keys() for report in (first, second))
    broken = broken_tasks(first.run, first.cases) | broken_tasks(second.run, second.cases)
    if unpaired := (old ^ new) | broken:
        yield f"Tasks left out (broken, or not selected in both runs): {format_names(unpaired)}."
    metrics = {case.task: case.metric for case in first.cases if case.metric}
    if rescored := {
        case.task
        for case in second.cases
        if case.metric and metrics.get(case.task, case.metric) != case.metric
    }:
        yield f"Scored by different metrics: {format_names(rescored)}."
    timed_a, timed_b = (
        {case.task for case in each.cases if case.timed} for each in (first, second)
    )
    if retimed := (timed_a ^ timed_b) & old & new:
        yield f"Deadlines were judged in only one of the runs: {format_names(retimed)}."
    a, b = (report.run.options.get("limit") or "not set" for report in (first, second))
    if a != b:
        yield one_line(f"The runs asked different questions: --limit is {a} in A and {b} in B.")
    packs = first.run.packs
    if edited := [name for name, new in second.run.packs.items() if packs.get(name, new) != new]:
        yield f"The tasks or data of these packs differ between the runs: {format_names(edited)}."
