"""`run_case`: the path that the pytest item, the fixture, the API and `eval` all walk."""

import os
import time
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.agents.source import Submission, UnreadableSource, source_of
from pytest_nlsense.case.executor import Expected, Harness, NoModel
from pytest_nlsense.case.judge import Verdict, judge, standard_of
from pytest_nlsense.case.prepared import (
    PreparedTask,
    digest,
    has_hidden_fields,
    program,
    program_facts,
)
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.proxy import ModelUse
from pytest_nlsense.gateway.settings import NO_MODEL
from pytest_nlsense.registry import Registry
from pytest_nlsense.result import CaseResult, Trace
from pytest_nlsense.runtime.wire import Fault
from pytest_nlsense.sandbox.execution import Execution, LocatedFault, Program
from pytest_nlsense.tasks.catalog import TaskEntry
from pytest_nlsense.tasks.task import Task
from pytest_nlsense.text import printable


class Case(Struct, frozen=True):
    """One task, one agent, one seed and one repeat. With no path and no code, it is `missing`."""

    task: Task
    agent: Submission
    mode: str
    seed: int = 0
    repeat: int = 0
    start_only: bool = False

    @property
    def id(self) -> str:
        name = f"{self.task.name}[{self.mode}-{self.agent.candidate}"
        if self.agent.sample is not None:
            name += f"-sample{self.agent.sample}"
        if self.seed:
            name += f"-seed{self.seed}"
        return name + (f"-repeat{self.repeat}]" if self.repeat else "]")

    @property
    def is_missing(self) -> bool:
        return self.agent.path is None and self.agent.code is None


def mode_of(agent: Submission, registry: Registry) -> str:
    if agent.mode is not None:
        return registry.mode(agent.mode).name
    try:
        return registry.detect_mode(source_of(agent))
    except UnreadableSource:
        return "listener"


def run_case(
    case: Case, harness: Harness, finished: Mapping[str, CaseResult] | None = None
) -> CaseResult:
    """The case's result; or the one in `finished`, if nothing that it rests on has changed."""
    if case.is_missing:
        return result_for(
            case,
            harness,
            Verdict(
                "missing",
                message=f"missing: {case.agent.candidate} has no {case.task.agent}.py among the "
                "selected agents, and --nlsense-require-all asks for one for every selected task.",
            ),
        )
    started = time.perf_counter()
    try:
        result = _run(case, harness, (finished or {}).get(case.id))
    except NoModel:
        result = result_for(case, harness, Verdict("skipped", message=NO_MODEL))
    except NlsenseError as error:
        result = result_for(case, harness, Verdict("broken", message=f"broken: {error}"))
    if result.resumed:
        return result
    return replace(result, seconds=round(time.perf_counter() - started, 6))


def result_for(case: Case, harness: Harness, verdict: Verdict, **details: Any) -> CaseResult:
    task = case.task
    metric, threshold = standard_of(task, harness)
    return CaseResult(
        id=case.id,
        task=task.name,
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
        threshold=threshold,
        metric=metric,
        message=printable(verdict.message),
        **details,
    )


def faulty_task_result(entry: TaskEntry) -> CaseResult:
    """The one case of a task whose file cannot be read, however many agents it has."""
    return CaseResult(
        id=f"{entry.name}[check]",
        task=entry.name,
        domain=entry.domain,
        mode="check",
        candidate="",
        status="broken",
        message=printable(f"broken: {entry.problem}"),
    )


def _run(case: Case, harness: Harness, earlier: CaseResult | None) -> CaseResult:
    prepared = harness.prepared(case.task, case.seed)
    path = None if case.agent.path is None else os.fspath(case.agent.path)
    source, unreadable = "", None
    try:
        source = source_of(case.agent)
    except UnreadableSource as error:
        unreadable = f"the agent's file is unusable: {error}"
    agent = program(source, path, f"{case.task.agent}.py", case.mode, harness.registry)
    metric = harness.metric_digest(standard_of(case.task, harness)[0])
    facts = (prepared.fingerprint, harness.fingerprint, metric, program_facts(agent), unreadable)
    fingerprint = digest(facts)
    if earlier and earlier.fingerprint == fingerprint:
        return replace(earlier, resumed=True)
    expected = None if case.start_only else harness.expected(prepared)
    if unreadable:
        execution, use = _never_started(unreadable, prepared), ModelUse()
    else:
        execution, use = harness.execute(
            prepared, agent, repeat=case.repeat, start_only=case.start_only
        )
    details: dict[str, Any] = {}
    if harness.settings.for_report and expected:
        details = _report_details(agent, execution, expected, prepared)
    return result_for(
        case,
        harness,
        judge(execution, use, expected, prepared, harness),
        usage=use.usage,
        fingerprint=fingerprint,
        outputs=execution.outputs,
        expected=expected.outputs if expected else {},
        stdout=execution.stdout,
        code=source,
        **details,
    )


def _never_started(reason: str, prepared: PreparedTask) -> Execution:
    return Execution(
        outputs={name: [] for name in prepared.feed.outputs},
        causes={},
        times={},
        finished=True,
        faults=(LocatedFault(Fault("load", "AgentError", reason), -1),),
    )


def _report_details(
    agent: Program, execution: Execution, expected: Expected, prepared: PreparedTask
) -> dict[str, Any]:
    from pytest_nlsense.scoring.code_similarity import code_similarity

    similarity = None
    if prepared.reference and not has_hidden_fields(prepared.task):
        similarity = code_similarity(agent.source, prepared.reference.source)
    trace = Trace(prepared.sketch, expected.times, execution.times)
    return {"code_similarity": similarity, "trace": trace}
