"""Compare two reports, or the candidates of one report, task by task."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from msgspec import Struct

from pytest_nlsense.reporting.baseline import is_worse
from pytest_nlsense.reporting.conditions import require_same_splits, splits_of
from pytest_nlsense.reporting.formats.captions import provisional
from pytest_nlsense.reporting.formatting import format_names
from pytest_nlsense.reporting.ranking.outcomes import faulty_tasks, selected_tasks
from pytest_nlsense.reporting.ranking.paired import (
    PairedTest,
    PairedVerdict,
    deciding_test,
    paired_tests,
)
from pytest_nlsense.reporting.ranking.rows import Row, make_rows
from pytest_nlsense.reporting.ranking.statistics import Interval
from pytest_nlsense.reporting.ranking.summary import rankings
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.result import FORMAT, SCORE_EPSILON, CaseResult, Status
from pytest_nlsense.text import one_line

ChangeKind = Literal["regressed", "improved", "changed", "added", "removed"]


class CandidatePair(Struct, frozen=True, kw_only=True):
    """Two rows, over the tasks that both selected. The keys up to `worse` are of `score_all`."""

    a: str
    b: str
    suite: str
    tasks: int
    score_a: float | None
    score_b: float | None
    difference: float | None  # b - a
    interval: Interval | None
    better: int  # tasks on which b scores more
    worse: int
    verdict: PairedVerdict  # on b, as a leaderboard would give it
    tests: list[PairedTest]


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
    """Compare every pair of rows that are ranked together, with the higher one as `b`."""
    rows, groups = make_rows(report.run, report.cases), list(rankings(report.summary))
    pairs = [
        _compare_rows(rows[low.key], rows[high.key], high.ranked_by)
        for entries in groups
        for high, low in combinations(entries, 2)
    ]
    apart = "Suites, and timed and untimed rows, are not compared with each other."
    notes = [provisional(report), apart if len(groups) > 1 else None]
    return Comparison(pairs=pairs, notes=list(filter(None, notes)))


def compare_reports(first: Report, second: Report) -> Comparison:
    """Compare two runs, row by row and case by case."""
    require_same_splits(splits_of(first.cases), splits_of(second.cases), ("Run A", "run B"))
    pairs, *unmatched = match_rows(first, second)
    names = {a.key.candidate: b.key.candidate for a, b in pairs}
    old = {_case_key(case, names.get(case.candidate, case.candidate)): case for case in first.cases}
    new = {_case_key(case, case.candidate): case for case in second.cases}
    changes = [_case_change(old.get(key), new.get(key)) for key in old | new]
    ranked_by = {entry.suite: entry.ranked_by for entry in second.summary}
    return Comparison(
        pairs=[_compare_rows(a, b, ranked_by[b.key.suite]) for a, b in pairs],
        cases=sorted(filter(None, changes), key=lambda change: change.id),
        unchanged=changes.count(None),
        notes=list(_comparison_notes(first, second, unmatched)),
    )


def match_rows(first: Report, second: Report) -> tuple[list[tuple[Row, Row]], list[Row], list[Row]]:
    """Return the pairs of rows, then the rows that only `first` has, then only `second`.

    Candidates are matched by name. If each report has only one, those two are matched. A
    candidate that has a row for each mode in either report is matched mode by mode.
    """
    old_names, new_names = ({entry.candidate for entry in r.summary} for r in (first, second))
    by_mode = {entry.candidate for r in (first, second) for entry in r.summary if entry.mode}
    old_name = {}
    if len(old_names) == len(new_names) == 1:
        old_name = {min(new_names): min(old_names)}
        by_mode = old_names | new_names if by_mode else by_mode
    before, after = (make_rows(r.run, r.cases, by_mode) for r in (first, second))
    order = [(entry.suite, entry.candidate) for entry in second.summary]
    pairs, added = [], []
    for key in sorted(after, key=lambda key: order.index(key[:2])):
        old_key = key._replace(candidate=old_name.get(key.candidate, key.candidate))
        if old := before.pop(old_key, None):
            pairs.append((old, after[key]))
        else:
            added.append(after[key])
    return pairs, list(before.values()), added


def rescored_tasks(first: Report, second: Report) -> set[str]:
    """Name the tasks that the two runs scored with different metrics."""
    metrics = {case.task: case.metric for case in first.cases if case.metric}
    return {
        case.task
        for case in second.cases
        if case.metric and metrics.get(case.task, case.metric) != case.metric
    }


def _compare_rows(a: Row, b: Row, ranked_by: str) -> CandidatePair:
    tests = paired_tests(a, b)
    scores = tests[1]
    shared = {*a.counted} & {*b.counted}
    changes = [b.value("score_all", task) - a.value("score_all", task) for task in shared]
    return CandidatePair(
        a=a.key.label,
        b=b.key.label,
        suite=b.key.suite,
        tasks=len(shared),
        score_a=scores.a,
        score_b=scores.b,
        difference=scores.difference,
        interval=scores.interval,
        better=sum(change > SCORE_EPSILON for change in changes),
        worse=sum(change < -SCORE_EPSILON for change in changes),
        verdict=deciding_test(tests, ranked_by).verdict,
        tests=tests,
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


def _comparison_notes(first: Report, second: Report, unmatched: list[list[Row]]) -> Iterator[str]:
    """Yield a note for each difference between the runs that limits the comparison."""
    for side, report, rows in zip("AB", (first, second), unmatched, strict=True):
        if rows:
            yield f"Only in {side}: {format_names({row.key.label for row in rows})}."
        if warning := provisional(report):
            yield f"Run {side} is {warning}"
    old, new = (selected_tasks(report.run, report.cases).keys() for report in (first, second))
    faulty = faulty_tasks(first.run, first.cases) | faulty_tasks(second.run, second.cases)
    if unpaired := (old ^ new) | faulty:
        yield f"Tasks left out (faulty, or not selected in both runs): {format_names(unpaired)}."
    if rescored := rescored_tasks(first, second):
        yield f"Scored by different metrics: {format_names(rescored)}."
    timed_a, timed_b = (
        {case.task for case in each.cases if case.timed} for each in (first, second)
    )
    if retimed := (timed_a ^ timed_b) & old & new:
        yield f"Deadlines were judged in only one of the runs: {format_names(retimed)}."
    if (a := first.conditions["seeds"]) != (b := second.conditions["seeds"]):
        yield f"The runs differ in their seeds: {a} in A and {b} in B."
    a, b = (report.run.options.get("limit") or "not set" for report in (first, second))
    if a != b:
        yield one_line(f"The runs asked different questions: --limit is {a} in A and {b} in B.")
    packs = first.run.packs
    if edited := [name for name, new in second.run.packs.items() if packs.get(name, new) != new]:
        yield f"The tasks or data of these packs differ between the runs: {format_names(edited)}."
