"""Run the agent and the reference on a part of a timeline, and classify the agent's failure."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.case.check.deadlines import check_deadlines
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.prepared import Expected, PreparedTask
from pytest_nlsense.case.reference import NoModel, ReferenceFailed, run_reference
from pytest_nlsense.data.timeline import DEFAULT_START
from pytest_nlsense.errors import TaskError, TooLargeToScore
from pytest_nlsense.result import Status
from pytest_nlsense.sandbox.execution import Execution, Program
from pytest_nlsense.sandbox.feed import pack_feed
from pytest_nlsense.scoring.diff import StreamDiff, diff_streams, first_difference
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.tasks.task import Output, Timeline


class Failure(NamedTuple):
    """The way in which a run fails. Two runs fail in the same way if these are equal."""

    status: Status
    kind: str  # an exception's type, a limit, or a kind of difference
    place: str = ""  # a file, or an output stream
    line: int = 0


class Trial(Struct, frozen=True):
    prepared: PreparedTask
    execution: Execution
    failure: Failure | None  # None if the agent passed
    expected: Expected | None = None  # None if there is no reference to ask
    diffs: Sequence[StreamDiff] = ()


def select_items(prepared: PreparedTask, indexes: Sequence[int]) -> PreparedTask:
    """Return the task with only these items, as a scenario of them would run on seed 0."""
    task, whole = prepared.task, prepared.timeline
    streams = [whole.streams[index] for index in indexes]
    timed = [whole.times[i] for i in indexes if not task.inputs[whole.streams[i]].is_table]
    start = timed[0] if timed else DEFAULT_START
    times = [start] * (len(indexes) - len(timed)) + timed
    items = [whole.items[index] for index in indexes]
    timeline = Timeline(streams, times, items, start, (timed or [start])[-1] + task.run_on)
    feed = reference_feed = pack_feed(task, timeline, with_hidden=False)
    if prepared.reference_feed is not prepared.feed:
        reference_feed = pack_feed(task, timeline, with_hidden=True)
    return replace(prepared, seed=0, timeline=timeline, feed=feed, reference_feed=reference_feed)


class TrialRunner:
    """Runs one agent. Its methods raise NoModel if a program calls a model that is not there."""

    def __init__(self, executor: Executor, agent: Program, rule: PassRule, is_timed: bool) -> None:
        self._executor = executor
        self._agent = agent
        self.rule = rule
        self._is_timed = is_timed

    def for_outputs(self, outputs: Sequence[Output]) -> "TrialRunner":
        rule = replace(self.rule, outputs=outputs)
        return TrialRunner(self._executor, self._agent, rule, self._is_timed)

    def expected(self, prepared: PreparedTask) -> Expected | None:
        """Return the expected output, or None if the reference fails on these inputs."""
        try:
            return run_reference(prepared, self._executor)
        except ReferenceFailed:
            return None

    def run(self, prepared: PreparedTask, expected: Expected | None) -> Trial:
        execution, use = self._executor.execute(prepared, self._agent)
        if use.fault:
            raise TaskError(use.fault)
        if use.unconfigured:
            raise NoModel
        if use.over_limit or not execution.clean:
            return Trial(prepared, execution, _unclean_end(execution, use.over_limit), expected)
        if expected is None:
            return Trial(prepared, execution, None)
        judged = expected if self._is_timed else replace(expected, windows={})
        try:
            grade = self.rule.grade(judged, Emitted(execution.outputs, execution.times))
            if grade.passed:
                return Trial(prepared, execution, None, expected)
            sides = expected.outputs, execution.outputs, self.rule.outputs
            diffs = diff_streams(*sides, grade.timings)
        except TooLargeToScore:
            return Trial(prepared, execution, Failure("limit", "scoring"), expected)
        failure = Failure("mismatch", "score")  # another metric may see what `aligned` does not
        if first := first_difference(diffs):
            failure = Failure("mismatch", first[1].kind, first[0])
        return Trial(prepared, execution, failure, expected, diffs)

    def can_be_passed(self, trial: Trial, reference_is_timed: bool) -> bool:
        """Check that the reference itself, and a right agent that polls, would be on time."""
        if (expected := trial.expected) is None:
            return True
        own = expected if reference_is_timed else Emitted(expected.outputs)
        try:
            check_deadlines(trial.prepared, expected)
            return self.rule.grade(expected, own).passed
        except (TaskError, TooLargeToScore):
            return False


def _unclean_end(execution: Execution, over_model_calls: bool) -> Failure:
    if over_model_calls or execution.exceeded_limit:
        return Failure("limit", execution.exceeded_limit or "model calls")
    if not execution.faults:
        return Failure("error", f"exit code {execution.exit_code}")
    fault = execution.faults[0].fault
    if not fault.frames:
        return Failure("error", fault.type)
    return Failure("error", fault.type, fault.frames[-1].file, fault.frames[-1].line)
