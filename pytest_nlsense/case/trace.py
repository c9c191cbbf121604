"""Record what the HTML report shows of a case's inputs: plots, and those behind differences."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, Literal

from pytest_nlsense.case.failure.difference import matching_input
from pytest_nlsense.case.failure.faults import hit_text
from pytest_nlsense.case.prepared import Expected, PreparedTask
from pytest_nlsense.data.media import containing_file, file_stamp
from pytest_nlsense.errors import TaskError, TooLargeToScore
from pytest_nlsense.result import Cause, FaultMark, InputItem, MediaFile, Trace
from pytest_nlsense.sandbox.execution import Execution
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.scoring.values import read_time
from pytest_nlsense.tasks.task import MEDIA_TYPES, Output
from pytest_nlsense.text import item_text, printable

_MAX_CAUSES = 60  # for each output: as many rows as its diff table has
_MAX_POOLED_CAUSES = 300  # for each output, over all of a case's recordings
_MAX_POOLED_POINTS = 12_000
_MAX_FAULTS = 100
_MAX_PAIRS = 4_000_000
_MAX_SEARCHED = 20_000  # inputs read for each output, in search of a matching time or id
_WITH_MEDIA = 3  # how many of an output's first differences get frames and clips
_MAX_FILES = 4  # of one input
_MAX_LOOK_BACK = 200  # inputs
_MAX_CHARS = 400


def input_trace(
    prepared: PreparedTask,
    expected: Expected,
    execution: Execution | None,
    *,
    with_diff: bool,
    recordings: int = 1,
) -> Trace:
    """Return a trace of the inputs alone. A case's recordings share one allowance of data."""
    sketch = prepared.sketch
    if sum(len(series.times) for series in sketch) * recordings > _MAX_POOLED_POINTS:
        from pytest_nlsense.reporting.downsample import downsample_inputs

        points = _MAX_POOLED_POINTS // recordings
        sketch = downsample_inputs(prepared.task, prepared.timeline, points)
    causes: list[Cause] = []
    if execution and not execution.clean:
        index = execution.faults[0].input_index if execution.faults else execution.input_index
        if 0 <= index < prepared.feed.length:
            causes.append(Cause(None, None, None, "current", _inputs(prepared, index, True)))
    if execution and with_diff:
        limit = max(1, min(_MAX_CAUSES, _MAX_POOLED_CAUSES // recordings))
        for output in prepared.task.outputs:
            with suppress(TooLargeToScore, RecursionError):
                causes += _causes(prepared, output, expected, execution, limit)
    return Trace(sketch, causes=tuple(causes), faults=_faults(prepared, causes))


def _faults(prepared: PreparedTask, causes: list[Cause]) -> tuple[FaultMark, ...]:
    """Mark an even share of the faults, the first outages, and those on the inputs of `causes`."""
    hits = prepared.timeline.hits
    shown = {item.index for cause in causes for item in cause.inputs}
    outages = [hit for hit in hits if hit.kind == "outage"][:_MAX_FAULTS]
    spread = hits[:: -(-len(hits) // _MAX_FAULTS) or 1]
    return tuple(
        FaultMark(
            printable(hit.stream),
            hit.time,
            hit.seconds if hit.kind == "outage" else 0.0,
            hit.index,
            hit_text(hit),
        )
        for hit in dict.fromkeys([*spread, *outages, *(hit for hit in hits if hit.index in shown)])
    )


def _causes(
    prepared: PreparedTask, output: Output, expected: Expected, execution: Execution, limit: int
) -> Iterator[Cause]:
    from pytest_nlsense.scoring.diff import diff_streams

    name, timeline = output.name, prepared.timeline
    wanted, got = expected.outputs.get(name, []), execution.outputs.get(name, [])
    if len(wanted) * len(got) > _MAX_PAIRS or not timeline.times:
        return
    windows, emitted = expected.windows.get(name), execution.times.get(name, [])
    timings = {name: Timing.of(windows, emitted)} if windows else {}
    [diff] = diff_streams(expected.outputs, execution.outputs, [output], timings)
    rows = islice((row for row in diff.rows if row.kind != "same"), limit)
    for number, row in enumerate(rows):
        i, j = row.expected_index, row.actual_index
        item = got[j or 0] if i is None else wanted[i]
        current = [
            indexes[at]
            for side, at in ((expected, i), (execution, j))
            if at is not None and (indexes := side.causes.get(name)) and indexes[at] >= 0
        ]
        relation, index = "cause", current[0] if current else None
        if index is None and number * len(timeline.times) <= _MAX_SEARCHED:
            relation, index = "match", matching_input(item, name, prepared)
        if index is None:
            time = _time_of(item, output)
            if windows:
                time = emitted[j or 0] if i is None else windows.due[i]
            if time is None or time < timeline.times[0]:
                continue
            relation, index = "before", bisect_right(timeline.times, time) - 1
        yield Cause(name, i, j, relation, _inputs(prepared, index, number < _WITH_MEDIA))


def _time_of(item: Any, output: Output) -> float | None:
    names = [field.name for field in output.fields or () if field.type == "time"]
    return read_time(item.get(names[0])) if names and isinstance(item, dict) else None


def _inputs(prepared: PreparedTask, index: int, with_media: bool) -> tuple[InputItem, ...]:
    """Return an input and, since a change shows only in two frames, the last media before it."""
    found = [_input(prepared, index, _media(prepared, index) if with_media else ())]
    if with_media and prepared.feed.media:
        for earlier in range(index - 1, max(index - _MAX_LOOK_BACK, -1), -1):
            if media := _media(prepared, earlier):
                return *found, _input(prepared, earlier, media)
    return tuple(found)


def _input(prepared: PreparedTask, index: int, media: tuple[MediaFile, ...]) -> InputItem:
    stream, item = prepared.visible_input(index)
    text = printable(item_text(item, _MAX_CHARS))
    return InputItem(index, printable(stream), prepared.timeline.times[index], text, media)


def _media(prepared: PreparedTask, index: int) -> tuple[MediaFile, ...]:
    files = []
    for field in prepared.task.inputs[prepared.timeline.streams[index]].fields or ():
        if field.type in MEDIA_TYPES and not field.hidden:
            value = prepared.timeline.items[index][field.name] or []
            kind: Literal["audio", "image"] = "audio" if field.type == "audio" else "image"
            for path in [value] if isinstance(value, str) else value[:_MAX_FILES]:
                with suppress(TaskError):
                    stamp = file_stamp(containing_file(path))
                    files.append(MediaFile(printable(field.name), kind, path, stamp))
    return tuple(files[:_MAX_FILES])
