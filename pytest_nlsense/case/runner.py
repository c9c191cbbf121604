"""Run one case. The pytest item, the fixture, `run_agent` and `nlsense eval` all use this."""

import functools
import os
import threading
from collections.abc import Mapping, Sequence
from typing import Any

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense import real_time
from pytest_nlsense.agents.source import UnreadableSource, source_of
from pytest_nlsense.case.definition import Case
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.fingerprint import digest, metric_digest, program_identity, run_digest
from pytest_nlsense.case.judge import Verdict, judge
from pytest_nlsense.case.prepared import (
    Expected,
    PreparedTask,
    has_hidden_fields,
    prepare_recordings,
    program,
)
from pytest_nlsense.case.recordings import Recording, run_recordings
from pytest_nlsense.case.reference import NoModel, ReferenceCache, ReferenceFailed
from pytest_nlsense.case.results import iso_times, result_for
from pytest_nlsense.case.trace import input_trace
from pytest_nlsense.data.datasets.source import NotDownloaded
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.proxy import ModelUse
from pytest_nlsense.gateway.settings import NO_MODEL
from pytest_nlsense.registry import Registry
from pytest_nlsense.reporting.answers import answers_of
from pytest_nlsense.result import CaseResult
from pytest_nlsense.runtime.wire import Fault
from pytest_nlsense.sandbox.execution import Execution, LocatedFault, Program
from pytest_nlsense.scoring.metric import TimedMetric
from pytest_nlsense.scoring.verdict import PassRule
from pytest_nlsense.tasks.task import Task

_MAX_PREPARED_TASKS = 16
_RECORDINGS_WEIGHT = 8  # a task with recordings is large, so it takes the place of this many


class CaseRun(Struct, frozen=True):
    """A case's result, with the parts that are for the caller and not for reports."""

    result: CaseResult
    warnings: Sequence[str] = ()  # from reading the task's data
    exception: BaseException | None = None  # what the agent raised, if it ran without isolation
    prepared: Sequence[PreparedTask] = ()  # one for each recording


