"""Build or change a task from the fixture's `inputs=` and `expected=` arguments."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import accumulate
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.case.deadlines import has_windows
from pytest_nlsense.data.timeline import DEFAULT_START
from pytest_nlsense.errors import NlsenseError, did_you_mean
from pytest_nlsense.runtime.wire import ANY_OUTPUT
from pytest_nlsense.scoring.values import read_time
from pytest_nlsense.tasks.task import STORED_DUE, Input, Output, Streams, Task
from pytest_nlsense.tasks.timezone_names import parse_timezone
from pytest_nlsense.text import as_datetime

Items = Mapping[str, Sequence[Any]]
_When = float | timedelta | datetime
_TIME_FIELD = "at"
_NAME_WITHOUT_TASK = "inputs"
_LAST_TIME = 253_402_300_799  # the end of the year 9999


class Given(Struct, frozen=True, kw_only=True):
    """The arguments of the fixture that describe a task."""

    inputs: Items | None = None
    expected: Items | None = None
    deadline: float | None = None
    run_on: float | None = None
    keep_order: bool = False

    def __post_init__(self) -> None:
        for name in ("deadline", "run_on"):
            value = getattr(self, name)
            if value is not None and not (_is_number(value) and 0 <= value <= 1e10):
                raise NlsenseError(f"{name} must be a number of seconds from 0, not {value!r}.")


class _Stream(Struct, frozen=True):
    """A stream's items, and for each the time that was paired with it, if any."""

    label: str
    items: list[Any]
    paired: list[_When | None]

    @property
    def has_pairs(self) -> bool:
        return any(when is not None for when in self.paired)

    def own_times(self, field: str | None, zone: tzinfo = UTC) -> list[float | None]:
        return [
            _seconds(item.get(field), zone) if isinstance(item, dict) else None
            for item in self.items
        ]

    def times(self, field: str | None, origin: float, zone: tzinfo = UTC) -> list[float]:
        """Return each item's time: the one paired with it, or else the one in its `field`."""
        times = []
        for index, own in enumerate(self.own_times(field, zone)):
            when = self.paired[index]
            moment = own if when is None else _paired_seconds(when, origin, zone)
            if moment is None or not -_LAST_TIME / 5 < moment < _LAST_TIME:
                fix = f"Give it an ISO 8601 time in `{field}`, or write" if field else "Write"
                raise NlsenseError(
                    f"{self.label}[{index}] has no valid time: {self.items[index]!r:.80}. "
                    f"{fix} it as (seconds, item)."
                )
            times.append(moment)
        return times


def as_streams(streams: Items, argument: str) -> Streams:
    """Convert a caller's items to JSON values, in the same way as items that an agent emits."""
    from pytest_nlsense.runtime.serialize import NotData, encode_slowly

    for name, items in streams.items() if isinstance(streams, Mapping) else ():
        if isinstance(items, Iterator):
            kind = type(items).__name__
            raise NlsenseError(f"{argument}[{name!r}] is a {kind}. Wrap it in list(...).")
    try:
        return msgspec.json.decode(encode_slowly(streams), type=Streams)
    except NotData as error:
        raise NlsenseError(f"In {argument}, {error}") from None
    except msgspec.ValidationError as error:
        shape = "{'alerts': [...]}"
        raise NlsenseError(
            f"{argument} must map names to lists, such as {shape}: {error}"
        ) from None


