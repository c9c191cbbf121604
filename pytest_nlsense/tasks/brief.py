"""Build a task's brief: everything that an agent's author, a person or a model, is told.

The brief copies only what may be shown, so a new task key stays private until it is added here.
"""

from typing import Any

from msgspec import Struct

from pytest_nlsense.tasks.task import (
    ARRIVAL_FIELD,
    STORED_DUE,
    Faults,
    Field,
    Input,
    Limits,
    Output,
    Task,
    Timeline,
)

# Limits on the example items.
_STREAM_EXAMPLES = 3
_TABLE_EXAMPLES = 6
_MAX_TEXT_LENGTH = 400
_MAX_LIST_LENGTH = 12
_MAX_DEPTH = 8
_MEDIA_PLACEHOLDERS = {
    "image": "<a PIL.Image>",
    "images": "<a list of PIL.Image>",
    "audio": "<the path of a WAV file>",
}


class BriefField(Struct, frozen=True):
    name: str
    type: str
    description: str
    key: bool
    tolerance: float | str | None  # "2%" is relative to the expected value
    exact: bool = False


class BriefInput(Struct, frozen=True):
    """An input stream. With no times and no `every`, it is a table, which is delivered first."""

    name: str
    description: str
    fields: tuple[BriefField, ...] | None
    time_field: str | None
    every: float | None
    own_times: bool  # its items have timestamps, even if that field is hidden
    size: int | None  # None if the data has not been downloaded
    examples: list[Any]
    faults: Faults | None = None


class BriefOutput(Struct, frozen=True):
    name: str
    description: str
    fields: tuple[BriefField, ...] | None
    ordered: bool
    deadline: float | None  # in seconds
    deadline_field: str | None
    early: float | None
    due_field: str | None
    timed: bool  # it has a deadline, even if that is in a hidden field
    due_described: bool = False  # only the descriptions say when an item is due


class Brief(Struct, frozen=True):
    name: str
    description: str
    inputs: tuple[BriefInput, ...]
    outputs: tuple[BriefOutput, ...]
    run_on: float
    tick: float | None
    timezone: str
    uses_model: str | None
    limits: dict[str, int | float]  # only those that differ from the defaults
    agent: str  # the stem of the agent's file
    modes: tuple[str, ...] = ()  # empty if any mode may solve it
    has_recordings: bool = False


def make_brief(task: Task, timeline: Timeline | None) -> Brief:
    """Build a brief with example items from `timeline`, or none if the data is not downloaded."""
    defaults = Limits()
    limits = {name: getattr(task.limits, name) for name in Limits.__struct_fields__}
    return Brief(
        name=task.name,
        description=task.description,
        inputs=tuple(_input(each, i, timeline) for i, each in enumerate(task.inputs)),
        outputs=tuple(map(_output, task.outputs)),
        run_on=task.run_on,
        tick=task.tick,
        timezone=task.timezone,
        uses_model=task.uses_model,
        limits={name: value for name, value in limits.items() if value != getattr(defaults, name)},
        agent=task.agent,
        modes=task.modes,
        has_recordings=task.recordings is not None,
    )


def _input(stream: Input, index: int, timeline: Timeline | None) -> BriefInput:
    hidden = {field.name for field in stream.fields or () if field.hidden}
    if stream.use == "live":
        hidden.add(ARRIVAL_FIELD)  # a recording's column of arrival times is not in its items
    own_times = stream.time_field is not None or stream.arrivals is not None
    spacing = timeline.every.get(index, 1.0) if timeline else 1.0
    items = []
    if timeline:
        pairs = zip(timeline.streams, timeline.items, strict=True)
        items = [item for stream_index, item in pairs if stream_index == index]
    examples = items[:_TABLE_EXAMPLES] if stream.is_table else _pick_examples(items, stream)
    return BriefInput(
        name=stream.name,
        description=stream.description,
        fields=_fields(stream.fields),
        time_field=None if stream.time_field in hidden else stream.time_field,
        every=None if own_times or stream.is_table else stream.every or spacing,
        own_times=own_times,
        size=len(items) if timeline else None,
        examples=[_truncate(_without_hidden_fields(item, stream), _MAX_DEPTH) for item in examples],
        faults=stream.faults,
    )


def _pick_examples(items: list[Any], stream: Input) -> list[Any]:
    """Pick the first few items, plus one with a missing value, since those often cause bugs."""
    names = [field.name for field in stream.fields or () if not field.hidden]
    first = items[:_STREAM_EXAMPLES]
    incomplete = (i for i, item in enumerate(items) if any(item[name] is None for name in names))
    index = next(incomplete, 0)
    return first if index < _STREAM_EXAMPLES else [*first, items[index]]


def _without_hidden_fields(item: Any, stream: Input) -> Any:
    if stream.fields is None:
        return item
    values = ((field, item[field.name]) for field in stream.fields if not field.hidden)
    return {
        field.name: None if value is None else _MEDIA_PLACEHOLDERS.get(field.type, value)
        for field, value in values
    }


def _truncate(value: Any, depth: int) -> Any:
    if isinstance(value, str) and len(value) > _MAX_TEXT_LENGTH:
        return f"{value[:_MAX_TEXT_LENGTH]}<truncated: {len(value):,} characters in total>"
    if isinstance(value, list | dict) and not depth:
        return "<truncated: nested too deeply>"
    if isinstance(value, dict):
        return {key: _truncate(inner, depth - 1) for key, inner in value.items()}
    if isinstance(value, list):
        kept = [_truncate(inner, depth - 1) for inner in value[:_MAX_LIST_LENGTH]]
        if len(value) > _MAX_LIST_LENGTH:
            kept.append(f"<truncated: {len(value):,} elements in total>")
        return kept
    return value


def _output(stream: Output) -> BriefOutput:
    deadline = None if stream.deadline in stream.hidden else stream.deadline
    hides_due = stream.due in stream.hidden and stream.due != STORED_DUE
    return BriefOutput(
        name=stream.name,
        description=stream.description,
        fields=_fields(stream.fields),
        ordered=stream.ordered,
        deadline=None if isinstance(deadline, str) else deadline,
        deadline_field=deadline if isinstance(deadline, str) else None,
        early=stream.early,
        due_field=None if stream.due in stream.hidden else stream.due,
        timed=stream.deadline is not None,
        # If an item can be too early, it is not due as soon as it can be known.
        due_described=hides_due and stream.early is not None,
    )


def _fields(fields: tuple[Field, ...] | None) -> tuple[BriefField, ...] | None:
    if fields is None:
        return None
    return tuple(
        BriefField(
            field.name, field.type, field.description, field.key, _tolerance(field), field.exact
        )
        for field in fields
        if not field.hidden
    )


def _tolerance(field: Field) -> float | str | None:
    if field.relative and field.tolerance is not None:
        return f"{field.tolerance * 100:.10g}%"
    return field.tolerance
