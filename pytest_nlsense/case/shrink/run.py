"""Shrink one failed case, and describe the result."""

import contextlib
import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.agents.source import UnreadableSource, source_of
from pytest_nlsense.case.definition import Case
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.fingerprint import digest
from pytest_nlsense.case.prepared import PreparedTask, prepare_recordings, program
from pytest_nlsense.case.reference import NoModel
from pytest_nlsense.case.shrink.eligibility import can_recompute, why_not_shrinkable
from pytest_nlsense.case.shrink.passes import Shrinker, StopShrinking
from pytest_nlsense.case.shrink.scenario import scenario_drafts
from pytest_nlsense.case.shrink.timeline_text import failure_text, timeline_text
from pytest_nlsense.case.shrink.trial import Failure, Trial, TrialRunner, select_items
from pytest_nlsense.errors import NlsenseError, TaskError
from pytest_nlsense.registry import Registry
from pytest_nlsense.result import CaseResult
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.text import count, one_line, printable

DEFAULT_TRIALS = 500
_MAX_TIMEOUTS = 3  # each takes the task's whole time limit
_NEEDS_MODEL = (
    "the agent or the reference calls a model, and each trial would call it again. "
    "Allow that with --nlsense-shrink-models."
)


class Scenario(Struct, frozen=True):
    file_name: str
    text: str


class Shrunk(Struct, frozen=True):
    message: str
    size: int | None = None  # the number of inputs that are left; None if it was not shrunk
    trials: int = 0
    scenario: Scenario | None = None


class _NotShrunk(NlsenseError):
    pass


def shrink_case(
    case: Case,
    result: CaseResult,
    registry: Registry,
    executor: Executor,
    max_trials: int = DEFAULT_TRIALS,
) -> Shrunk:
    """Shrink a failed case. A model is called only if `executor` has an endpoint."""
    try:
        if reason := why_not_shrinkable(case.task, result):
            raise _NotShrunk(reason)
        if executor.settings.isolation == "off":
            raise _NotShrunk("trials need the sandbox's limits. Remove --nlsense-isolation off.")
        return _Search(case, result, registry, executor, max_trials).run()
    except NoModel:
        return Shrunk(f"Not shrunk: {_NEEDS_MODEL}")
    except UnreadableSource:
        return Shrunk("Not shrunk: the agent was not run.")
    except NlsenseError as error:
        return Shrunk(printable(f"Not shrunk: {error}"))