def new_task(given: Given, root: Path) -> Task:
    """Build a task that has only the given streams. Without `expected`, any output will do."""
    if not given.inputs:
        raise NlsenseError("Name a task, or give the agent its items as inputs={'stream': [...]}.")
    if given.deadline is not None and not given.expected:
        raise NlsenseError("deadline= applies to expected items. Add expected={'stream': [...]}.")
    streams = _read(given.inputs, "inputs", None)
    expected = _read(given.expected or {}, "expected", None)
    for name in streams.keys() & expected.keys():
        raise NlsenseError(f"{name!r} is in both inputs and expected. Rename one of the streams.")
    origin = _origin([each.own_times(_TIME_FIELD) for each in streams.values()])
    inputs = []
    for name, stream in streams.items():
        has_times = stream.has_pairs or any(
            isinstance(item, dict) and _TIME_FIELD in item for item in stream.items
        )
        evenly = [origin + index for index in range(len(stream.items))]
        times = stream.times(_TIME_FIELD, origin) if has_times else evenly
        inputs.append(_arriving(Input(name, items=stream.items), times, given.keep_order))
    outputs = [
        _with_expected(Output(name, deadline=given.deadline), stream, origin, _TIME_FIELD)
        for name, stream in expected.items()
    ]
    run_on = given.run_on
    if run_on is None and given.deadline is not None:
        last = max((moment for each in inputs for moment in each.arrivals or ()), default=origin)
        due = [moment for each in expected.values() for moment in each.times(_TIME_FIELD, origin)]
        # Past the last deadline, so that an agent which waits for the end is late.
        run_on = max(0.0, max(due, default=last) + given.deadline + 1 - last)
    return Task(
        name=_NAME_WITHOUT_TASK,
        description="",
        inputs=tuple(inputs),
        outputs=tuple(outputs) or (Output(ANY_OUTPUT, items=[]),),
        agent="agent",
        threshold=1.0,
        data_dir=str(root / "raw_data"),
        run_on=run_on or 0.0,
    )


def is_given(task: Task) -> bool:
    """Check whether `new_task` built this task, so that nothing declares its streams' names."""
    return task.file is None and task.name == _NAME_WITHOUT_TASK


def changed_task(task: Task, given: Given) -> Task:
    """Replace a task's items, deadline and `run_on` with those that are given."""
    origin = DEFAULT_START
    if given.run_on is not None:
        task = replace(task, run_on=given.run_on)
    if given.deadline is not None:
        outputs = (replace(output, deadline=given.deadline) for output in task.outputs)
        task = replace(task, outputs=tuple(outputs))
    if given.inputs is not None:
        specs = {each.name: each for each in task.inputs}
        takes_pairs = {name: bool(each.fields or each.time_field) for name, each in specs.items()}
        streams = _read(given.inputs, "inputs", takes_pairs)
        rest = [stream.name for stream in task.inputs if stream.recording_by]
        if not streams.keys() >= set(rest):
            names = ", ".join(rest)
            raise NlsenseError(
                f"{task.name} has recordings, so `inputs` must give all of: {names}."
            )
        origin = _origin(
            [each.own_times(specs[n].time_field, _zone(specs[n])) for n, each in streams.items()]
        )
        for name, stream in streams.items():
            specs[name] = _with_items(specs[name], stream, origin, given.keep_order)
        task = replace(task, inputs=tuple(specs.values()), recordings=None)
    if given.expected is not None:
        by_name = {each.name: each for each in task.outputs}
        takes_pairs = {
            n: bool(each.fields) or each.deadline is not None for n, each in by_name.items()
        }
        for name, stream in _read(given.expected, "expected", takes_pairs).items():
            field = None if given.deadline is None else _TIME_FIELD
            by_name[name] = _with_expected(by_name[name], stream, origin, field)
        is_complete = all(output.written_out for output in by_name.values())
        reference = None if is_complete else task.reference
        task = replace(task, outputs=tuple(by_name.values()), reference=reference)
    return task


def _read(
    given: Items, argument: str, takes_pairs: Mapping[str, bool] | None
) -> dict[str, _Stream]:
    """Convert items, and split each `(seconds, item)`. `takes_pairs` names a task's streams.

    In a task, only a tuple that could not be an item is a pair: release 0.1 had no pairs.
    """
    streams = {}
    for name, items in as_streams(given, argument).items():
        if takes_pairs is not None and name not in takes_pairs:
            hint = did_you_mean(name, takes_pairs, "streams")
            raise NlsenseError(f"{argument} has {name!r}, but the task has no such stream. {hint}")
        paired: list[_When | None] = [None] * len(items)
        for index, raw in enumerate(given.get(name, ())):
            is_pair = type(raw) is tuple and len(raw) == 2 and _is_time(raw[0])
            if is_pair and (
                takes_pairs is None or (takes_pairs[name] and type(items[index][1]) is dict)
            ):
                paired[index], items[index] = raw[0], items[index][1]
        streams[name] = _Stream(f"{argument}[{name!r}]", items, paired)
    return streams


def _is_number(value: object) -> bool:
    import numbers

    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def _is_time(value: object) -> bool:
    return _is_number(value) or isinstance(value, timedelta | datetime)


