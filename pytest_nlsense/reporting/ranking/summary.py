"""Summarize and rank the rows of a leaderboard."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import asdict, replace

from pytest_nlsense.reporting.cost import Cost, Generation, cost_of, merge_generations
from pytest_nlsense.reporting.ranking.figures import Figures, compute_figures
from pytest_nlsense.reporting.ranking.outcomes import (
    TaskOutcome,
    group_cases,
    task_outcomes,
    untimed_cases,
)
from pytest_nlsense.reporting.ranking.paired import PairedTest, deciding_test, paired_tests
from pytest_nlsense.reporting.ranking.rows import Row, RowKey, make_rows
from pytest_nlsense.reporting.ranking.statistics import Interval, mean
from pytest_nlsense.reporting.run_info import DeclaredTask, RunInfo
from pytest_nlsense.result import CLEAN, CaseResult

RANK_FIGURES = ("solved", "score_all")
_SAMPLE_COUNTS = (1, 3, 5)
_TASK_GROUPS: dict[str, Callable[[DeclaredTask], Iterable[str | None]]] = {
    "domain": lambda task: [task.domain],
    "difficulty": lambda task: [task.difficulty],
    "tag": lambda task: task.tags,
}


class TaskScore(Struct, frozen=True):
    """A row's `score_all` on a task that has recordings, with a 95% interval over them."""

    score: float
    interval: Interval | None
    recordings: int


class Summary(Figures, frozen=True, kw_only=True):
    """One row of the leaderboard. `left_out` names the faulty tasks, which no figure counts."""

    candidate: str
    mode: str | None = None  # set if the candidate has a row for each mode
    suite: str = "core"
    rank: int = 0  # among the rows with the same `suite` and `timed`
    ranked_by: str = "solved"
    timed: bool = False
    untimed: int = 0  # tasks that have a deadline, and were judged on content alone
    provisional: bool = False
    left_out: tuple[str, ...] = ()
    versus_next: PairedTest | None = None  # b is this row, and a is the one below it
    generation: Generation | None = None
    cost: Cost | None = None
    task_scores: dict[str, TaskScore]
    by: dict[str, dict[str, Figures]]

    @property
    def key(self) -> RowKey:
        return RowKey(self.suite, self.candidate, self.mode)


def sample_counts(run: RunInfo) -> Sequence[int]:
    """Return the values of k to report."""
    return run.options.get("k") or _SAMPLE_COUNTS


def rankings(summary: Iterable[Summary]) -> Iterator[list[Summary]]:
    """Split a sorted summary into the groups of rows that are ranked against each other."""
    for _, entries in groupby(summary, lambda entry: (entry.suite, entry.timed)):
        yield list(entries)


def summarize(run: RunInfo, cases: Sequence[CaseResult]) -> list[Summary]:
    """Return a summary of each row: by suite, then timed before untimed, then best first."""
    rows = make_rows(run, cases)
    provisional = {key.suite for key, row in rows.items() if _is_incomplete(run, row)}
    timed = {key.suite for key, row in rows.items() if any(case.timed for case in row.cases)}
    entries = [
        replace(
            _summary(run, row),
            provisional=key.suite in provisional,
            timed=key.suite in timed and _faces_deadlines(run, row),
        )
        for key, row in rows.items()
    ]
    entries.sort(key=lambda e: (e.suite, not e.timed, _rank_key(e), -e.tasks, e.key.label))
    summary = []
    for ranking in rankings(entries):
        keys = list(map(_rank_key, ranking))
        for entry, key, below in zip(ranking, keys, [*ranking[1:], None], strict=True):
            tests = paired_tests(rows[below.key], rows[entry.key]) if below else None
            versus_next = deciding_test(tests, entry.ranked_by) if tests else None
            summary.append(replace(entry, rank=1 + keys.index(key), versus_next=versus_next))
    return summary


def _is_incomplete(run: RunInfo, row: Row) -> bool:
    has_gaps = any(case.status in ("skipped", "broken") for case in row.cases)
    return has_gaps or bool(row.left_out) or not run.finished


def _faces_deadlines(run: RunInfo, row: Row) -> bool:
    """Return false for a row of batch agents, and for one that left every deadline to them."""
    if any(case.timed for case in row.cases):
        return True
    modes = {case.mode for case in row.cases if case.status != "missing"}
    return modes != {"batch"} and not untimed_cases(run, row.cases)


def _task_score(outcome: TaskOutcome) -> TaskScore:
    """Average the cases' intervals. They share their recordings, so more cases narrow nothing."""
    bounds = [c.recordings_interval if c.status in CLEAN else (0.0, 0.0) for c in outcome.cases]
    known = list(filter(None, bounds))
    low, high = (mean([each[end] for each in known]) or 0.0 for end in (0, 1))
    recordings = max(len(case.recordings) for case in outcome.cases)
    return TaskScore(outcome.score_all, (low, high) if known == bounds else None, recordings)


def _rank_key(entry: Summary) -> list[float]:
    # Round, so that floating-point error cannot break a tie.
    return [-round(entry.value(name) or 0.0, 9) for name in (entry.ranked_by, "score_all")]


def _summary(run: RunInfo, row: Row) -> Summary:
    suite, candidate, mode = row.key
    figures = compute_figures(row.outcomes, row.tasks, row.left_out, sample_counts(run))
    logs = [
        origin.generation
        for origin in run.origins
        if (origin.suite, origin.candidate) == (suite, candidate) and mode in (None, origin.mode)
    ]
    generation = merge_generations(logs) if logs else None
    cost = None
    if run.prices:
        is_solver = all(row.tasks[task].has_solver for task in row.outcomes)
        models = run.models_of(candidate)
        cost = cost_of(run.prices, generation, figures.usage, models, is_solver=is_solver)
    return Summary(
        **asdict(figures),
        candidate=candidate,
        mode=mode,
        suite=suite,
        ranked_by=run.options.get("rank_by") or ("solved" if suite == "core" else "score_all"),
        untimed=len({case.task for case in untimed_cases(run, row.cases)}),
        left_out=tuple(sorted(row.left_out)),
        generation=generation,
        cost=cost,
        task_scores={
            task: _task_score(outcome)
            for task, outcome in sorted(row.outcomes.items())
            if any(case.recordings for case in outcome.cases)
        },
        by=_breakdowns(run, row),
    )


def _breakdowns(run: RunInfo, row: Row) -> dict[str, dict[str, Figures]]:
    """Compute the figures for each group of tasks. A mode's are the tasks with a file in it."""
    counts = sample_counts(run)
    with_files = (case for case in row.cases if case.status != "missing")
    by: dict[str, dict[str, Figures]] = {"mode": {}}
    for mode, cases in sorted(group_cases(with_files, lambda case: case.mode).items()):
        outcomes = task_outcomes(run, cases)
        by["mode"][mode] = compute_figures(outcomes, outcomes, row.left_out, counts)
    for kind, keys in _TASK_GROUPS.items():
        groups = defaultdict(list)
        for task in row.tasks.values():
            for key in set(filter(None, keys(task))):
                groups[key].append(task.name)
        by[kind] = {
            key: compute_figures(row.outcomes, groups[key], row.left_out, counts)
            for key in sorted(groups)
        }
    return by
