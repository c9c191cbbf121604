"""Reading JSON and JSON Lines, and finding the records in them."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from pytest_nlsense.data.table import ABSENT, leaf_paths, reach
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.text import shorten

# What people add to JSON by hand. Strings are matched too, so that their insides are left alone.
_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
_COMMENT = _STRING + r"|(//[^\n]*|#[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|[\xa0\x1e])"
_LAST_COMMA = _STRING + r"|(,)(?=\s*+[\]}])"


class Documents(msgspec.Struct, frozen=True):
    """The values at the top of a file: one for JSON, one a line for JSON Lines."""

    values: list[Any]
    line: Callable[[int], int]  # where each one starts
    plain: bool = True  # False if they may hold NaN, infinities or lone surrogates


def parse_documents(data: bytes, name: str, by_line: bool) -> Documents:
    """Either form is accepted under either name; `by_line` says which to try first."""
    decode = msgspec.json.Decoder().decode
    try:
        pieces = data.splitlines() if by_line else [data]
        values = [decode(piece) for piece in pieces if piece and not piece.isspace()]
        # A repeated key loses its colon on the way back.
        if msgspec.json.encode(values).count(b":") == data.count(b":"):
            return Documents(values, lambda index: _filled_lines(data)[index])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass
    return _parse_leniently(data.decode().replace("\r\n", "\n").replace("\r", "\n"), name)


def records_at(document: Any, path: str) -> list[Any]:
    """The rows that `records: path` points at."""
    found = reach(document, path)
    if isinstance(found, list | tuple):
        return list(found)
    if isinstance(found, Mapping):
        return rows_of_columns(found) or [found]
    lists = list_paths(document) or leaf_paths(document)
    problem = "leads nowhere" if found is ABSENT else f"leads to {shorten(repr(found), 40)}"
    raise TaskError(
        f"`records: {path}` {problem}, not to a list. {did_you_mean(path, lists, 'paths')}"
    )


def rows_of_columns(document: Mapping[str, Any]) -> list[Any]:
    """The rows of `{"at": [...], "bpm": [...]}`, or none if it has another shape."""
    columns = list(document.values())
    if not all(isinstance(cells, list) and len(cells) == len(columns[0]) for cells in columns):
        return []
    if any(isinstance(cell, dict | list) for cells in columns for cell in cells[:1]):
        return []
    return [dict(zip(document, cells, strict=True)) for cells in zip(*columns, strict=True)]


def list_paths(document: Any) -> list[str]:
    """The paths that could be `records`, the longest list first."""
    sizes: dict[str, int] = {}

    def search(value: Any, path: str, depth: int) -> None:
        if isinstance(value, list) and value and isinstance(value[0], dict | list):
            sizes[path] = len(value)
        elif isinstance(value, Mapping) and depth:
            if path and len(value) > 1 and (rows := rows_of_columns(value)):
                sizes[path] = len(rows)
            for key, inner in value.items():
                search(inner, f"{path}.{key}" if path else str(key), depth - 1)

    if isinstance(document, Mapping):
        search(document, "", 6)
    return sorted(sizes, key=lambda path: -sizes[path])


def _filled_lines(data: bytes) -> list[int]:
    return [number for number, line in enumerate(data.splitlines(), 1) if line.strip()]


def _parse_leniently(text: str, name: str) -> Documents:
    import json

    for pattern in (_COMMENT, _LAST_COMMA):
        text = re.sub(pattern, _blanked, text)
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)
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
    return Documents(values, lambda index: line_at(starts[index]), plain=False)


def _blanked(found: re.Match[str]) -> str:
    """Spaces in place of a match, so that lines and columns stay true."""
    return re.sub(r"[^\n]", " ", found[1]) if found[1] else found[0]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        for key, value in pairs:
            if value != mapping[key]:
                both = shorten(f"{value!r} and {mapping[key]!r}", 60)
                raise ValueError(f"the key {key!r} is given twice, as {both}. Keep one")
    return mapping


def _syntax_message(name: str, text: str, start: int, at: int, problem: str) -> str:
    fix = "Mend it there."
    if not text[at:].strip() or (problem.startswith("Unterm") and '"' not in text[at + 1 :]):
        fix, at = "The file seems cut short: export it again.", min(at, len(text.rstrip()) - 1)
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
