"""Reduce cases to one outcome for each task, and decide which tasks count."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct

from pytest_nlsense.reporting.ranking.statistics import mean
from pytest_nlsense.reporting.run_info import DeclaredTask, RunInfo
from pytest_nlsense.result import ATTEMPTED, CLEAN, CaseResult, Usage, total_usage

Key = TypeVar("Key")

# Release 0.1 did not record `faulty_task`. These are its messages for the other causes.
_OTHER_CAUSE_IN_0_1 = re.compile(
    r"broken: (The (endpoint|gateway|reply|metric|connection to the controller)|the case was) "
)


class SampleOutcome(Struct, frozen=True):
    """One agent file, over its seeds and repeats."""

    passed: bool
    clean: bool
    score: float  # an `error` or a `limit` counts as 0
    own_score: float  # an `error` or a `limit` keeps its score


class TaskOutcome(Struct, frozen=True):
    """One row's cases on one task. The rates are None if none of them ran."""

    cases: list[CaseResult]
    statuses: Counter[str]
    usage: Usage
    solved: float
    score_all: float
    success_rate: float | None
    pass_rate: float | None
    score: float | None
    samples: list[SampleOutcome]  # ordered by sample number


def group_cases(
    cases: Iterable[CaseResult], key: Callable[[CaseResult], Key]
) -> dict[Key, list[CaseResult]]:
    groups = defaultdict(list)
    for case in cases:
        groups[key(case)].append(case)
    return dict(groups)


def has_faulty_task(case: CaseResult) -> bool:
    """Return whether the task file, its data or its reference broke the case."""
    if case.faulty_task is None:
        return case.status == "broken" and not _OTHER_CAUSE_IN_0_1.match(case.message)
    return case.faulty_task


def faulty_tasks(run: RunInfo, cases: Iterable[CaseResult]) -> set[str]:
    return {*run.unreadable, *(case.task for case in cases if has_faulty_task(case))}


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
    timed = {task.name for task in run.tasks if task.has_deadline}
    return [c for c in cases if c.task in timed and c.score is not None and not c.timed]


def counted_score(case: CaseResult) -> float:
    """Return what a case adds to `score_all`: its score if it ran cleanly, else 0."""
    return case.score or 0.0 if case.status in CLEAN else 0.0


def task_outcomes(run: RunInfo, cases: Iterable[CaseResult]) -> dict[str, TaskOutcome]:
    """Reduce one row's cases to one outcome for each task."""
    # In a run that was stopped, a sample has not passed until all of its cases have.
    planned = len(run.options.get("seed") or [0]) * (run.options.get("repeat") or 1)
    return {
        task: _outcome(subset, 1 if run.finished else planned)
        for task, subset in group_cases(cases, lambda case: case.task).items()
    }


def _outcome(cases: list[CaseResult], min_cases: int) -> TaskOutcome:
    ran = [case for case in cases if case.status in ATTEMPTED]
    files = group_cases(cases, lambda case: (-1 if case.sample is None else case.sample, case.mode))
    samples = [_sample(files[key], min_cases) for key in sorted(files)]
    is_attempted = ran or any(c.status == "broken" and not has_faulty_task(c) for c in cases)
    return TaskOutcome(
        cases=cases,
        statuses=Counter(case.status for case in cases),
        usage=total_usage(case.usage for case in cases),
        solved=sum(sample.passed for sample in samples) / len(samples),
        score_all=math.fsum(sample.score for sample in samples) / len(samples),
        success_rate=mean([case.status in CLEAN for case in ran]),
        pass_rate=mean([case.status == "passed" for case in ran]),
        score=mean([case.score or 0.0 for case in ran]),
        samples=samples if is_attempted else [],
    )


def _sample(cases: list[CaseResult], min_cases: int) -> SampleOutcome:
    size = max(len(cases), min_cases)
    return SampleOutcome(
        passed=sum(case.status == "passed" for case in cases) == size,
        clean=sum(case.status in CLEAN for case in cases) == size,
        score=math.fsum(map(counted_score, cases)) / size,
        own_score=math.fsum(case.score or 0.0 for case in cases) / size,
    )
