"""The figures of each candidate: cases are averaged within a task first, then over tasks."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from pytest_nlsense.reporting.run_info import DeclaredTask, RunInfo
from pytest_nlsense.reporting.statistics import Interval, bootstrap, mean, pass_at
from pytest_nlsense.result import STATUSES, CaseResult, Usage, total_usage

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
    """How a candidate did on a set of tasks. A mean over nothing is null."""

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
    """A candidate's figures. `left_out` names the broken tasks, which `score_all` omits."""

    candidate: str
    rank: int
    left_out: tuple[str, ...] = ()
    by: dict[str, dict[str, Figures]] = {}


class TaskOutcome(Struct, frozen=True):
    """One candidate's cases on one task. The rates are None if it was not attempted."""

    statuses: Counter[str]
    usage: Usage
    score_all: float
    success_rate: float | None
    pass_rate: float | None
    score: float | None
    sample_scores: list[float]  # in the order of their numbers
    samples_passing: int


def group(
    cases: Iterable[CaseResult], key: Callable[[CaseResult], Key]
) -> dict[Key, list[CaseResult]]:
    groups = defaultdict(list)
    for case in cases:
        groups[key(case)].append(case)
    return dict(groups)


def broken_tasks(run: RunInfo, cases: Iterable[CaseResult]) -> set[str]:
    return {*run.unreadable, *(case.task for case in cases if case.status == "broken")}


def selected_tasks(run: RunInfo, cases: Iterable[CaseResult]) -> dict[str, DeclaredTask]:
    """The run's tasks by name, with what the cases tell of any that it does not declare."""
    tasks = {name: DeclaredTask(name=name) for name in run.unreadable}
    tasks |= {task.name: task for task in run.tasks}
    for case in cases:
        if case.task not in tasks:
            tasks[case.task] = DeclaredTask(
                name=case.task, domain=case.domain, difficulty=case.difficulty, tags=case.tags
            )
    return dict(sorted(tasks.items()))


def task_outcomes(cases: Iterable[CaseResult]) -> dict[str, TaskOutcome]:
    """One candidate's cases, reduced to an outcome for each task."""
    return {task: _outcome(own) for task, own in group(cases, lambda case: case.task).items()}


def summarize(run: RunInfo, cases: Sequence[CaseResult]) -> list[Summary]:
    """An entry for each candidate, best first."""
    tasks = selected_tasks(run, cases)
    broken = broken_tasks(run, cases)
    groups = {kind: _task_groups(tasks.values(), keys) for kind, keys in _TASK_GROUPS.items()}
    by_candidate = group(cases, lambda case: case.candidate)
    # A faulty task file gives a broken case that belongs to no candidate.
    names = {*run.candidates, *(case.candidate for case in cases if case.status != "broken")}
    outcomes = {name: task_outcomes(by_candidate.get(name, ())) for name in names}
    overall = {name: _figures(outcomes[name], tasks, broken) for name in names}
    # Rounded, so that the last bit of a float breaks no tie.
    standing = {name: round(overall[name].score_all or 0.0, 9) for name in names}

    summary = []
    for name in sorted(names, key=lambda name: (-standing[name], -overall[name].tasks, name)):
        ran = [case for case in by_candidate.get(name, ()) if case.status != "missing"]
        modes = sorted(group(ran, lambda case: case.mode).items())
        by = {"mode": {mode: _figures(task_outcomes(own), tasks, broken) for mode, own in modes}}
        for kind, members in groups.items():
            by[kind] = {key: _figures(outcomes[name], own, broken) for key, own in members.items()}
        summary.append(
            Summary(
                **asdict(overall[name]),
                candidate=name,
                rank=1 + sum(other > standing[name] for other in standing.values()),
                left_out=tuple(sorted(broken)),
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
    files = group(attempted, lambda case: (-1 if case.sample is None else case.sample, case.mode))
    samples = [files[key] for key in sorted(files)]
    return TaskOutcome(
        statuses=Counter(case.status for case in cases),
        usage=total_usage(case.usage for case in cases),
        score_all=_total_score(attempted) / len(cases),
        success_rate=mean([case.status in CLEAN for case in attempted]),
        pass_rate=mean([case.status == "passed" for case in attempted]),
        score=mean([case.score or 0.0 for case in attempted]),
        sample_scores=[_total_score(sample) / len(sample) for sample in samples],
        samples_passing=sum(all(case.status == "passed" for case in own) for own in samples),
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
    fewest = min((len(outcome.sample_scores) for outcome in attempted), default=0)
    counts = [k for k in SAMPLE_COUNTS if k <= fewest]

    def over_tasks(figure: Callable[[TaskOutcome, int], float]) -> dict[str, float]:
        return {
            str(k): math.fsum(figure(outcome, k) for outcome in attempted) / len(attempted)
            for k in counts
        }

    return Figures(
        tasks=len(attempted),
        tasks_total=len(tasks),
        statuses={name: sum(each.statuses.get(name, 0) for each in present) for name in STATUSES},
        success_rate=mean([each.success_rate or 0.0 for each in attempted]),
        pass_rate=mean([each.pass_rate or 0.0 for each in attempted]),
        score=mean([each.score or 0.0 for each in attempted]),
        score_all=mean(scores),
        interval=bootstrap(scores),
        pass_at=over_tasks(lambda own, k: pass_at(k, len(own.sample_scores), own.samples_passing)),
        best_of=over_tasks(lambda own, k: max(own.sample_scores[:k])),
        usage=total_usage(each.usage for each in present),
    )
