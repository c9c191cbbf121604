"""The brief: all that an agent's author, a person or a model, is told of a task.

It is built up from what may be shown, so a key added to tasks stays out until it is added here.
"""

from typing import Any

from msgspec import Struct

from pytest_nlsense.tasks.task import Field, Input, Limits, Output, Task, Timeline

_STREAM_ITEMS, _TABLE_ITEMS = 3, 6
_LONGEST_TEXT, _LONGEST_LIST, _DEEPEST = 400, 12, 8
_MEDIA = {"image": "<a PIL.Image>", "audio": "<the path of a WAV file>"}


class BriefField(Struct, frozen=True):
    name: str
    type: str
    description: str
    key: bool
    tolerance: float | str | None  # "2%" is a share of the expected value


class BriefInput(Struct, frozen=True):
    """With no `time_field` and no `every`, it is a table that comes before everything else."""

    name: str
    description: str
    fields: tuple[BriefField, ...] | None
    time_field: str | None
    every: float | None
    own_times: bool  # its items have times of their own, even if no visible field holds them
    size: int | None  # None where the data has yet to be downloaded
    examples: list[Any]


class BriefOutput(Struct, frozen=True):
    name: str
    description: str
    fields: tuple[BriefField, ...] | None
    ordered: bool


class Brief(Struct, frozen=True):
    name: str
    description: str
    inputs: tuple[BriefInput, ...]
    outputs: tuple[BriefOutput, ...]
    run_on: float
    tick: float | None
    uses_model: str | None
    limits: dict[str, int | float]  # those that differ from the defaults
    agent: str  # the stem of the agent's file


def make_brief(task: Task, timeline: Timeline | None) -> Brief:
    """Build a brief with example items from `timeline`, or none if the data is not downloaded."""
    usual = Limits()
    limits = {name: getattr(task.limits, name) for name in Limits.__struct_fields__}
    return Brief(
        name=task.name,
        description=task.description,
        inputs=tuple(_input(each, at, timeline) for at, each in enumerate(task.inputs)),
        outputs=tuple(map(_output, task.outputs)),
        run_on=task.run_on,
        tick=task.tick,
        uses_model=task.uses_model,
        limits={name: value for name, value in limits.items() if value != getattr(usual, name)},
        agent=task.agent,
    )


def _input(stream: Input, index: int, timeline: Timeline | None) -> BriefInput:
    hidden = {field.name for field in stream.fields or () if field.hidden}
    own_times = stream.time_field is not None
    items = []
    if timeline:
        items = [x for at, x in zip(timeline.streams, timeline.items, strict=True) if at == index]
    shown = items[:_TABLE_ITEMS] if stream.is_table else _telling(items, stream)
    return BriefInput(
        name=stream.name,
        description=stream.description,
        fields=_fields(stream.fields),
        time_field=None if stream.time_field in hidden else stream.time_field,
        every=None if own_times or stream.is_table else stream.every or 1.0,
        own_times=own_times,
        size=len(items) if timeline else None,
        examples=[_abridged(_visible(item, stream), _DEEPEST) for item in shown],
    )


def _telling(items: list[Any], stream: Input) -> list[Any]:
    """The first few, and one with a gap in it if those have none: gaps are what code trips on."""
    names = [field.name for field in stream.fields or () if not field.hidden]
    first = items[:_STREAM_ITEMS]
    gappy = (at for at, item in enumerate(items) if any(item[name] is None for name in names))
    at = next(gappy, 0)
    return first if at < _STREAM_ITEMS else [*first, items[at]]


def _visible(item: Any, stream: Input) -> Any:
    if stream.fields is None:
        return item
    values = ((field, item[field.name]) for field in stream.fields if not field.hidden)
    return {f.name: value if value is None else _MEDIA.get(f.type, value) for f, value in values}


def _abridged(value: Any, depth: int) -> Any:
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return f"{value[:_LONGEST_TEXT]}<cut: {len(value):,} characters in all>"
    if isinstance(value, list | dict) and not depth:
        return "<cut: it is nested deeper>"
    if isinstance(value, dict):
        return {key: _abridged(inner, depth - 1) for key, inner in value.items()}
    if isinstance(value, list):
        rest = [f"<cut: {len(value):,} elements in all>"] * (len(value) > _LONGEST_LIST)
        return [_abridged(inner, depth - 1) for inner in value[:_LONGEST_LIST]] + rest
    return value


def _output(stream: Output) -> BriefOutput:
    return BriefOutput(stream.name, stream.description, _fields(stream.fields), stream.ordered)


def _fields(fields: tuple[Field, ...] | None) -> tuple[BriefField, ...] | None:
    if fields is None:
        return None
    return tuple(
        BriefField(field.name, field.type, field.description, field.key, _tolerance(field))
        for field in fields
        if not field.hidden
    )


def _tolerance(field: Field) -> float | str | None:
    if field.relative and field.tolerance is not None:
        return f"{field.tolerance * 100:.10g}%"
    return field.tolerance
