"""Summarize each candidate. Cases are averaged within a task first, then over tasks."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from pytest_nlsense.reporting.run_info import DeclaredTask, RunInfo
from pytest_nlsense.reporting.statistics import Interval, bootstrap, mean, pass_at
from pytest_nlsense.result import STATUSES, CaseResult, Latency, Usage, total_usage

CLEAN = frozenset({"passed", "mismatch"})
ATTEMPTED = CLEAN | {"error", "limit"}
SAMPLE_COUNTS = (1, 3, 5)
_TASK_GROUPS: dict[str, Callable[[DeclaredTask], Iterable[str | None]]] = {
    "domain": lambda task: [task.domain],
    "difficulty": lambda task: [task.difficulty],
    "tag": lambda task: task.tags,
}
Key = TypeVar("Key")


class Figures(Struct, frozen=True, kw_only=True):
    """A candidate's results on a set of tasks. A mean of no values is null."""

    tasks: int
    tasks_total: int
    statuses: dict[str, int]
    success_rate: float | None
    pass_rate: float | None
    score: float | None
    score_all: float | None
    interval: Interval | None
    pass_at: dict[str, float]
    best_of: dict[str, float]
    usage: Usage = Usage()


class Summary(Figures, frozen=True, kw_only=True):
    """A candidate's overall results. `left_out` names the broken tasks that `score_all` omits."""

    candidate: str
    rank: int
    left_out: tuple[str, ...] = ()
    latency: Latency | None = None  # the median of its cases' medians, and the greatest of all
    untimed: int = 0  # see `untimed_cases`
    by: dict[str, dict[str, Figures]] = {}


class TaskOutcome(Struct, frozen=True):
    """One candidate's cases on one task. The rates are None if it was not attempted."""

    statuses: Counter[str]
    usage: Usage
    score_all: float
    success_rate: float | None
    pass_rate: float | None
    score: float | None
    sample_scores: list[float]  # ordered by sample number
    samples_passing: int


def group_cases(
    cases: Iterable[CaseResult], key: Callable[[CaseResult], Key]
) -> dict[Key, list[CaseResult]]:
    groups = defaultdict(list)
    for case in cases:
        groups[key(case)].append(case)
    return dict(groups)


def broken_tasks(run: RunInfo, cases: Iterable[CaseResult]) -> set[str]:
    return {*run.unreadable, *(case.task for case in cases if case.status == "broken")}


def selected_tasks(run: RunInfo, cases: Iterable[CaseResult]) -> dict[str, DeclaredTask]:
    """Return the run's tasks by name, including any that only the cases mention."""
    tasks = {name: DeclaredTask(name=name) for name in run.unreadable}
    tasks |= {task.name: task for task in run.tasks}
    for case in cases:
        if case.task not in tasks:
            tasks[case.task] = DeclaredTask(
                name=case.task, domain=case.domain, difficulty=case.difficulty, tags=case.tags
            )
    return dict(sorted(tasks.items()))


def untimed_cases(run: RunInfo, cases: Iterable[CaseResult]) -> list[CaseResult]:
    """Return the cases that were scored on content alone, although their task has a deadline."""
    timed = {
        task.name for task in run.tasks if any(each.deadline is not None for each in task.outputs)
    }
    return [c for c in cases if c.task in timed and c.score is not None and not c.timed]


def overall_latency(cases: Iterable[CaseResult]) -> Latency | None:
    found = [case.latency for case in cases if case.latency]
    if not found:
        return None
    medians, middle = sorted(each.median for each in found), len(found) // 2
    return Latency((medians[middle] + medians[~middle]) / 2, max(each.max for each in found))


def task_outcomes(cases: Iterable[CaseResult]) -> dict[str, TaskOutcome]:
    """Reduce one candidate's cases to one outcome for each task."""
    return {
        task: _outcome(subset)
        for task, subset in group_cases(cases, lambda case: case.task).items()
    }


