"""Show a trial as one timeline: its inputs, expected items and emitted items, in time order."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pytest_nlsense.case.failure.faults import hit_text, marks_on
from pytest_nlsense.case.prepared import PreparedTask
from pytest_nlsense.case.shrink.trial import Failure, Trial
from pytest_nlsense.text import (
    format_duration,
    format_time,
    item_text,
    one_line,
    shorten,
    shown_path,
)

_MAX_ROWS = 40
_MAX_ITEM_WIDTH = 200
_ROLES = ("lost", "table", "input", "expected", "emitted")
_DIFFERENCES = {
    "missing": "a missing item",
    "extra": "an extra item",
    "differs": "an item that differs",
    "late": "a late item",
    "early": "an early item",
}


class _Row(NamedTuple):
    time: float
    cause: float  # the index of the input that it is, or that led to it
    role: str
    stream: str
    text: str
    marks: Sequence[str] = ()


def failure_text(failure: Failure) -> str:
    """Return a phrase such as `a late item on 'alerts'`."""
    if failure.status == "mismatch" and failure.place:
        return f"{_DIFFERENCES[failure.kind]} on {failure.place!r}"
    if failure.place:
        return one_line(
            f"{failure.kind[:100]} at {shown_path(failure.place)[-200:]}:{failure.line}"
        )
    words = {"score": "a score below the threshold", "deadlock": "a deadlock"}
    return words.get(failure.kind, one_line(failure.kind[:100]))


def timeline_text(trial: Trial, whole: PreparedTask, kept: Sequence[int], full: bool) -> str:
    """Format `trial`, whose inputs are the items `kept` of `whole`."""
    rows = [*_input_rows(trial, whole, kept), *_output_rows(trial)]
    rows.sort(key=lambda row: (round(row.time, 3), row.cause, _ROLES.index(row.role)))
    more = 0 if full else max(len(rows) - _MAX_ROWS, 0)
    half = len(rows) - more - _MAX_ROWS // 2
    shown = rows[:half] + rows[half + more :] if more else rows
    time_width = max((len(format_time(row.time)) for row in shown), default=0)
    name_width = max((len(row.stream) for row in shown), default=0)
    lines = []
    for row in shown:
        text = row.text if full else shorten(row.text, _MAX_ITEM_WIDTH)
        marks = f"  <- {', '.join(row.marks)}" if row.marks else ""
        time = format_time(row.time).ljust(time_width)
        lines.append(one_line(f"  {time}  {row.role:8}  {row.stream:{name_width}}  {text}{marks}"))
    if more:
        lines.insert(half, f"  ... {more:,} more; -vv shows all")
    return "\n".join(lines)


def _input_rows(trial: Trial, whole: PreparedTask, kept: Sequence[int]) -> Iterator[_Row]:
    timeline, faults = trial.prepared.timeline, trial.execution.faults
    for index, original in enumerate(kept):
        name, item = trial.prepared.visible_input(index)
        marks = marks_on(original, whole)
        if faults and faults[0].input_index == index:
            marks.append(f"raises {faults[0].fault.type[:100]}")
        role = "table" if whole.task.inputs[timeline.streams[index]].is_table else "input"
        yield _Row(timeline.times[index], index, role, name, item_text(item), marks)
    # A lost item matters only if it lies between two items that are both still here.
    present = set(kept)
    for hit in whole.timeline.hits:
        after = bisect_left(whole.timeline.times, hit.time)
        if hit.index < 0 and {after - 1, after} <= present and hit.time >= timeline.start:
            yield _Row(hit.time, kept.index(after), "lost", hit.stream, hit_text(hit))


def _output_rows(trial: Trial) -> Iterator[_Row]:
    marks = _marks(trial)
    execution, expected = trial.execution, trial.expected
    sides = [("emitted", execution.outputs, execution.times, execution.causes)]
    if expected:
        due = {name: windows.due for name, windows in expected.windows.items()}
        sides.append(("expected", expected.outputs, expected.times | due, expected.causes))
    for role, outputs, times, causes in sides:
        for name, items in outputs.items():
            for index, item in enumerate(items):
                mark, cause = marks.get((role, name, index)), causes[name][index]
                place = cause if cause >= 0 else math.inf
                yield _Row(
                    times[name][index], place, role, name, item_text(item), [mark] if mark else []
                )


def _marks(trial: Trial) -> dict[tuple[str, str, int | None], str]:
    """Return what is wrong with each item, by its role, its stream and its index."""
    marks: dict[tuple[str, str, int | None], str] = {}
    for diff in trial.diffs:
        for row in diff.rows:
            i, j = row.expected_index, row.actual_index
            if row.kind == "missing":
                marks["expected", diff.name, i] = "missing"
            elif row.kind in ("late", "early") and trial.expected and i is not None:
                due = trial.expected.windows[diff.name].due[i]
                delay = abs(trial.execution.times[diff.name][j or 0] - due)
                marks["emitted", diff.name, j] = f"{row.kind} by {format_duration(delay)}"
            elif row.kind != "same":
                fields = f" in {', '.join(row.fields)}" if row.fields else ""
                marks["emitted", diff.name, j] = row.kind + fields
    return marks
