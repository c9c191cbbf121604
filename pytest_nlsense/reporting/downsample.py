"""Downsample a task's inputs for the plot in the HTML report."""

import sys
from bisect import bisect_left
from itertools import pairwise
from typing import Any

from pytest_nlsense.result import Series
from pytest_nlsense.tasks.task import Input, Task, Timeline

_MAX_SERIES = 4
_MAX_POINTS = 240  # over all series
_MAX_POINTS_PER_SERIES = 160
_MIN_POINTS_PER_SERIES = 8
# An interval is a gap if it is this many times as long as nine in ten are: one lost reading is.
_GAP_RATIO = 1.9
_MAX_VALUE = sys.float_info.max / 4  # keeps the difference of two values finite


def downsample_inputs(
    task: Task, timeline: Timeline, points: int = _MAX_POINTS
) -> tuple[Series, ...]:
    """Return a few number and bool fields as short time series that keep their peaks.

    A stream with no such field is plotted as its arrival times. Hidden fields are never read.
    """
    arrivals: list[list[float]] = [[] for _ in task.inputs]
    for number, time in zip(timeline.streams, timeline.times, strict=True):
        arrivals[number].append(time)

    choices = []
    for number, (stream, times) in enumerate(zip(task.inputs, arrivals, strict=True)):
        # Skip a lookup table: it arrives all at once, so there is nothing to plot over time.
        if times and (stream.sampled or times[0] != times[-1]):
            first = timeline.items[timeline.streams.index(number)]
            fields: list[str | None] = [*_plottable_fields(stream, first)] or [None]
            choices += [(position, number, field) for position, field in enumerate(fields)]
    # Every stream's first field comes before any stream's second.
    chosen = sorted(choices, key=lambda choice: choice[0])[:_MAX_SERIES]
    chosen.sort(key=lambda choice: choice[1])
    size = min(_MAX_POINTS_PER_SERIES, points // max(len(chosen), 1))
    size = max(size, _MIN_POINTS_PER_SERIES)
    columns = _columns(timeline, [(number, field) for _, number, field in chosen])
    return tuple(
        _series(task.inputs[number].name, field, arrivals[number], cells, size)
        for (_, number, field), cells in zip(chosen, columns, strict=True)
    )


def _columns(timeline: Timeline, fields: list[tuple[int, str | None]]) -> list[list[Any]]:
    """Collect these fields' values. A long timeline's items would be too large to keep."""
    columns: list[list[Any]] = [[] for _ in fields]
    wanted: dict[int, list[tuple[str, list[Any]]]] = {}
    for (number, field), cells in zip(fields, columns, strict=True):
        if field is not None:
            wanted.setdefault(number, []).append((field, cells))
    for number, item in zip(timeline.streams, timeline.items, strict=True):
        for field, cells in wanted.get(number, ()):
            cells.append(item.get(field) if isinstance(item, dict) else None)
    return columns


def _plottable_fields(stream: Input, first: Any) -> list[str]:
    if stream.fields is not None:
        names = [
            field.name
            for field in stream.fields
            if field.type in ("number", "bool") and not field.hidden
        ]
    elif isinstance(first, dict):
        names = [name for name, value in first.items() if isinstance(value, int | float)]
    else:
        names = []
    return [name for name in names if name != stream.time_field and name.split("_")[-1] != "id"]


def _series(
    stream: str, field: str | None, arrivals: list[float], cells: list[Any], size: int
) -> Series:
    times: list[float] = []
    values: list[float] = []
    after_blank = set()
    if field is not None:
        for time, value in zip(arrivals, cells, strict=True):
            if isinstance(value, int | float) and -_MAX_VALUE < value < _MAX_VALUE:
                times.append(time)
                values.append(value)
            else:
                after_blank.add(len(values))
    if not values:
        kept = min(size, len(arrivals))
        indexes = [step * (len(arrivals) - 1) // max(kept - 1, 1) for step in range(kept)]
        return Series(stream, None, [round(float(arrivals[index]), 3) for index in indexes], [])
    gaps = _gaps(times, after_blank)
    if len(values) > size:
        # The narrowest gaps would not be visible at this size.
        gaps = sorted(gaps, key=lambda index: times[index - 1] - times[index])[: size // 4]
    peaks = sorted({*_peak_indexes(values, size), *gaps, *(index - 1 for index in gaps)})
    return Series(
        stream,
        field,
        [round(float(times[index]), 3) for index in peaks],
        [float(f"{values[index]:.7g}") for index in peaks],
        sorted(bisect_left(peaks, index) for index in gaps),
    )


def _gaps(times: list[float], after_blank: set[int]) -> list[int]:
    """Return the index of each reading that follows a blank one or an unusually long silence."""
    intervals = [later - earlier for earlier, later in pairwise(times)]
    positive = sorted(filter(None, intervals))
    longest = _GAP_RATIO * positive[(len(positive) - 1) * 9 // 10] if positive else 0
    return [
        index
        for index, interval in enumerate(intervals, 1)
        if interval > longest or index in after_blank
    ]


def _peak_indexes(values: list[float], size: int) -> list[int]:
    """Return the indexes of both ends, and of each bucket's minimum and maximum."""
    if len(values) <= size:
        return list(range(len(values)))
    kept = {0, len(values) - 1}
    buckets = size // 2 - 1
    for step in range(buckets):
        start = step * len(values) // buckets
        bucket = values[start : (step + 1) * len(values) // buckets]
        kept.update(start + bucket.index(extreme(bucket)) for extreme in (min, max))
    return sorted(kept)
