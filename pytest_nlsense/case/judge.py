"""From an execution to a status, a score and a message. None of it runs near the agent."""

import math
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.case.executor import Expected, Harness
from pytest_nlsense.case.failure import explain
from pytest_nlsense.case.failure.difference import describe_difference
from pytest_nlsense.case.prepared import PreparedTask
from pytest_nlsense.errors import ExtensionError, TooLargeToScore, extension_errors, name_of
from pytest_nlsense.gateway.proxy import ModelUse
from pytest_nlsense.gateway.settings import NO_MODEL
from pytest_nlsense.result import SLACK, Status
from pytest_nlsense.sandbox.execution import Execution
from pytest_nlsense.scoring.metric import Metric
from pytest_nlsense.scoring.validate import validate_items
from pytest_nlsense.tasks.task import Output, Streams, Task

_NOTHING_TO_STORE = (
    "mismatch: the agent emitted nothing, and storing that would let a stub pass. "
    "If nothing is the right output, give the task `items: []` instead of a `source`."
)
_UNFIT_TO_STORE = "mismatch: the output does not fit the task's fields, so it cannot be stored:"


class Verdict(Struct, frozen=True):
    status: Status
    score: float | None = None
    message: str = ""


def standard_of(task: Task, harness: Harness) -> tuple[str, float]:
    """The metric and the threshold that hold for a task in this run."""
    run = harness.settings
    return run.metric or task.metric, task.threshold if run.threshold is None else run.threshold


def score_with(
    metric: Metric, expected: Streams, actual: Streams, outputs: Sequence[Output]
) -> float:
    with extension_errors(f"The metric {name_of(metric)}"):
        score = float(metric.score(expected, actual, outputs))
    if not -SLACK <= score <= 1 + SLACK:
        raise ExtensionError(f"The metric {name_of(metric)} gave {score}, not a score from 0 to 1.")
    return min(max(score, 0.0), 1.0)


def judge(
    execution: Execution,
    use: ModelUse,
    expected: Expected | None,
    prepared: PreparedTask,
    harness: Harness,
) -> Verdict:
    """With nothing `expected`, the program was only started, and gets no score."""
    if use.fault:
        return Verdict("broken", None, f"broken: {use.fault}")
    if use.unconfigured:
        return Verdict("skipped", None, NO_MODEL)
    task, settings = prepared.task, harness.settings
    problem = explain.problem(execution, use, prepared, settings.limits(task.limits))
    status: Status = "limit" if use.over_limit or execution.exceeded_limit else "error"
    if expected is None:
        return Verdict(status, None, f"{status}: {problem}") if problem else Verdict("passed")
    changes = []
    if settings.update and not problem:
        changes = describe_difference(expected, execution, prepared, settings.full_diff)[:1]
        is_first = any(each.lacks_its_file for each in task.outputs)
        if is_first and not any(execution.outputs.values()):
            return Verdict("mismatch", 0.0, _NOTHING_TO_STORE)
        stored = [each for each in task.outputs if each.path]
        unfit = [
            line for each in stored for line in validate_items(execution.outputs[each.name], each)
        ]
        if unfit:
            return Verdict("mismatch", 0.0, "\n  ".join([_UNFIT_TO_STORE, *unfit]))
        accepted = {each.name: execution.outputs[each.name] for each in stored}
        expected = replace(expected, outputs=expected.outputs | accepted)
    metric, threshold = standard_of(task, harness)
    try:
        score = score_with(
            harness.registry.metric(metric), expected.outputs, execution.outputs, task.outputs
        )
    except TooLargeToScore as error:
        score = 0.0
        problem = problem if status == "limit" else f"{error}\n\n{problem or ''}".strip()
        status = "limit"
    stray = explain.stray_output(execution, prepared) if execution.undeclared else []
    if problem:
        headline = f"{status} (score {_shown(score, threshold)}): {problem}"
        return Verdict(status, score, "\n\n".join([headline, *stray]))
    if score >= threshold - SLACK:
        return Verdict("passed", score, "".join(changes))
    headline = f"mismatch: score {_shown(score, threshold)} < threshold {threshold:g} ({metric})"
    details = describe_difference(expected, execution, prepared, settings.full_diff)
    paragraphs = [headline, *stray, *details]
    return Verdict("mismatch", score, "\n\n".join(paragraphs))


def _shown(score: float, threshold: float) -> str:
    """Three decimals, or as many as it takes not to look like a pass."""
    digits = 3
    if score < threshold - SLACK:
        digits = max(digits, math.ceil(-math.log10(threshold - score)))
    return f"{score:.{digits}f}"
