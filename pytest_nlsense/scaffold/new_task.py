"""Render a task file for the user's own data. The task fails until it has expected items."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.data.loading import Sources
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.tasks import yaml_tree
from pytest_nlsense.tasks.packs import Pack
from pytest_nlsense.tasks.parser import FORMAT, parse_task
from pytest_nlsense.tasks.section import Section
from pytest_nlsense.tasks.task import Field, Input
from pytest_nlsense.text import shown_path

PLACEHOLDER = "Say here what the agent should report, and when."
MAX_NAME_LENGTH = 80  # YAML rejects a very long key, and a survey's header can be a paragraph
_FIELD_KEYS = ("column", "format", "timezone", "decimal", "unit", "hidden", "description")
_OUTPUT_TEMPLATE = """\
  {name}:
    description: One item for each thing to report.
    # The expected items, one JSON object a line. The task fails until this file exists: write
    # it yourself, or accept your agent's output with `pytest --nlsense-update`.
    source: {source}
    # Or drop `source`, and write them here:
    # items:
    #   - {{at: 2026-01-05T08:00:00, value: 101}}
    # To fail an agent that is late, allow this many seconds after an item is due. It is due when
    # the agent that you accept emitted it or, with `due: at`, at the time in a declared field.
    {deadline}
    # Each key of an expected item is compared. To choose the fields, or to allow for rounding:
    # fields:
    #   at: {{type: time, key: true}}
    #   value: {{type: number, tolerance: 0.1}}
"""


class InferredTask(Struct, frozen=True):
    inputs: tuple[Input, ...]
    outputs: list[str]
    keys: dict[str, float | str]  # other keys of the task file, such as run_on
    warnings: list[str]


def has_own_times(stream: Input) -> bool:
    """Return whether an inferred input is timed by a field, or by its place in a video or sound."""
    return bool(stream.time_field) or stream.use in ("video", "wav")


def expected_files(file: Path, outputs: Sequence[str]) -> list[Path]:
    numbers = [f".{number}" for number in range(1, len(outputs) + 1)] if outputs[1:] else [""]
    return [file.with_name(f"{file.stem}{number}.expected.jsonl") for number in numbers]


def render_task(
    file: Path, pack: Pack, description: str, task: InferredTask, deadline: float | None
) -> str:
    deadline_line = "# deadline: 60" if deadline is None else f"deadline: {deadline:.12g}"
    lines = [f"nlsense: {FORMAT}", f"description: {_scalar(description)}", "inputs:"]
    for stream in task.inputs:
        lines += _input_lines(_with_short_names(stream), file, pack)
    lines += [*(f"{key}: {_value(value)}" for key, value in task.keys.items()), "outputs:"]
    return "\n".join([*lines, ""]) + "".join(
        _OUTPUT_TEMPLATE.format(
            name=_scalar(output), source=_scalar(f"./{expected.name}"), deadline=deadline_line
        )
        for output, expected in zip(task.outputs, expected_files(file, task.outputs), strict=True)
    )


def validate_task(text: str, file: Path, pack: Pack, sources: Sources) -> Sequence[str]:
    """Load the task and its data as a run would, and return the warnings. Raises TaskError."""
    file_name = shown_path(file)
    top = Section(yaml_tree.parse(text, file_name), file_name)
    task = parse_task(top, file.stem, pack.domain_of(file), pack, file)
    return build_timeline(task, 0, sources, download=False).warnings


def _input_lines(stream: Input, file: Path, pack: Pack) -> list[str]:
    if stream.items == []:
        return [f"  {_scalar(stream.name)}: {{items: []}}"]
    source = _scalar(_source_path(stream.path or stream.options["path"], file, pack))
    if stream.use:
        others = [f", {k}: {_value(v)}" for k, v in stream.options.items() if k != "path"]
        source = f"{{use: {_scalar(stream.use)}, path: {source}{''.join(others)}}}"
    lines = [f"source: {source}"]
    if stream.records is not None:
        lines.append(f"records: {_scalar(stream.records)}")
    if stream.where:
        tests = (f"{_scalar(key)}: {_value(value)}" for key, value in stream.where.items())
        lines.append(f"where: {{{', '.join(tests)}}}")
    if stream.time_field:
        lines.append(f"time: {{field: {_scalar(stream.time_field)}}}")
    elif has_own_times(stream):
        lines.append("# With no `time` key, each item arrives at its place in the file.")
    elif stream.sampled:
        lines.append("time: {every: 1}  # seconds; if a field has the time, use {field: NAME}")
    else:
        lines.append("sample: false  # it has no times, so it is delivered first, as a table")
    if stream.fields:
        lines += ["fields:", *(f"  {_field_line(field)}" for field in stream.fields)]
    return [f"  {_scalar(stream.name)}:", *(f"    {line}" for line in lines)]


def _field_line(field: Field) -> str:
    extra_keys = [
        f"{key}: {_value(value)}" for key in _FIELD_KEYS if (value := getattr(field, key))
    ]
    value = f"{{type: {field.type}, {', '.join(extra_keys)}}}" if extra_keys else field.type
    return f"{_scalar(field.name)}: {value}"


def _value(value: str | float | tuple[str, ...]) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{value:f}".rstrip("0").rstrip(".")
    return _scalar(value) if isinstance(value, str) else f"[{', '.join(map(_value, value))}]"


def _with_short_names(stream: Input) -> Input:
    short = {
        field.name: f"{field.name[:MAX_NAME_LENGTH].rstrip('_')}_{number}"
        for number, field in enumerate(stream.fields or (), 1)
        if len(field.name) > MAX_NAME_LENGTH
    }
    fields = stream.fields and tuple(
        replace(field, name=short[field.name], column=field.column or field.name)
        if field.name in short
        else field
        for field in stream.fields
    )
    time_field = short.get(stream.time_field or "", stream.time_field)
    return replace(stream, fields=fields, time_field=time_field)


def _source_path(data: str, file: Path, pack: Pack) -> str:
    """Make a path relative if it is inside the pack, so that the pack can be moved."""
    path = Path(data)
    if path.is_relative_to(pack.raw_data) and not path.name.startswith("~"):
        return path.relative_to(pack.raw_data).as_posix()
    if not path.is_relative_to(pack.root):
        return path.as_posix()
    relative = Path(os.path.relpath(path, file.parent)).as_posix()
    return relative if relative.startswith("../") else f"./{relative}"


def _scalar(text: str) -> str:
    """Quote `text` if needed, so that it parses back unchanged, even in a flow mapping."""
    is_plain = re.fullmatch(r"(?:[A-Za-z_/]|\.\.?/)[\w ./()-]*(?<! )", text, re.ASCII)
    if is_plain and text.lower() not in ("null", "true", "false", "yes", "no", "on", "off"):
        return text
    return '"' + "".join(map(_escape, text)) + '"'


def _escape(character: str) -> str:
    if character in '"\\':
        return f"\\{character}"
    return character if character.isprintable() else ascii(character)[1:-1]
