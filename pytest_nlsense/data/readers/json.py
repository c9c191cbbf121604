"""Read JSON and JSON Lines files."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate, chain
from typing import Any

import msgspec

from pytest_nlsense.data.errors import RecordsNeededError
from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.readers.base import INFERRING
from pytest_nlsense.data.readers.column_table import wanted_columns
from pytest_nlsense.data.readers.file_source import require_text
from pytest_nlsense.data.readers.text import read_utf8
from pytest_nlsense.data.records import columns_to_rows, item_location, list_paths, records_table
from pytest_nlsense.data.table import ABSENT, RecordTable, Table, get_path
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Input
from pytest_nlsense.text import shorten

OPTIONS = {"encoding": require_text}

# Comments and trailing commas are removed. Strings are matched too, so that they are skipped.
_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
_COMMENT = _STRING + r"|(//[^\n]*|#[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|[\xa0\x1e])"
_TRAILING_COMMA = _STRING + r"|(,)(?=\s*+[\]}])"


class Documents(msgspec.Struct, frozen=True):
    """The top-level values of a file: one for JSON, one per line for JSON Lines."""

    values: list[Any]
    line: Callable[[int], int]  # the line on which the nth value starts
    is_jsonable: bool = True  # False if they may hold NaN, infinities or lone surrogates


def read_table(file: DataFile, spec: Input, format: str) -> Table:
    """Read a JSON or JSON Lines file."""
    name, by_line = str(file), format == "jsonl"
    documents = parse_documents(read_utf8(file, spec.options.get("encoding")), name, by_line)
    values, is_jsonable = documents.values, documents.is_jsonable
    if len(values) == 1 and spec.records is None:
        rows = _rows_of_document(name, values[0], spec, by_line)
        if rows is not None:
            return _flatten(RecordTable(name, file.folder, rows, item_location, is_jsonable), spec)
    table = records_table(
        name, file.folder, values, spec.records, lambda n: f"line {documents.line(n)}", is_jsonable
    )
    return _flatten(table, spec)


def _flatten(table: Table, spec: Input) -> Table:
    """Join rows that are lists of objects, unless the input reads them as lists."""
    groups, wanted = table.rows(), wanted_columns(spec)
    by_name = bool(wanted) and not any(re.match(r"\[?-?\d+($|[].[])", name) for name in wanted)
    if not (by_name or INFERRING in spec.options) or not all(
        isinstance(group, list) and all(isinstance(row, dict) for row in group) for group in groups
    ):
        return table
    starts = list(accumulate(map(len, groups), initial=0))

    def location(row: int) -> str:
        group = bisect_right(starts, row) - 1
        return f"list {group + 1}, {item_location(row - starts[group])}"

    rows = list(chain.from_iterable(groups))
    return RecordTable(table.name, table.folder, rows, location, table.is_jsonable)


def parse_documents(data: bytes, name: str, by_line: bool) -> Documents:
    """Parse JSON or JSON Lines. Both are accepted, and `by_line` says which to try first."""
    decode = msgspec.json.Decoder().decode
    try:
        pieces = data.splitlines() if by_line else [data]
        values = [decode(piece) for piece in pieces if piece and not piece.isspace()]
        # A duplicate key is lost in the round trip, and so is its colon.
        if msgspec.json.encode(values).count(b":") == data.count(b":"):
            return Documents(values, lambda index: _nonblank_lines(data)[index])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass
    return _parse_leniently(data.decode().replace("\r\n", "\n").replace("\r", "\n"), name)


def _rows_of_document(name: str, document: Any, spec: Input, by_line: bool) -> list[Any] | None:
    """Return the rows in a file's only value, or None if that value is itself the only row."""
    if isinstance(document, list):
        return None if by_line and not all(isinstance(row, dict) for row in document) else document
    if by_line or not isinstance(document, dict):
        return None
    found = [
        (field, get_path(document, name)) for field in spec.fields or () for name in field.columns
    ]
    lists = any(isinstance(value, list) and field.type != "json" for field, value in found)
    if lists and (rows := columns_to_rows(document)):
        return rows
    if not (found and all(value is not ABSENT for _, value in found)) and (
        paths := list_paths(document)
    ):
        others = f" (other lists: {', '.join(paths[1:6])})" if paths[1:] else ""
        raise RecordsNeededError(
            f"{name} holds one object, not a list. Say where its items are with "
            f"`records: {paths[0]}`{others}, or name its keys in `fields` to make it one item.",
            paths,
        )
    return None


def _nonblank_lines(data: bytes) -> list[int]:
    return [number for number, line in enumerate(data.splitlines(), 1) if line.strip()]


def _parse_leniently(text: str, name: str) -> Documents:
    import json

    for pattern in (_COMMENT, _TRAILING_COMMA):
        text = re.sub(pattern, _blank_out, text)
    decoder = json.JSONDecoder(object_pairs_hook=_reject_duplicate_keys, strict=False)
    gap = re.compile(r"[\s,]*")
    values, starts, at = [], [], 0

    def line_at(offset: int) -> int:
        return text.count("\n", 0, offset) + 1

    while (between := gap.match(text, at)) and (at := between.end()) < len(text):
        starts.append(at)
        try:
            value, at = decoder.raw_decode(text, at)
            if not isinstance(value, dict | list) and text[at : at + 1] not in ("", "\n", " "):
                raise json.JSONDecodeError("Extra data", text, at)
        except json.JSONDecodeError as error:
            raise TaskError(_syntax_message(name, text, starts[-1], error.pos, error.msg)) from None
        except RecursionError:
            raise TaskError(f"{name}, line {line_at(at)}: the JSON is nested too deeply.") from None
        except ValueError as error:
            raise TaskError(f"{name}, in the value from line {line_at(at)}: {error}.") from None
        values.append(value)
    return Documents(values, lambda index: line_at(starts[index]), is_jsonable=False)


def _blank_out(found: re.Match[str]) -> str:
    """Replace a match with spaces, so that line and column numbers stay correct."""
    return re.sub(r"[^\n]", " ", found[1]) if found[1] else found[0]


def _reject_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        for key, value in pairs:
            if value != mapping[key]:
                both = shorten(f"{value!r} and {mapping[key]!r}", 60)
                raise ValueError(f"the key {key!r} is given twice, as {both}. Keep one")
    return mapping


def _syntax_message(name: str, text: str, start: int, at: int, problem: str) -> str:
    fix = "Fix it there."
    if not text[at:].strip() or (problem.startswith("Unterm") and '"' not in text[at + 1 :]):
        fix, at = "The file seems truncated: export it again.", min(at, len(text.rstrip()) - 1)
    elif text[at] in "'\u201c\u201d":
        fix = 'JSON needs straight double quotes (").'
    elif text.startswith(("True", "False", "None"), at):
        fix = "JSON spells these true, false and null."
    line, first = text.count("\n", 0, at) + 1, text.count("\n", 0, start) + 1
    line_start = text.rfind("\n", 0, at) + 1
    near = text[max(line_start, at - 20) : at + 30].partition("\n")[0].strip()
    within = f", in the value from line {first}" if 1 < first < line else ""
    return (
        f"{name}, line {line}, column {at - line_start + 1}{within}: not valid JSON near {near!r} "
        f"({problem.removesuffix(' at').lower()}). {fix}"
    )