class _Search:
    def __init__(
        self,
        case: Case,
        result: CaseResult,
        registry: Registry,
        executor: Executor,
        max_trials: int,
    ) -> None:
        task, settings = case.task, executor.settings
        self._case, self._registry, self._settings = case, registry, settings
        path = None if case.agent.path is None else str(case.agent.path)
        agent = program(source_of(case.agent), path, f"{task.agent}.py", case.mode, registry)
        metric = registry.metric(settings.metric_for(task))
        rule = PassRule(metric, settings.threshold_for(task), task.outputs)
        self._runner = TrialRunner(executor, agent, rule, settings.is_timed(case.mode))
        self._max_trials, self._trials, self._timeouts = max_trials, 0, 0
        self._whole, self._best, self._failure = self._reproduce(result)
        reference = self._whole.reference
        self._reference_is_timed = bool(
            reference and registry.detect_mode(reference.source) != "batch"
        )
        self._must_be_passable = self._runner.can_be_passed(self._best, self._reference_is_timed)

    def _reproduce(self, result: CaseResult) -> tuple[PreparedTask, Trial, Failure]:
        """Run the case again, and return the first recording on which it fails as it did."""
        task, settings = self._case.task, self._settings
        for whole in prepare_recordings(
            task, self._case.seed, self._registry, settings, "practice"
        ):
            # Trials pick items one by one, and `check_deadlines` must not read the task file.
            timeline = replace(whole.timeline, items=list(whole.timeline.items))
            whole = replace(whole, task=replace(task, file=None), timeline=timeline)
            prepared = select_items(whole, range(len(timeline.times)))
            expected = None
            try:
                expected = self._runner.expected(prepared) if can_recompute(task) else None
            except NoModel:
                if result.status == "mismatch":
                    raise
            trial = self._runner.run(prepared, expected)
            if trial.failure and trial.failure.status == result.status:
                return whole, trial, trial.failure
        raise _NotShrunk(
            "it did not fail in the same way when it was run again. The agent may depend on "
            "chance, such as `random` on this seed, or on a model's replies."
        )

    def run(self) -> Shrunk:
        task, timeline = self._whole.task, self._whole.timeline
        tables = [number for number, stream in enumerate(task.inputs) if stream.is_table]
        shrinker = Shrinker(timeline.streams, tables, self._still_fails)
        stopped = []
        try:
            shrinker.run()
        except StopShrinking as reason:
            stopped.append(str(reason))
        kept = shrinker.kept
        notes = self._caveats(kept)
        recording = f" of recording {timeline.recording}" if timeline.recording else ""
        summary = f"from {count(len(timeline.times), 'item')}{recording} to {len(kept):,}"
        rows = timeline_text(self._best, self._whole, kept, self._settings.full_diff)
        headline = (
            f"Shrunk {summary} in {count(self._trials, 'trial')}. "
            f"It still fails with {failure_text(self._failure)}"
        )
        scenario = None
        try:
            origin = f"Shrunk {summary}: {self._case.id}"
            scenario = self._scenario([*_canary(self._case.task.file), origin, *notes])
        except TaskError as error:
            stopped.append(f"No scenario was written: {error}")
        paragraphs = [
            f"{headline}:\n{rows}" if rows else f"{headline}.",
            "\n".join(notes + stopped),
        ]
        message = printable("\n\n".join(filter(None, paragraphs)))
        return Shrunk(message, len(kept), self._trials, scenario)

    def _still_fails(self, indexes: list[int]) -> bool:
        if self._trials >= self._max_trials:
            raise StopShrinking("The trials ran out. For more, raise --nlsense-shrink-trials.")
        if self._timeouts >= _MAX_TIMEOUTS:
            raise StopShrinking(f"It stopped early, after {_MAX_TIMEOUTS} trials ran out of time.")
        self._trials += 1
        prepared, expected = select_items(self._whole, indexes), None
        try:
            if self._best.expected and not (expected := self._runner.expected(prepared)):
                return False
            trial = self._runner.run(prepared, expected)
        except NoModel:
            return False
        self._timeouts += trial.execution.exceeded_limit in ("cpu", "real time")
        if trial.failure != self._failure:
            return False
        if self._must_be_passable and not self._runner.can_be_passed(
            trial, self._reference_is_timed
        ):
            return False
        self._best = trial
        return True

    def _caveats(self, kept: Sequence[int]) -> list[str]:
        """List the reasons why a right agent might fail the scenario, or a wrong one pass it."""
        task, streams = self._whole.task, self._whole.timeline.streams
        table_rows = sum(task.inputs[stream].is_table for stream in streams)
        timed = [index for index in kept if index >= table_rows]
        notes = []
        if timed and timed[-1] - timed[0] >= len(timed):
            notes.append(
                "Items between these were dropped. If the task promises that none is missing, "
                "check that the agent is still at fault."
            )
        if timed and len(kept) - len(timed) < table_rows:
            notes.append("Table rows were dropped. Check that the task does not promise them.")
        threshold = self._runner.rule.threshold
        if self._best.expected is None:
            notes.append("The scenario has no expected items: any agent that runs cleanly passes.")
        elif threshold < 1:
            notes.append(
                f"The task passes at {threshold:g}, so it allows some wrong items. An agent that "
                "passes the task may fail on these few."
            )
        return notes

    def _scenario(self, comments: list[str]) -> Scenario:
        """Return a task file that was read back, and on which the agent was seen to fail."""
        best, runner = self._best, self._runner
        for text, read in scenario_drafts(best, runner.rule, self._registry, self._settings):
            if self._stands_for(replace(read, private=self._whole.private), best):
                text = "".join(f"# {_comment(line)}\n" for line in comments) + text
                # With a hash, no file replaces another, here or after a move to tasks/.
                stem = f"{self._case.task.name[:60]}_{self._case.agent.candidate[-40:]}"
                return Scenario(
                    f"{re.sub(r'[^A-Za-z0-9]+', '_', stem)}_{digest(text)[:6]}.yaml", text
                )
        raise TaskError("these items do not give the same result when read from a task file.")

    def _stands_for(self, read: PreparedTask, trial: Trial) -> bool:
        """Check that the agent fails a scenario as it did the trial, and the reference passes."""
        runner = self._runner.for_outputs(read.task.outputs)
        if (stored := runner.expected(read)) is None:
            return False
        if right := trial.expected:
            times = right.times if self._reference_is_timed and self._must_be_passable else {}
            if not runner.rule.grade(stored, Emitted(right.outputs, times)).passed:
                return False
        return runner.run(read, stored).failure == self._failure


def _canary(task_file: str | None) -> list[str]:
    """Return the comment that marks a task file as benchmark data, as its scenarios are too."""
    with contextlib.suppress(OSError), open(task_file or "", "rb") as file:
        if (line := file.readline(1000)).startswith(b"# nlsense-canary "):
            return [line[2:].decode(errors="replace").strip()]
    return []


def _comment(text: str) -> str:
    return one_line(text).encode("ascii", "backslashreplace").decode()
