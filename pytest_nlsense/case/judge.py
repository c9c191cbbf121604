"""Turn a finished execution into a status, a score and a message, outside the sandbox."""

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.case.failure import explain
from pytest_nlsense.case.failure.difference import describe_difference
from pytest_nlsense.case.prepared import Expected, PreparedTask
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.gateway.proxy import ModelUse
from pytest_nlsense.gateway.settings import NO_MODEL
from pytest_nlsense.result import Latency, Status
from pytest_nlsense.sandbox.execution import Execution
from pytest_nlsense.scoring.latency import measure_latency, off_time_summary
from pytest_nlsense.scoring.validate import validate_items
from pytest_nlsense.scoring.verdict import Emitted, Grade, PassRule
from pytest_nlsense.tasks.task import Streams, Task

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
    """Decide a case's verdict. If `expected` is None, the agent was only started: no score."""
    if use.fault:
        return Verdict("broken", None, f"broken: {use.fault}")
    if use.unconfigured:
        return Verdict("skipped", None, NO_MODEL)
    task = prepared.task
    problem = explain.problem(execution, use, prepared, settings.limits(task.limits))
    status: Status = "limit" if use.over_limit or execution.exceeded_limit else "error"
    if expected is None:
        return Verdict(status, None, f"{status}: {problem}") if problem else Verdict("passed")
    changes = []
    if settings.update and not problem:
        if refusal := _why_not_storable(execution.outputs, task):
            return Verdict("mismatch", 0.0, refusal)
        changes = describe_difference(expected, execution, prepared, settings.full_diff, {})[:1]
        accepted = {each.name: execution.outputs[each.name] for each in task.outputs if each.path}
        expected = replace(expected, outputs=expected.outputs | accepted)
    timed = bool(expected.windows) and rule.judges_time
    try:
        grade = content = rule.grade(expected, Emitted(execution.outputs, execution.times))
        if timed and grade.score < 1:
            content = rule.grade_content(expected, execution.outputs) or grade
    except TooLargeToScore as error:
        grade = content = Grade(0.0, rule.threshold, rule.metric.name)
        problem = problem if status == "limit" else f"{error}\n\n{problem or ''}".strip()
        status = "limit"
    verdict = Verdict(status, grade.score)
    sides = expected.outputs, execution.outputs, rule.outputs
    if timed:
        latency = measure_latency(*sides, grade.timings)
        verdict = replace(verdict, timed=True, latency=latency, content_score=content.score)
    stray = explain.stray_output(execution, prepared) if execution.undeclared else []
    if problem:
        headline = f"{status} (score {grade.format_score()}): {problem}"
        return replace(verdict, message="\n\n".join([headline, *stray]))
    if grade.passed:
        return replace(verdict, status="passed", message="".join(changes))
    diff = describe_difference(expected, execution, prepared, settings.full_diff, grade.timings)
    headline = grade.format_mismatch()
    if content.passed:
        headline += f": {off_time_summary(*sides, grade.timings)}"
    return replace(verdict, status="mismatch", message="\n\n".join([headline, *stray, *diff]))


def _why_not_storable(outputs: Streams, task: Task) -> str | None:
    """Return the reason why --nlsense-update must not store these outputs, if there is one."""
    is_first_update = any(each.lacks_its_file for each in task.outputs)
    if is_first_update and not any(outputs.values()):
        return _NOTHING_TO_STORE
    stored = (each for each in task.outputs if each.path)
    problems = [line for each in stored for line in validate_items(outputs[each.name], each)]
    return "\n  ".join([_INVALID_TO_STORE, *problems]) if problems else None
