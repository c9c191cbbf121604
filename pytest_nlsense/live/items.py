"""Turn one line of a live run's input into a stream's name and an item."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from pytest_nlsense.data.errors import CastError
from pytest_nlsense.data.items import build_items
from pytest_nlsense.data.jsonable import to_jsonable
from pytest_nlsense.data.table import ABSENT, RecordTable, get_path
from pytest_nlsense.data.where import field_for, matches
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.live.lines import iso_time
from pytest_nlsense.tasks.task import MEDIA_TYPES, Field, Input, Task
from pytest_nlsense.text import shorten

_MAX_STREAMS = 1000
_MAX_NAME_LENGTH = 1000
_FEW_BRACKETS = 50  # a line with no more than these cannot be nested too deeply
_decode = msgspec.json.Decoder().decode


class BadLine(Exception):
    """A line cannot be used. The message starts with the line's number."""


class ItemParser:
    def __init__(self, task: Task | None, stream: str | None, readable: Sequence[str]) -> None:
        self._stream = stream
        self._casts = {each.name: _Cast(each, readable) for each in task.inputs} if task else None
        self._names: set[str] = set()

    def parse(self, line: bytes, number: int) -> tuple[str, Any] | None:
        """Return the line's stream and item, or None if it has nothing for the agent."""
        if not line or line.isspace():
            return None
        name, item = self._stream, _parse_json(line, number)
        if name is None:
            if type(item) is dict and "end" in item and "stream" not in item:
                return None  # the last line of a recording
            name, item = self._unwrap(item, number)
        if item is None:
            raise BadLine(f"line {number}: an item cannot be null.")
        if self._casts is None:
            return name, item
        if name not in self._casts:
            hint = did_you_mean(name, self._casts, "inputs")
            raise BadLine(f"line {number}: the task has no input {shorten(name, 60)!r}. {hint}")
        try:
            item = self._casts[name].apply(item, number)
        except TaskError as error:
            raise BadLine(str(error).removeprefix("input, ")) from None
        return None if item is None else (name, item)

    def _unwrap(self, value: Any, number: int) -> tuple[str, Any]:
        name = value.get("stream") if type(value) is dict and "item" in value else None
        if type(name) is not str or not 0 < len(name) <= _MAX_NAME_LENGTH:
            raise BadLine(
                f'line {number} is not {{"stream": NAME, "item": ...}}. '
                "To read bare items, name their stream with --stream NAME."
            )
        if name not in self._names and self._casts is None:
            if len(self._names) == _MAX_STREAMS:
                raise BadLine(
                    f"line {number}: a run can have {_MAX_STREAMS:,} input streams, and "
                    f"{shorten(name, 60)!r} is one more. Put such names in a field of the item."
                )
            self._names.add(name)
        return name, value["item"]


def _parse_json(line: bytes, number: int) -> Any:
    try:
        if line.count(b"[") + line.count(b"{") <= _FEW_BRACKETS:
            return _decode(line)
    except (msgspec.DecodeError, UnicodeError):
        pass
    import json  # which also reads NaN, and a byte-order mark

    try:
        return to_jsonable(json.loads(line))
    except (CastError, RecursionError):
        problem = "has an infinite number, or is nested too deeply"
    except UnicodeError:
        problem = "is not UTF-8"
    except ValueError:
        problem = "is not one JSON value"
    text = shorten(line[:200].decode(errors="replace").strip(), 60)
    raise BadLine(f"line {number} {problem}: {text!r}.")


class _Cast:
    """Applies an input's `where`, `missing` and `fields` to one item, as to a row of its file."""

    def __init__(self, spec: Input, readable: Sequence[str]) -> None:
        self._spec = spec
        self._readable = tuple(os.path.join(path, "") for path in readable)
        self._folder = Path.cwd()
        self._fields = [field for field in spec.fields or () if not field.hidden]
        by_name = tuple(replace(field, column=None) for field in self._fields)
        self._for_one_row = Input(
            spec.name, missing=spec.missing, fields=None if spec.fields is None else by_name
        )

    def apply(self, item: Any, number: int) -> Any:
        """Return the item as the agent gets it, or None if `where` drops it."""
        if not self._meets_where(item):
            return None
        if self._spec.fields is None:
            return self._cast(item, number)
        row = {field.name: _cell(item, field) for field in self._fields}
        if row and all(cell is ABSENT for cell in row.values()):
            raise TaskError(
                f"line {number} has none of the fields of {self._spec.name!r}: {', '.join(row)}."
            )
        cast = self._cast({k: None if cell is ABSENT else cell for k, cell in row.items()}, number)
        for field in self._fields:
            if field.name == self._spec.time_field and cast[field.name] is None:
                cast[field.name] = _arrival_time(field)
            elif field.type in MEDIA_TYPES and (paths := cast[field.name]):
                self._check_readable(paths if field.type == "images" else [paths], number)
        return cast

    def _cast(self, row: Any, number: int) -> Any:
        table = RecordTable("input", self._folder, [row], lambda _: f"line {number}", True)
        return build_items(self._for_one_row, [table], []).items(range(1))[0]

    def _meets_where(self, item: Any) -> bool:
        """Check only the keys that the item has: a topic often carries one sensor of a file's."""
        renamed = {field.name: field for field in self._spec.fields or ()}
        for name, wanted in self._spec.where.items():
            cell = get_path(item, name)
            if cell is ABSENT and name in renamed:
                cell = _cell(item, renamed[name])
            if cell is not ABSENT and not matches(cell, wanted, field_for(self._spec, name)):
                return False
        return True

    def _check_readable(self, paths: list[str], number: int) -> None:
        for path in paths:
            if not os.path.realpath(path).startswith(self._readable):
                raise TaskError(
                    f"line {number}: the agent may not read {path}. "
                    "Allow its folder with --path DIR."
                )


def _cell(item: Any, field: Field) -> Any:
    """Find a field's value under its `column`, as in the task's file, or else under its name."""
    cells = [get_path(item, column) for column in field.columns]
    if any(cell is ABSENT for cell in cells):
        return get_path(item, field.name)
    if len(cells) == 1:
        return cells[0]
    return None if None in cells else " ".join(map(str, cells))


def _arrival_time(field: Field) -> str | float:
    return iso_time(time.time()) if field.type == "time" else time.time()
