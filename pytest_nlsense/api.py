"""The public functions `run_agent` and `similarity`, and the helpers that the fixture shares."""

import copy
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pytest_nlsense import real_time
from pytest_nlsense.agents.source import Submission
from pytest_nlsense.case.context import (
    PathLike,
    as_path_list,
    open_catalog,
    open_executor,
    shared_references,
)
from pytest_nlsense.case.definition import Case, mode_of
from pytest_nlsense.case.given_streams import as_streams
from pytest_nlsense.case.results import faulty_task_result
from pytest_nlsense.case.runner import CaseRun, CaseRunner
from pytest_nlsense.case.settings import Isolation, Settings, absolute_paths
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.settings import model_settings
from pytest_nlsense.registry import Registry, load_registry
from pytest_nlsense.result import CaseResult
from pytest_nlsense.scoring.verdict import checked_score
from pytest_nlsense.tasks.packs import choose_packs
from pytest_nlsense.tasks.suites import Split
from pytest_nlsense.tasks.task import Output, Task
from pytest_nlsense.text import printable


def case_for(
    task: Task,
    registry: Registry,
    *,
    code: str | None,
    path: PathLike | None,
    mode: str | None,
    seed: int,
    start_only: bool,
) -> Case:
    """Validate a caller's arguments and build the case."""
    if (code is None) == (path is None):
        raise NlsenseError("Give the agent as either code=SOURCE or path=FILE, and not both.")
    if code is not None and not isinstance(code, str):
        raise NlsenseError(f"code must be the agent's source text, not a {type(code).__name__}.")
    if path is not None and not os.path.isfile(path):
        raise NlsenseError(f"There is no agent file {os.fspath(path)}.")
    if type(seed) is not int or seed < 0:
        raise NlsenseError(f"The seed must be a whole number from 0, not {seed!r}.")
    candidate = Path(path).resolve().parent.name if path else "code"
    agent = Submission(task=task.agent, candidate=candidate, path=path, code=code, mode=mode)
    return Case(task, agent, mode_of(agent, registry), seed, start_only=start_only)


def result_for_caller(run: CaseRun) -> CaseResult:
    """Issue a run's warnings, and return a result that the caller is free to modify."""
    for warning in run.warnings:
        warnings.warn(printable(warning), stacklevel=4)
    # The reference cache shares the expected items with later cases.
    return replace(run.result, expected=copy.deepcopy(run.result.expected))


@real_time.unfrozen
def run_agent(
    task: PathLike,
    *,
    code: str | None = None,
    path: PathLike | None = None,
    mode: str | None = None,
    seed: int = 0,
    split: Split = "test",
    pack: PathLike | Sequence[PathLike] | None = None,
    report: PathLike | None = None,
    start_only: bool = False,
    model: str | Sequence[str] = (),
    api_url: str | None = None,
    api_key: str | None = None,
    concurrency: int | None = None,
    cache: PathLike | None = None,
    metric: str | None = None,
    threshold: float | None = None,
    deadlines: bool = True,
    timeout: float | None = None,
    memory: int | None = None,
    model_calls: int | None = None,
    output_items: int | None = None,
    isolation: Isolation = "auto",
    paths: PathLike | Sequence[PathLike] = (),
) -> CaseResult:
    """Run one agent on one task, given by its name or its file's path.

    A failing agent or an invalid task is reported in the result. Only invalid arguments raise
    `NlsenseError`.
    """
    from pytest_nlsense.reporting.report import build_report, write_report_json
    from pytest_nlsense.reporting.run_info import mark_finished, new_run

    registry, catalog = open_catalog(pack, task)
    entry = catalog.find(task)
    private = [*catalog.private_folders(), report, cache]
    settings = Settings(
        metric=metric,
        threshold=threshold,
        deadlines=deadlines,
        timeout=timeout,
        memory=memory,
        model_calls=model_calls,
        output_items=output_items,
        split=split,
        isolation=isolation,
        paths=tuple(map(os.path.realpath, as_path_list(paths))),
        private=absolute_paths(private),
        models=model_settings(model or (), api_url, api_key, concurrency, cache),
        for_report=True,
    )
    with open_executor(settings) as executor:
        runner = CaseRunner(registry, executor, shared_references())
        run = new_run(
            tasks=[entry.task] if entry.task else [],
            unreadable=[] if entry.task else [entry.name],
            candidates=[],
            options={
                "seed": [seed],
                "split": split,
                "metric": metric,
                "threshold": threshold,
                "deadlines": deadlines,
            },
            model=settings.models.public(),
            guards=executor.guards,
            packs=catalog.digests() if report else {},
        )
        if entry.task is None:
            result = faulty_task_result(entry)
        else:
            agent: dict[str, Any] = {"code": code, "path": path, "mode": mode}
            case = case_for(entry.task, registry, **agent, seed=seed, start_only=start_only)
            result = result_for_caller(runner.run(case))
            run = replace(run, candidates=(result.candidate,))
    registry.call("case_finished", result=result)
    if report is not None:
        finished = build_report(mark_finished(run), [result])
        write_report_json(finished, Path(report))
        registry.call("report", report=finished)
    return result


def similarity(
    expected: Mapping[str, Sequence[Any]],
    actual: Mapping[str, Sequence[Any]],
    metric: str = "aligned",
) -> float:
    """Score `actual` against `expected`, from 0 to 1. Field types are inferred from the values."""
    wanted, got = as_streams(expected, "expected"), as_streams(actual, "actual")
    registry = load_registry(choose_packs((), [Path.cwd()]))
    return checked_score(registry.metric(metric), wanted, got, [Output(name) for name in wanted])
