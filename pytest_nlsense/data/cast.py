"""Casting a column to a field's type. Numbers and times have modules of their own."""

import os
import unicodedata
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from pytest_nlsense.data.column import NO_VALUE, OR_MISSING, Column
from pytest_nlsense.data.errors import Unreadable
from pytest_nlsense.data.jsonable import plain
from pytest_nlsense.data.media import media_exists
from pytest_nlsense.data.numbers import cast_numbers
from pytest_nlsense.data.readers.json import parse_documents
from pytest_nlsense.data.times import cast_times
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field

# With what spreadsheets write in German, French, Spanish, Italian and Dutch.
BOOLS = dict.fromkeys("true t yes y on 1 1.0 wahr vrai verdadero vero waar".split(), True)  # noqa: SIM905
BOOLS |= dict.fromkeys("false f no n off 0 0.0 falsch faux falso onwaar".split(), False)  # noqa: SIM905


def cast_column(column: Column, field: Field) -> list[Any]:
    match field.type:
        case "number":
            return cast_numbers(column, field.decimal, field.unit)
        case "time":
            return cast_times(column, field.format, field.timezone).texts()
        case "text":
            return column.cells if column.textual else column.convert(as_text)
        case "label":
            labels = column.convert(as_label)
            _warn_of_lookalikes(column, labels)
            return labels
        case "bool":
            return column.convert(_as_bool)
        case "json":
            from_text = any(part.table.delimiter for part in column.parts)
            return column.convert(partial(_as_json, from_text))
        case "image" | "audio":
            return [
                path
                for part in column.parts
                for path in column.only(part).convert(partial(_as_path, part.table.folder))
            ]


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, dict | list):
        raise Unreadable("is not text. Use `type: json`, or reach into it with a dotted `column`.")
    return str(cell).lower() if isinstance(cell, bool) else str(cell)


def as_label(cell: Any) -> str | None:
    """Padding, and the way that accents are encoded, cannot be seen and make no other label."""
    return unicodedata.normalize("NFC", as_text(cell)).strip() or None


def likeness(label: str) -> str:
    """What labels share if they differ only as a typist's slips would make them."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def _warn_of_lookalikes(column: Column, labels: list[Any]) -> None:
    seen: dict[str, str] = {}
    for label in dict.fromkeys(labels):
        # In short codes such as mW and MW, case carries meaning.
        if label and len(label) > 2 and seen.setdefault(likeness(label), label) != label:
            column.warn(
                labels.index(label),
                f"and {seen[likeness(label)]!r} reach the agent as different labels. "
                "If they are one, mend the cell; if not, `type: text` says so.",
            )
            return


def _as_bool(cell: Any) -> bool | None:
    word = str(cell).strip().casefold()
    if word in BOOLS or word in NO_VALUE:
        return BOOLS.get(word)
    raise Unreadable(f"is not true or false. {OR_MISSING} To keep it, use `type: label`.")


def _as_json(from_text: bool, cell: Any) -> Any:
    """A table's cell holds JSON as text. So may a database's, but there a string can be itself."""
    if not isinstance(cell, str) or not (from_text or cell.lstrip().startswith(("[", "{"))):
        return cell
    try:
        return msgspec.json.decode(cell)
    except (msgspec.DecodeError, RecursionError):
        pass
    try:
        values = parse_documents(cell.encode(), "", by_line=False).values
    except TaskError:
        values = _python_literal(cell)
    if len(values) == 1 or not cell.strip():
        return plain(values[0]) if values else None
    if not from_text:
        return cell
    raise Unreadable(f"is not JSON. {OR_MISSING} To keep it as it is, use `type: text`.")


def _python_literal(cell: str) -> list[Any]:
    """Data frames write lists and mappings as Python prints them."""
    import ast

    if len(cell) > 100_000 or not cell.lstrip().startswith(("[", "{")):
        return []
    try:
        return [ast.literal_eval(cell.strip())]
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return []


def _as_path(folder: Path, cell: Any) -> str | None:
    if not isinstance(cell, str):
        raise Unreadable("is not the path of a file. Change the field's `type` or its `column`.")
    if not (name := cell.strip()):
        return None
    slashed = name.replace("\\", "/")
    for spelling in (
        name,
        slashed,
        *(unicodedata.normalize(form, slashed) for form in ("NFC", "NFD")),
    ):
        path = os.path.abspath(os.path.join(folder, spelling))
        if media_exists(path):
            return path
    raise Unreadable(f"names no file: it counts from {folder}. {OR_MISSING}")
