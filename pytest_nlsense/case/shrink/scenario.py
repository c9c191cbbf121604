"""Write a shrunk failure as a task file that needs no other file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
import yaml

from pytest_nlsense.case.prepared import Expected, PreparedTask, prepare
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.case.shrink.trial import Trial
from pytest_nlsense.data.media import as_data_url
from pytest_nlsense.errors import TaskError
from pytest_nlsense.registry import Registry
from pytest_nlsense.scoring.verdict import PassRule
from pytest_nlsense.tasks import yaml_tree
from pytest_nlsense.tasks.packs import Pack
from pytest_nlsense.tasks.parser import FORMAT, parse_task
from pytest_nlsense.tasks.section import Section
from pytest_nlsense.tasks.task import (
    MEDIA_TYPES,
    STORED_DUE,
    TYPE_BY_VALUE,
    Field,
    Input,
    Limits,
    Output,
    Task,
    Timeline,
    default_threshold,
)
from pytest_nlsense.tasks.yaml_writer import TEXT_TAG, TaskDumper, dump
from pytest_nlsense.text import as_datetime

# How to declare the inputs, from the most readable way to the most literal one. A delayed item does
# not arrive at its own time, and a field's type may change a value that is read a second time.
Form = Literal["time field", "arrivals", "no fields"]

_READING_KEYS = ("name", "column", "format", "timezone", "decimal", "unit", "relative")
_PLAIN_TEXT = re.compile(r"[A-Za-z_][\w ./-]*", re.ASCII)
_LINE_WIDTH = 1 << 30  # one line for each item


def scenario_drafts(
    trial: Trial, rule: PassRule, registry: Registry, settings: Settings
) -> Iterator[tuple[str, PreparedTask]]:
    """Yield each text that gives the trial's inputs when it is read back, with what was read.

    Raise TaskError if the text would be too large for a task file.
    """
    task, timeline = trial.prepared.task, trial.prepared.timeline
    pairs = zip(timeline.streams, timeline.items, strict=True)
    items = [_written_item(task.inputs[stream], item) for stream, item in pairs]
    top = _top_keys(task, rule, has_expected=trial.expected is not None)
    outputs = {output.name: _output_keys(output, trial.expected) for output in task.outputs}
    pack = Pack(Path(task.data_dir).parent)
    for form in get_args(Form):
        inputs = {
            stream.name: _input_keys(stream, number, timeline, items, form)
            for number, stream in enumerate(task.inputs)
        }
        text = _dump({**top, "inputs": inputs, "outputs": outputs})
        if len(text.encode()) > yaml_tree.MAX_BYTES - 4096:  # the header is added later
            raise TaskError("these items are more than the 4 MiB that a task file may hold.")
        try:
            section = Section(yaml_tree.parse(text, task.name), task.name)
            read = prepare(parse_task(section, task.name, "", pack, None), 0, registry, settings)
        except TaskError:
            continue
        if _delivers(read.timeline, timeline, items):
            yield text, read


def _delivers(read: Timeline, wanted: Timeline, items: list[Any]) -> bool:
    return (
        read.streams == wanted.streams
        and msgspec.json.encode(list(read.items)) == msgspec.json.encode(items)
        and all(
            abs(one - other) < 2e-6 for one, other in zip(read.times, wanted.times, strict=True)
        )
    )


def _top_keys(task: Task, rule: PassRule, has_expected: bool) -> dict[str, Any]:
    limits = msgspec.structs.asdict(task.limits)
    keys: dict[str, Any] = {
        "nlsense": FORMAT,
        "description": task.description,
        "agent": task.agent,
        "suite": task.suite != "core" and task.suite,
        "modes": list(task.modes),
        "metric": has_expected and rule.metric.name != "aligned" and rule.metric.name,
        "run_on": _number(task.run_on),
        "tick": _number(task.tick),
        "timezone": task.timezone != "UTC" and task.timezone,
        "uses_model": task.uses_model,
        "limits": {key: value for key, value in limits.items() if value != getattr(Limits(), key)},
    }
    keys = {key: value for key, value in keys.items() if value or key == "description"}
    threshold = rule.threshold if has_expected else 0
    if threshold != default_threshold(task.uses_model):
        keys["threshold"] = threshold
    return keys


def _written_item(stream: Input, item: Any) -> Any:
    if stream.fields is None:
        return item
    return {
        field.name: _embedded(item[field.name]) if field.type in MEDIA_TYPES else item[field.name]
        for field in stream.fields
        if not field.hidden
    }


def _embedded(paths: str | list[str] | None) -> Any:
    return (
        list(map(as_data_url, paths)) if isinstance(paths, list) else paths and as_data_url(paths)
    )


def _input_keys(
    stream: Input, number: int, timeline: Timeline, items: list[Any], form: Form
) -> dict[str, Any]:
    own = [index for index, each in enumerate(timeline.streams) if each == number]
    fields = {field.name: field for field in stream.fields or () if not field.hidden}
    keys: dict[str, Any] = {"description": stream.description} if stream.description else {}
    if fields and (form != "no fields" or any(f.type in MEDIA_TYPES for f in fields.values())):
        keys["fields"] = {name: _field_keys(field) for name, field in fields.items()}
    has_own_time = stream.time_field and (stream.fields is None or stream.time_field in fields)
    if stream.is_table:
        keys["sample"] = False
    elif form == "time field" and has_own_time:
        keys["time"] = {"field": stream.time_field}
    else:
        keys["time"] = {"arrivals": [_iso(timeline.times[index]) for index in own]}
    return keys | {"items": [_as_line(items[index]) for index in own]}


def _output_keys(output: Output, expected: Expected | None) -> dict[str, Any]:
    keys: dict[str, Any] = {"description": output.description} if output.description else {}
    fields = {field.name: _field_keys(field) for field in output.fields or ()}
    items = expected.outputs[output.name] if expected else []
    if output.fields is not None:  # the reference may have copied a hidden input to another field
        items = [
            {name: item[name] for name in item if name in fields}
            if isinstance(item, dict)
            else item
            for item in items
        ]
    if not output.ordered:
        keys["ordered"] = False
    if expected and (windows := expected.windows.get(output.name)):
        if output.fields is None and not all(isinstance(item, dict) for item in items):
            # A bare value can hold no due time, but it matches an item's only field.
            types = {TYPE_BY_VALUE.get(type(item), "json") for item in items}
            fields = {"value": types.pop() if len(types) == 1 else "json"}
        items = [item if isinstance(item, dict) else dict.fromkeys(fields, item) for item in items]
        hidden = {STORED_DUE: windows.due}
        if output.deadline in output.hidden:
            hidden[str(output.deadline)] = windows.latest
        items = [
            item | {name: _iso(times[index]) for name, times in hidden.items()}
            for index, item in enumerate(items)
        ]
        if fields or output.fields is not None:
            fields |= {name: {"type": "time", "hidden": True} for name in hidden}
            keys["due"] = STORED_DUE
        keys["deadline"] = _number(output.deadline)
        if output.early is not None:
            keys["early"] = _number(output.early)
    return keys | ({"fields": fields} if fields else {}) | {"items": list(map(_as_line, items))}


def _field_keys(field: Field) -> Any:
    declared = msgspec.to_builtins(field)
    keys = {key: _number(value) for key, value in declared.items() if key not in _READING_KEYS}
    if field.relative and field.tolerance is not None:
        keys["tolerance"] = f"{field.tolerance * 100:.12g}%"
    return _as_line(keys) if len(keys) > 1 else field.type


def _number(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _iso(moment: float) -> str:
    return as_datetime(moment).isoformat()


class _Line(dict[str, Any]):
    """A mapping that is written on one line."""


def _as_line(value: Any) -> Any:
    return _Line(value) if isinstance(value, dict) else value


class _Dumper(TaskDumper):
    """Writes each item on one line, and quotes all but the plainest text."""


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    style = None if _PLAIN_TEXT.fullmatch(text) else '"'
    return dumper.represent_scalar(TEXT_TAG, text, style)


def _represent_line(dumper: _Dumper, line: _Line) -> yaml.Node:
    return dumper.represent_mapping("tag:yaml.org,2002:map", line, flow_style=True)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(_Line, _represent_line)


def _dump(document: dict[str, Any]) -> str:
    return dump(document, _Dumper, width=_LINE_WIDTH, default_flow_style=None)
