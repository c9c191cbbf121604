"""Judge a case that restarts its agent for each recording, and pools the counts."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from msgspec.structs import replace

from pytest_nlsense.case.failure import explain
from pytest_nlsense.case.failure.difference import describe_difference
from pytest_nlsense.case.judge import Verdict, judge
from pytest_nlsense.case.prepared import Expected, PreparedTask
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.case.trace import input_trace
from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.gateway.proxy import ModelUse
from pytest_nlsense.result import RecordingResult, Trace, total_usage
from pytest_nlsense.sandbox.execution import Execution
from pytest_nlsense.scoring import pooling
from pytest_nlsense.scoring.latency import delays_of, latency_of
from pytest_nlsense.scoring.metric import TimedMetric
from pytest_nlsense.scoring.tally import Tally, score_of
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.text import count, cut_middle

_MAX_LISTED = 5
_MAX_STDOUT_CHARS = 1_000_000


class Recording(NamedTuple):
    prepared: PreparedTask
    expected: Expected

    @property
    def name(self) -> str:
        return self.prepared.timeline.recording or ""


class PooledRun(NamedTuple):
    verdict: Verdict
    details: dict[str, Any]  # keyword arguments for the CaseResult
    times: dict[str, list[float]]
    exception: BaseException | None


def run_recordings(
    recordings: Sequence[Recording],
    execute: Callable[[PreparedTask], tuple[Execution, ModelUse]],
    rule: PassRule,
    settings: Settings,
) -> PooledRun:
    """Run until a recording does not end cleanly. Those after it count as unanswered."""
    executions, uses, failure = [], [], None
    for recording in recordings:
        execution, use = execute(recording.prepared)
        executions.append(execution)
        uses.append(use.usage)
        if use.fault or use.unconfigured or use.over_limit or not execution.clean:
            failure = judge(execution, use, None, recording.prepared, rule, settings)
            break
    stdout = "".join(
        f"--- recording {recording.name} ---\n{execution.stdout.rstrip()}\n"
        for recording, execution in zip(recordings, executions, strict=False)
        if execution.stdout
    )
    details: dict[str, Any] = {
        "usage": total_usage(uses),
        "stdout": cut_middle(stdout, _MAX_STDOUT_CHARS, "... {} more characters ..."),
    }
    if failure and failure.status in ("broken", "skipped"):
        return PooledRun(failure, details, {}, None)

    actual = [Emitted(execution.outputs, execution.times) for execution in executions]
    actual += [Emitted({})] * (len(recordings) - len(executions))
    is_timed = bool(recordings[0].expected.windows) and isinstance(rule.metric, TimedMetric)
    tallies = []
    for recording, side in zip(recordings, actual, strict=True):
        try:
            tallies.append(pooling.tally(rule, recording.expected, side))
        except TooLargeToScore as error:
            message = f"limit (score 0.000): in recording {recording.name}: {error}"
            return PooledRun(Verdict("limit", 0.0, message, is_timed), details, {}, None)
    grade = pooling.pooled_grade(rule, tallies)
    results = tuple(map(_result, recordings, actual, tallies))
    wanted = pooling.concatenate([recording.expected for recording in recordings])
    got = pooling.concatenate(actual)
    details |= {
        "outputs": got.outputs,
        "expected": wanted.outputs,
        "recordings": results,
        "recordings_interval": pooling.interval(tallies),
    }
    if settings.for_report:
        traces = tuple(
            input_trace(data, labels, run, with_diff=result.score < 1, recordings=len(results))
            for (data, labels), run, result in zip_longest(recordings, executions, results)
        )
        details["trace"] = Trace((), wanted.times, got.times, wanted.windows, recordings=traces)

    verdict = Verdict("passed", grade.score)
    if is_timed:
        verdict = _with_timing(verdict, recordings, actual, rule)
    if failure:
        problem = failure.message.removeprefix(f"{failure.status}: ")
        place = f"in recording {recordings[len(executions) - 1].name}"
        message = f"{failure.status} (score {grade.format_score()}): {place}: {problem}"
        verdict = replace(verdict, status=failure.status, message=message)
    elif not grade.passed:
        headline = f"{grade.format_mismatch()}, over {count(len(results), 'recording')}"
        has_content = all(output.fields != () for output in rule.outputs)
        if has_content and replace(grade, score=verdict.content_score or 0).passed:
            headline += ": the content passes, but items are not on time"
        worst = _describe_worst(recordings, executions, tallies, rule, settings.full_diff)
        verdict = replace(verdict, status="mismatch", message="\n\n".join([headline, *worst]))
    return PooledRun(verdict, details, got.times, executions[-1].exception)


def _result(recording: Recording, actual: Emitted, tally: Tally) -> RecordingResult:
    sides = recording.expected.outputs, actual.outputs
    wanted, got = ({name: len(items) for name, items in side.items()} for side in sides)
    return RecordingResult(recording.name, score_of([tally]), wanted, got)


def _with_timing(
    verdict: Verdict, recordings: Sequence[Recording], actual: Sequence[Emitted], rule: PassRule
) -> Verdict:
    delays: list[float] = []
    content = []
    try:
        for (_, expected), side in zip(recordings, actual, strict=True):
            timings = rule.timings(expected, side)
            delays += delays_of(expected.outputs, side.outputs, rule.outputs, timings)
            content.append(pooling.tally(rule, expected, Emitted(side.outputs)))
    except TooLargeToScore:
        return replace(verdict, timed=True, content_score=verdict.score)
    return replace(verdict, timed=True, latency=latency_of(delays), content_score=score_of(content))


def _describe_worst(
    recordings: Sequence[Recording],
    executions: Sequence[Execution],
    tallies: Sequence[Tally],
    rule: PassRule,
    full: bool,
) -> list[str]:
    """List the recordings with the most wrong items, and show the diff of the first."""

    def wrong(index: int) -> float:
        return sum(c.expected + c.actual - 2 * c.right for c in tallies[index].values())

    order = sorted(range(len(recordings)), key=wrong, reverse=True)
    shown = order if full else order[:_MAX_LISTED]
    lines = [f"  {score_of([tallies[i]]):.3f}  {recordings[i].name}" for i in shown]
    if len(shown) < len(order):
        lines.append(f"  ... and {len(order) - len(shown):,} more; -vv shows all")
    (prepared, expected), execution = recordings[order[0]], executions[order[0]]
    timings = rule.timings(expected, Emitted(execution.outputs, execution.times))
    return [
        "\n".join(["The recordings' scores, from the one with the most wrong items:", *lines]),
        f"In recording {recordings[order[0]].name}:",
        *explain.stray_output(execution, prepared),
        *describe_difference(expected, execution, prepared, full, timings, rule.metric.name),
    ]