class CaseRunner:
    """Runs cases: prepares the task, gets the expected output, runs the agent and judges it."""

    def __init__(self, registry: Registry, executor: Executor, references: ReferenceCache) -> None:
        self.registry = registry
        self.executor = executor
        self.settings = settings = executor.settings
        self._references = references
        self._prepared: LRUCache[tuple[int, int], list[PreparedTask]] = LRUCache(
            _MAX_PREPARED_TASKS, lambda each: _RECORDINGS_WEIGHT if each[0].task.recordings else 1
        )
        self._prepared_lock = threading.Lock()
        self._metric_digest = functools.cache(lambda name: metric_digest(registry.metric(name)))
        if settings.metric is not None:
            registry.metric(settings.metric)  # raises if there is no such metric

    @real_time.unfrozen
    def run(self, case: Case, finished: Mapping[str, CaseResult] | None = None) -> CaseRun:
        """Run a case, or reuse its result from `finished` if its fingerprint is unchanged."""
        if case.is_missing:
            message = (
                f"missing: {case.agent.candidate} has no {case.task.agent}.py among the selected "
                "agents, and --nlsense-require-all asks for one for every selected task."
            )
            return CaseRun(result_for(case, self.settings, Verdict("missing", message=message)))
        started = real_time.perf_counter()
        warnings: Sequence[str] = ()
        exception = prepared = None
        try:
            if refusal := self._refusal(case):
                return CaseRun(result_for(case, self.settings, refusal))
            prepared = self._prepare(case.task, case.seed)
            warnings = prepared[0].timeline.warnings
            result, exception = self._run(case, prepared, (finished or {}).get(case.id))
        except NotDownloaded:
            command = f"nlsense download --suite {case.task.suite}"
            verdict = Verdict("skipped", message=f"Some data is not downloaded. Run: {command}")
            result = result_for(case, self.settings, verdict)
        except NoModel:
            result = result_for(case, self.settings, Verdict("skipped", message=NO_MODEL))
        except NlsenseError as error:
            result = result_for(case, self.settings, Verdict("broken", message=f"broken: {error}"))
            if prepared is None or isinstance(error, ReferenceFailed):
                result = replace(result, faulty_task=True)
        if not result.resumed:
            result = replace(result, seconds=round(real_time.perf_counter() - started, 6))
        return CaseRun(result, warnings, exception, prepared or ())

    @functools.cached_property
    def _run_digest(self) -> str:
        return run_digest(self.settings, self.executor.guards)

    def _refusal(self, case: Case) -> Verdict | None:
        """Return the verdict on a case that must not be run at all."""
        task = case.task
        for mode in task.modes:
            self.registry.mode(mode)  # raises if there is no such mode
        if not task.takes_mode(case.mode):
            message = f"error: {task.mode_refusal(case.mode)}"
            return Verdict("error", 0.0, message, timed=self._faces_deadlines(case))
        if task.recordings and self.settings.update and any(each.path for each in task.outputs):
            reason = "--nlsense-update does not replace the labels of a task with `recordings`."
            return Verdict("broken", message=f"broken: {reason} Edit its expected items instead.")
        return None

    def _faces_deadlines(self, case: Case) -> bool:
        """Return whether a case that was not run is ranked among the timed ones."""
        task, settings = case.task, self.settings
        return (
            settings.deadlines
            and any(output.deadline is not None for output in task.outputs)
            and isinstance(self.registry.metric(settings.metric_for(task)), TimedMetric)
            # Only the core suite has a ranking for batch agents.
            and (case.mode != "batch" or task.suite != "core")
        )

    def _prepare(self, task: Task, seed: int) -> list[PreparedTask]:
        key = (id(task), seed)  # the entry keeps the task alive, so its id cannot be reused
        with self._prepared_lock:
            if key not in self._prepared:
                settings = self.settings
                prepared = prepare_recordings(task, seed, self.registry, settings, settings.split)
                self._prepared[key] = prepared
            return self._prepared[key]

    def _run(
        self, case: Case, recordings: list[PreparedTask], earlier: CaseResult | None
    ) -> tuple[CaseResult, BaseException | None]:
        task, settings, prepared = case.task, self.settings, recordings[0]
        path = None if case.agent.path is None else os.fspath(case.agent.path)
        source, unreadable = "", None
        try:
            source = source_of(case.agent)
        except UnreadableSource as error:
            unreadable = f"the agent's file is unusable: {error}"
        agent = program(source, path, f"{task.agent}.py", case.mode, self.registry)
        if entry := case.entry_point:
            siblings = agent.siblings if entry.root == path else ()  # a package has its own
            agent = replace(agent, entry_point=entry, siblings=siblings)
        metric = settings.metric_for(task)
        shared = (prepared.fingerprint, self._run_digest, self._metric_digest(metric))
        fingerprint = digest((*shared, program_identity(agent), unreadable))
        if task.recordings:
            parts = [(each.timeline.recording, each.fingerprint) for each in recordings]
            fingerprint = digest((fingerprint, settings.split, parts))
        if earlier and earlier.fingerprint == fingerprint:
            return replace(earlier, resumed=True), None

        def execute(data: PreparedTask) -> tuple[Execution, ModelUse]:
            if unreadable:
                return _never_started(unreadable, data), ModelUse()
            return self.executor.execute(
                data, agent, repeat=case.repeat, start_only=case.start_only
            )

        rule = PassRule(self.registry.metric(metric), settings.threshold_for(task), task.outputs)
        if task.recordings and not case.start_only:
            labelled = [Recording(each, self._expected(each, case)) for each in recordings]
            run = run_recordings(labelled, execute, rule, settings)
            emitted = {name: iso_times(times) for name, times in run.times.items()}
            more = {"fingerprint": fingerprint, "code": source, "emitted": emitted}
            return result_for(case, settings, run.verdict, **run.details, **more), run.exception
        is_scored = case.is_scored and not case.start_only
        expected = self._expected(prepared, case) if is_scored else None
        execution, use = execute(prepared)
        verdict = judge(execution, use, expected, prepared, rule, settings)
        details: dict[str, Any] = {}
        if settings.for_report and expected:
            details = _report_details(agent, execution, expected, prepared, verdict)
        result = result_for(
            case,
            settings,
            verdict,
            usage=use.usage,
            fingerprint=fingerprint,
            outputs=execution.outputs,
            emitted={name: iso_times(times) for name, times in execution.times.items()},
            expected=expected.outputs if expected else {},
            stdout=execution.stdout,
            code=source,
            **details,
        )
        if task.solver:
            result = replace(result, answers=answers_of(result, task.outputs))
        return result, execution.exception

    def _expected(self, prepared: PreparedTask, case: Case) -> Expected:
        expected = self._references.expected(prepared, self.executor, self._run_digest)
        return expected if self.settings.is_timed(case.mode) else replace(expected, windows={})


def _never_started(reason: str, prepared: PreparedTask) -> Execution:
    return Execution(
        outputs={name: [] for name in prepared.feed.outputs},
        causes={},
        times={},
        finished=True,
        faults=(LocatedFault(Fault("load", "AgentError", reason), -1),),
    )


def _report_details(
    agent: Program,
    execution: Execution,
    expected: Expected,
    prepared: PreparedTask,
    verdict: Verdict,
) -> dict[str, Any]:
    from pytest_nlsense.scoring.code_similarity import code_similarity

    similarity = None
    if prepared.reference and not has_hidden_fields(prepared.task):
        similarity = code_similarity(agent.source, prepared.reference.source)
    trace = input_trace(prepared, expected, execution, with_diff=verdict.score not in (None, 1))
    trace = replace(
        trace, expected=expected.times, actual=execution.times, windows=expected.windows
    )
    return {"code_similarity": similarity, "trace": trace}