def _seconds(value: Any, zone: tzinfo) -> float | None:
    """Read a time as epoch seconds. One that has no offset is in `zone`."""
    if zone is not UTC and isinstance(value, str) and not value.replace(".", "").isdigit():
        try:
            return _paired_seconds(datetime.fromisoformat(value), 0, zone)
        except ValueError:
            return None
    return read_time(value)


def _paired_seconds(when: _When, origin: float, zone: tzinfo) -> float:
    if isinstance(when, datetime):
        return when.replace(tzinfo=when.tzinfo or zone).timestamp()
    return origin + (when.total_seconds() if isinstance(when, timedelta) else float(when))


def _origin(times: list[list[float | None]]) -> float:
    """Return the moment that `seconds` are relative to: the earliest time in any input item."""
    known = (moment for each in times for moment in each if moment is not None)
    return min(known, default=DEFAULT_START)


def _zone(stream: Input) -> tzinfo:
    zones = {field.name: field.timezone for field in stream.fields or ()}
    return parse_timezone(zones.get(stream.time_field or "") or "UTC")


def _arriving(stream: Input, times: list[float], keep_order: bool) -> Input:
    """Give a stream's items their arrival times, in time order or in the order given."""
    items = stream.items or []
    if not keep_order:
        items = [items[index] for index in sorted(range(len(times)), key=times.__getitem__)]
    arrivals = accumulate(times, max) if keep_order else sorted(times)
    return replace(
        stream, items=items, arrivals=tuple(arrivals), time_field=None, every=None, sampled=False
    )


def _with_items(spec: Input, given: _Stream, origin: float, keep_order: bool) -> Input:
    """Replace a stream's data with items that are already converted. They are not sampled."""
    fields = spec.fields and tuple(
        replace(field, column=None, format=None, decimal=None) for field in spec.fields
    )
    items, times, field = given.items, None, spec.time_field
    if given.has_pairs or (keep_order and field):
        times = given.times(field, origin, _zone(spec))
    if times and field:
        items = [_with_time(spec, item, moment) for item, moment in zip(items, times, strict=True)]
    if fields:
        items = [_fill_fields(item, [each.name for each in fields], given.label) for item in items]
    is_timed = not spec.is_table and field is None
    stream = Input(
        name=spec.name,
        description=spec.description,
        items=items,
        fields=fields,
        time_field=field,
        every=(spec.every or 1.0) if is_timed else None,
        sampled=False,
    )
    return stream if times is None else _arriving(stream, times, keep_order)


def _with_time(spec: Input, item: dict[str, Any], moment: float) -> dict[str, Any]:
    """Set an item's time field to its arrival, unless the test has set it."""
    is_number = any((f.name, f.type) == (spec.time_field, "number") for f in spec.fields or ())
    text = as_datetime(moment).astimezone(_zone(spec)).isoformat()
    return {spec.time_field or "": moment if is_number else text} | item


def _fill_fields(item: Any, names: list[str], label: str) -> dict[str, Any]:
    """Set omitted fields to None, so that a test lists only those that matter to it."""
    if not isinstance(item, dict):
        raise NlsenseError(f"{label} holds {item!r:.60}, but its items are dicts.")
    for name in item.keys() - names:
        hint = did_you_mean(name, names, "fields")
        raise NlsenseError(f"{label} has {name!r}, which is not a field of it. {hint}")
    return {name: item.get(name) for name in names}


def _with_expected(output: Output, given: _Stream, origin: float, field: str | None) -> Output:
    """Set an output's items. With a `field` of due times, the caller has asked for a deadline."""
    output = replace(output, items=given.items, path=None)
    if not given.has_pairs and has_windows(output, given.items):
        return output
    if output.deadline is None or not (given.has_pairs or field):
        if given.has_pairs:
            raise NlsenseError(
                f"{given.label} says when its items are due, but not how late they may be. "
                "Add deadline=SECONDS."
            )
        return replace(output, deadline=None)
    due = given.times(output.due or field, origin)
    for item in given.items:
        if not isinstance(item, dict):
            raise NlsenseError(f"{given.label} holds {item!r:.60}. A deadline needs dict items.")
    items = [item | {STORED_DUE: moment} for item, moment in zip(given.items, due, strict=True)]
    return replace(output, items=items, due=None)
