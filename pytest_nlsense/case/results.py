"""Build the `CaseResult` of a case from its verdict."""

from typing import Any

import msgspec

from pytest_nlsense.case.definition import Case
from pytest_nlsense.case.judge import Verdict
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.result import CaseResult
from pytest_nlsense.tasks.catalog import TaskEntry
from pytest_nlsense.text import as_datetimes, printable


def result_for(case: Case, settings: Settings, verdict: Verdict, **details: Any) -> CaseResult:
    task = case.task
    return CaseResult(
        id=case.id,
        task=task.name,
        suite=task.suite,
        split=settings.split if task.recordings else None,
        domain=task.domain,
        difficulty=task.difficulty,
        tags=task.tags,
        mode=case.mode,
        candidate=case.agent.candidate,
        sample=case.agent.sample,
        seed=case.seed,
        repeat=case.repeat,
        status=verdict.status,
        score=verdict.score,
        threshold=settings.threshold_for(task),
        metric=settings.metric_for(task),
        message=printable(verdict.message),
        timed=verdict.timed,
        latency=verdict.latency,
        content_score=verdict.content_score,
        faulty_task=False,
        **details,
    )


def faulty_task_result(entry: TaskEntry) -> CaseResult:
    """Return the single `broken` result for a task whose file cannot be parsed."""
    return CaseResult(
        id=f"{entry.name}[check]",
        task=entry.name,
        domain=entry.domain,
        mode="check",
        candidate="",
        status="broken",
        message=printable(f"broken: {entry.problem}"),
        faulty_task=True,
    )


def iso_times(times: list[float]) -> list[str]:
    texts: list[str] = msgspec.to_builtins(as_datetimes(times))
    return [text[:-1] + "+00:00" for text in texts]  # as `datetime.isoformat` writes UTC
