"""Comparing two reports, or the candidates of one. Differences are paired by task."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from msgspec import Struct

from pytest_nlsense.reporting.baseline import is_worse
from pytest_nlsense.reporting.leaderboard import some_names
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.reporting.statistics import Interval, bootstrap, mean
from pytest_nlsense.reporting.summary import broken_tasks, group, selected_tasks, task_outcomes
from pytest_nlsense.result import FORMAT, SLACK, CaseResult, Status
from pytest_nlsense.text import one_line

Kind = Literal["regressed", "improved", "changed", "added", "removed"]
Scores = dict[str, float]  # by task


class Pair(Struct, frozen=True, kw_only=True):
    """Two sides' `score_all` over the tasks that both selected. `difference` is b less a."""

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


class Change(Struct, frozen=True):
    id: str
    change: Kind
    before: CaseOutcome | None
    after: CaseOutcome | None


class Comparison(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    pairs: list[Pair]
    cases: list[Change] = []
    unchanged: int = 0
    notes: list[str] = []


def compare_candidates(report: Report) -> Comparison:
    """Every pair, with the higher ranked as `b`."""
    scores = _task_scores(report)
    pairs = [_pair(low, high, scores[low], scores[high]) for high, low in combinations(scores, 2)]
    return Comparison(pairs=pairs)


def compare_reports(first: Report, second: Report) -> Comparison:
    """Candidates are matched by name, or with each other if both reports have only one."""
    before, after = _task_scores(first), _task_scores(second)
    names = {name: name for name in after if name in before}
    if len(before) == len(after) == 1:
        names = dict(zip(before, after, strict=True))
    old = {_place(case, names.get(case.candidate, case.candidate)): case for case in first.cases}
    new = {_place(case, case.candidate): case for case in second.cases}
    found = [_change(old.get(place), new.get(place)) for place in old | new]
    return Comparison(
        pairs=[_pair(a, b, before[a], after[b]) for a, b in names.items()],
        cases=sorted(filter(None, found), key=lambda change: change.id),
        unchanged=found.count(None),
        notes=list(_caveats(first, second, names)),
    )


def _task_scores(report: Report) -> dict[str, Scores]:
    """For each candidate in rank order, the terms of its `score_all`."""
    broken = broken_tasks(report.run, report.cases)
    tasks = [task for task in selected_tasks(report.run, report.cases) if task not in broken]
    cases = group(report.cases, lambda case: case.candidate)
    scores = {}
    for entry in report.summary:
        own = task_outcomes(cases.get(entry.candidate, ()))
        scores[entry.candidate] = {
            task: own[task].score_all if task in own else 0.0 for task in tasks
        }
    return scores


def _pair(a: str, b: str, scores_a: Scores, scores_b: Scores) -> Pair:
    shared = [task for task in scores_a if task in scores_b]
    differences = [scores_b[task] - scores_a[task] for task in shared]
    return Pair(
        a=a,
        b=b,
        tasks=len(shared),
        score_a=mean([scores_a[task] for task in shared]),
        score_b=mean([scores_b[task] for task in shared]),
        difference=mean(differences),
        interval=bootstrap(differences),
        better=sum(difference > SLACK for difference in differences),
        worse=sum(difference < -SLACK for difference in differences),
    )


def _place(case: CaseResult, candidate: str) -> tuple[object, ...]:
    return case.task, candidate, case.mode, case.sample, case.seed, case.repeat


def _change(old: CaseResult | None, new: CaseResult | None) -> Change | None:
    kind: Kind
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
    return Change(next(case.id for case in (new, old) if case), kind, before, after)


def _caveats(first: Report, second: Report, names: dict[str, str]) -> Iterator[str]:
    """Whatever makes the two reports less than like for like."""
    for side, report, paired in (("A", first, names.keys()), ("B", second, names.values())):
        if alone := [entry.candidate for entry in report.summary if entry.candidate not in paired]:
            yield f"Only in {side}: {some_names(alone)}."
        if report.run.finished is None:
            yield f"The run of {side} has not finished."
    old, new = (selected_tasks(report.run, report.cases).keys() for report in (first, second))
    broken = broken_tasks(first.run, first.cases) | broken_tasks(second.run, second.cases)
    if unpaired := (old ^ new) | broken:
        yield f"Left out, as broken or not selected in both: {some_names(unpaired)}."
    metrics = {case.task: case.metric for case in first.cases if case.metric}
    if rescored := {
        case.task
        for case in second.cases
        if case.metric and metrics.get(case.task, case.metric) != case.metric
    }:
        yield f"Scored by different metrics: {some_names(rescored)}."
    a, b = (report.run.options.get("limit") or "not set" for report in (first, second))
    if a != b:
        yield one_line(f"The runs asked different questions: --limit is {a} in A and {b} in B.")
    packs = first.run.packs
    if edited := [name for name, new in second.run.packs.items() if packs.get(name, new) != new]:
        yield f"The tasks or data of these packs differ between the runs: {some_names(edited)}."