def summarize(run: RunInfo, cases: Sequence[CaseResult]) -> list[Summary]:
    """Return a summary for each candidate, best first."""
    tasks = selected_tasks(run, cases)
    broken = broken_tasks(run, cases)
    groups = {kind: _task_groups(tasks.values(), keys) for kind, keys in _TASK_GROUPS.items()}
    by_candidate = group_cases(cases, lambda case: case.candidate)
    # An invalid task file produces a broken case that belongs to no candidate.
    names = {*run.candidates, *(case.candidate for case in cases if case.status != "broken")}
    outcomes = {name: task_outcomes(by_candidate.get(name, ())) for name in names}
    overall = {name: _figures(outcomes[name], tasks, broken) for name in names}
    # Round, so that floating-point error cannot break a tie.
    rank_score = {name: round(overall[name].score_all or 0.0, 9) for name in names}

    summary = []
    for name in sorted(names, key=lambda name: (-rank_score[name], -overall[name].tasks, name)):
        ran = [case for case in by_candidate.get(name, ()) if case.status != "missing"]
        modes = sorted(group_cases(ran, lambda case: case.mode).items())
        by = {
            "mode": {mode: _figures(task_outcomes(subset), tasks, broken) for mode, subset in modes}
        }
        for kind, members in groups.items():
            by[kind] = {
                key: _figures(outcomes[name], subset, broken) for key, subset in members.items()
            }
        summary.append(
            Summary(
                **asdict(overall[name]),
                candidate=name,
                rank=1 + sum(other > rank_score[name] for other in rank_score.values()),
                left_out=tuple(sorted(broken)),
                latency=overall_latency(ran),
                untimed=len(untimed_cases(run, ran)),
                by=by,
            )
        )
    return summary


def _task_groups(
    tasks: Iterable[DeclaredTask], keys: Callable[[DeclaredTask], Iterable[str | None]]
) -> dict[str, set[str]]:
    groups = defaultdict(set)
    for task in tasks:
        for key in filter(None, keys(task)):
            groups[key].add(task.name)
    return dict(sorted(groups.items()))


def _outcome(cases: list[CaseResult]) -> TaskOutcome:
    attempted = [case for case in cases if case.status in ATTEMPTED]
    # A sample is one agent file; its cases are its seeds and repeats.
    files = group_cases(
        attempted, lambda case: (-1 if case.sample is None else case.sample, case.mode)
    )
    samples = [files[key] for key in sorted(files)]
    return TaskOutcome(
        statuses=Counter(case.status for case in cases),
        usage=total_usage(case.usage for case in cases),
        score_all=_total_score(attempted) / len(cases),
        success_rate=mean([case.status in CLEAN for case in attempted]),
        pass_rate=mean([case.status == "passed" for case in attempted]),
        score=mean([case.score or 0.0 for case in attempted]),
        sample_scores=[_total_score(sample) / len(sample) for sample in samples],
        samples_passing=sum(all(case.status == "passed" for case in subset) for subset in samples),
    )


def _total_score(cases: Iterable[CaseResult]) -> float:
    return math.fsum(case.score or 0.0 for case in cases)


def _figures(
    outcomes: Mapping[str, TaskOutcome], tasks: Collection[str], broken: Collection[str]
) -> Figures:
    present = [outcomes[task] for task in tasks if task in outcomes]
    attempted = [outcome for outcome in present if outcome.sample_scores]
    scores = [
        outcomes[task].score_all if task in outcomes else 0.0
        for task in tasks
        if task not in broken
    ]
    min_samples = min((len(outcome.sample_scores) for outcome in attempted), default=0)
    counts = [k for k in SAMPLE_COUNTS if k <= min_samples]

    def over_tasks(figure: Callable[[TaskOutcome, int], float]) -> dict[str, float]:
        return {
            str(k): math.fsum(figure(outcome, k) for outcome in attempted) / len(attempted)
            for k in counts
        }

    return Figures(
        tasks=len(attempted),
        tasks_total=len(tasks),
        statuses={
            name: sum(outcome.statuses.get(name, 0) for outcome in present) for name in STATUSES
        },
        success_rate=mean([outcome.success_rate or 0.0 for outcome in attempted]),
        pass_rate=mean([outcome.pass_rate or 0.0 for outcome in attempted]),
        score=mean([outcome.score or 0.0 for outcome in attempted]),
        score_all=mean(scores),
        interval=bootstrap(scores),
        pass_at=over_tasks(
            lambda outcome, k: pass_at(k, len(outcome.sample_scores), outcome.samples_passing)
        ),
        best_of=over_tasks(lambda outcome, k: max(outcome.sample_scores[:k])),
        usage=total_usage(outcome.usage for outcome in present),
    )
