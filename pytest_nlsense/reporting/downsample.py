"""Thinning a task's inputs to the few points that the page plots."""

import sys
from typing import Any

from pytest_nlsense.result import Series
from pytest_nlsense.tasks.task import Input, Task, Timeline

_MAX_SERIES = 4
_POINTS = 240  # over all series
_MAX_POINTS_A_SERIES = 160
_LARGEST = sys.float_info.max / 4  # so that a difference of two is finite


def downsample_inputs(task: Task, timeline: Timeline) -> tuple[Series, ...]:
    """A few of the inputs' number and bool fields over time, with their peaks kept.

    A stream with no such field gives its arrival times. Hidden fields are never read.
    """
    arrivals: list[list[tuple[float, Any]]] = [[] for _ in task.inputs]
    for index, time, item in zip(timeline.streams, timeline.times, timeline.items, strict=True):
        arrivals[index].append((time, item))

    choices = []
    for stream, own in zip(task.inputs, arrivals, strict=True):
        # A look-up table that arrives all at once has no course over time.
        if own and (stream.sampled or own[0][0] != own[-1][0]):
            fields: list[str | None] = [*_plottable(stream, own[0][1])] or [None]
            choices += [(place, stream.name, field, own) for place, field in enumerate(fields)]
    # Every stream's first field comes before any stream's second.
    chosen = sorted(choices, key=lambda choice: choice[0])[:_MAX_SERIES]
    chosen.sort(key=lambda choice: [stream.name for stream in task.inputs].index(choice[1]))
    size = min(_MAX_POINTS_A_SERIES, _POINTS // max(len(chosen), 1))
    return tuple(_series(name, field, own, size) for _, name, field, own in chosen)


def _plottable(stream: Input, first: Any) -> list[str]:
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


def _series(stream: str, field: str | None, arrivals: list[tuple[float, Any]], size: int) -> Series:
    times, values = [], []
    if field is not None:
        for time, item in arrivals:
            value = item.get(field) if isinstance(item, dict) else None
            if isinstance(value, int | float) and -_LARGEST < value < _LARGEST:
                times.append(time)
                values.append(value)
    if not values:
        kept = min(size, len(arrivals))
        spread = [step * (len(arrivals) - 1) // max(kept - 1, 1) for step in range(kept)]
        return Series(stream, None, [round(float(arrivals[at][0]), 3) for at in spread], [])
    peaks = _peaks(values, size)
    return Series(
        stream,
        field,
        [round(float(times[at]), 3) for at in peaks],
        [float(f"{values[at]:.7g}") for at in peaks],
    )


def _peaks(values: list[float], size: int) -> list[int]:
    """The indexes of the two ends, and of the lowest and highest value of each stretch."""
    if len(values) <= size:
        return list(range(len(values)))
    kept = {0, len(values) - 1}
    stretches = size // 2 - 1
    for step in range(stretches):
        start = step * len(values) // stretches
        stretch = values[start : (step + 1) * len(values) // stretches]
        kept.update(start + stretch.index(extreme(stretch)) for extreme in (min, max))
    return sorted(kept)
