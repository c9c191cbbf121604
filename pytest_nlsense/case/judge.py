"""Turn a finished execution into a status, a score and a message, outside the sandbox."""

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.case.check.media import check_media
from pytest_nlsense.case.failure import explain
from pytest_nlsense.case.failure.difference import describe_difference, describe_first_differences
from pytest_nlsense.case.given_streams import is_given
from pytest_nlsense.case.prepared import Expected, PreparedTask
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.case.stored_items import storage_problems
from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.gateway.proxy import ModelUse
from pytest_nlsense.gateway.settings import NO_MODEL
from pytest_nlsense.result import Latency, Status
from pytest_nlsense.sandbox.execution import Execution
from pytest_nlsense.scoring.assessment import Assessment, assess
from pytest_nlsense.scoring.verdict import Emitted, Grade, PassRule
from pytest_nlsense.tasks.task import Task

_NOTHING_TO_STORE = (
    "mismatch: the agent emitted nothing, and storing that would let a stub pass. "
    "If nothing is the right output, give the task `items: []` instead of a `source`."
)
_INVALID_TO_STORE = "mismatch: the output does not fit the task's fields, so it cannot be stored:"


class Verdict(Struct, frozen=True):
    status: Status
    score: float | None = None
    message: str = ""
    timed: bool = False
    latency: Latency | None = None
    content_score: float | None = None


def judge(
    execution: Execution,
    use: ModelUse,
    expected: Expected | None,
    prepared: PreparedTask,
    rule: PassRule,
    settings: Settings,
) -> Verdict:
    """Decide a case's verdict. If `expected` is None, a clean run passes, with no score."""
    if use.fault:
        return Verdict("broken", None, f"broken: {use.fault}")
    if use.unconfigured:
        return Verdict("skipped", None, NO_MODEL)
    task = prepared.task
    problem = explain.problem(execution, use, prepared, settings.limits(task.limits))
    if problem:
        check_media(prepared.feed)
    status: Status = "limit" if use.over_limit or execution.exceeded_limit else "error"
    if not problem and (unseen := _why_nothing_was_seen(execution, expected, task)):
        return Verdict("error", None if expected is None else 0.0, f"error: {unseen}")
    if expected is None:
        return Verdict(status, None, f"{status}: {problem}") if problem else Verdict("passed")
    changes = []
    if settings.update and not problem:
        if refusal := _why_not_storable(execution, task):
            return Verdict("mismatch", 0.0, refusal)
        changes = describe_difference(expected, execution, prepared, settings.full_diff, {})[:1]
        accepted = {each.name: execution.outputs[each.name] for each in task.outputs if each.path}
        expected = replace(expected, outputs=expected.outputs | accepted)
    actual = Emitted(execution.outputs, execution.times)
    details = explain.stray_output(execution, prepared) if execution.undeclared else []
    if use.hint and use.hint not in (problem or ""):
        details.append(f"Hint: {use.hint}")
    try:
        found = assess(rule, expected, actual)
    except TooLargeToScore as error:
        timings = rule.timings(expected, actual)
        found = Assessment(Grade(0.0, rule.threshold, rule.metric.name), timed=bool(timings))
        if status != "limit":
            problem = f"{error}\n\n{problem or ''}".strip()
            details += describe_first_differences(expected, execution, prepared, timings)
        status = "limit"
    grade = found.grade
    if problem:
        paragraphs = [f"{status} (score {grade.format_score()}): {problem}", *details]
    elif grade.passed:
        status, paragraphs = "passed", changes
    else:
        diff = describe_difference(
            expected, execution, prepared, settings.full_diff, grade.timings, grade.metric
        )
        status, paragraphs = "mismatch", [found.headline, *details, *diff]
    message = "\n\n".join(paragraphs)
    return Verdict(status, grade.score, message, found.timed, found.latency, found.content_score)


def _why_nothing_was_seen(
    execution: Execution, expected: Expected | None, task: Task
) -> str | None:
    """Explain a run with no task that would pass only because all of its output was dropped."""
    wanted = expected.outputs if expected else {}
    is_empty = not any(execution.outputs.values()) and not any(wanted.values())
    if not (is_given(task) and execution.undeclared and is_empty):
        return None
    name = execution.undeclared[0]
    if any(name == stream.name for stream in task.inputs):
        return f"the agent emitted only on {name!r}, which is an input. Name its output otherwise."
    return (
        f"the agent emitted on {name!r}, but `expected` has only {', '.join(map(repr, wanted))}, "
        "with no items, so nothing was compared. Correct the name, or add that stream's items."
    )


def _why_not_storable(execution: Execution, task: Task) -> str | None:
    """Return the reason why --nlsense-update must not store these outputs, if there is one."""
    outputs, times = execution.outputs, execution.times
    is_first_update = any(each.lacks_its_file for each in task.outputs)
    if is_first_update and not any(outputs.values()):
        return _NOTHING_TO_STORE
    stored = (each for each in task.outputs if each.path)
    problems = [
        line
        for each in stored
        for line in storage_problems(each, outputs[each.name], times[each.name])
    ]
    return "\n  ".join([_INVALID_TO_STORE, *problems]) if problems else None
