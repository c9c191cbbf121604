"""Describe a mismatch: the aligned diff, and the input that led to the first difference."""

from collections.abc import Mapping
from typing import Any

from pytest_nlsense.case.failure.explain import input_line
from pytest_nlsense.case.failure.faults import describe_hits
from pytest_nlsense.case.prepared import Expected, PreparedTask
from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.sandbox.execution import Execution
from pytest_nlsense.scoring.timing import Timing

_MAX_DIFF_ROWS = 8


def describe_difference(
    expected: Expected,
    execution: Execution,
    prepared: PreparedTask,
    full: bool,
    timings: Mapping[str, Timing],
    metric: str = "aligned",
) -> list[str]:
    from pytest_nlsense.scoring.diff import diff_streams, first_difference
    from pytest_nlsense.scoring.diff_text import render_diff

    sides = expected.outputs, execution.outputs, prepared.task.outputs
    try:
        diffs = diff_streams(*sides, timings)
    except TooLargeToScore:
        first_ones = describe_first_differences(expected, execution, prepared, timings)
        return ["The outputs are too large to align in full.", *first_ones]
    if (first := first_difference(diffs)) is None:
        return []
    rows = None if full else _MAX_DIFF_ROWS
    # The diff's own scores are those of `aligned`, and would contradict another metric's.
    paragraphs = [render_diff(diffs, *sides, rows, timings, with_scores=metric == "aligned")]
    name, row = first
    differing = [
        (side.outputs[name][index], side.causes.get(name), index)
        for side, index in ((expected, row.expected_index), (execution, row.actual_index))
        if index is not None
    ]
    cause = None
    for _, causes, index in differing:
        if causes and causes[index] >= 0:
            line = input_line(causes[index], prepared)
            paragraphs.append(f"The input that led to the first difference:\n{line}")
            cause = causes[index]
            break
    # An agent may answer about an earlier input, and stored items have no cause of their own.
    has_key = any(f.key for o in prepared.task.outputs if o.name == name for f in o.fields or ())
    matching = None
    if cause is None or (has_key and not expected.causes.get(name)):
        matching = matching_input(differing[0][0], name, prepared)
    if matching is not None and matching != cause:
        line = input_line(matching, prepared)
        paragraphs.append(f"The input that the first difference refers to:\n{line}")
    cause = matching if cause is None else cause
    return paragraphs + describe_hits(prepared, -1 if cause is None else cause, full)


def describe_first_differences(
    expected: Expected, execution: Execution, prepared: PreparedTask, timings: Mapping[str, Timing]
) -> list[str]:
    from pytest_nlsense.scoring.partial_diff import render_first_differences

    sides = expected.outputs, execution.outputs, prepared.task.outputs
    text = render_first_differences(*sides, timings, _MAX_DIFF_ROWS)
    return [text] if text else []


def matching_input(item: Any, stream: str, prepared: PreparedTask) -> int | None:
    """Find an input with the same time or id as `item`. Batch runs record no current input."""
    if not isinstance(item, dict):
        return None
    output = next(each for each in prepared.task.outputs if each.name == stream)
    key_fields = [field.name for field in output.fields or () if field.key or field.type == "time"]
    values = [item.get(name) for name in key_fields or item]
    wanted = {value for value in values if type(value) in (str, int, float)}
    best = 0
    found: list[int] = []
    for index, candidate in enumerate(prepared.timeline.items if wanted else ()):
        if isinstance(candidate, dict):
            shared = len(wanted & {v for v in candidate.values() if type(v) in (str, int, float)})
            if shared > best:
                best, found = shared, []
            if shared == best:
                found.append(index)
    return found[0] if best and len(found) <= len(prepared.task.inputs) else None
