"""Cast a column to a field's type. Numbers and times have their own modules."""

import os
import unicodedata
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from pytest_nlsense.data.column import MISSING_HINT, NULL_WORDS, Column
from pytest_nlsense.data.errors import CastError
from pytest_nlsense.data.file_lookup import find_files
from pytest_nlsense.data.jsonable import to_jsonable
from pytest_nlsense.data.media import is_data_url, media_exists
from pytest_nlsense.data.numbers import cast_numbers
from pytest_nlsense.data.readers.json import parse_documents
from pytest_nlsense.data.times import cast_times
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field

# Includes what spreadsheets write in German, French, Spanish, Italian and Dutch.
BOOLS = dict.fromkeys("true t yes y on 1 1.0 wahr vrai verdadero vero waar".split(), True)  # noqa: SIM905
BOOLS |= dict.fromkeys("false f no n off 0 0.0 falsch faux falso onwaar".split(), False)  # noqa: SIM905


def cast_column(column: Column, field: Field) -> list[Any]:
    """Return a column's cells as values of the field's type."""
    match field.type:
        case "number":
            return cast_numbers(column, field.decimal, field.unit)
        case "time":
            return cast_times(column, field.format, field.timezone).texts()
        case "text":
            return column.cells if column.is_text else column.convert(as_text)
        case "label":
            labels = column.convert(as_label)
            _warn_about_similar_labels(column, labels)
            return labels
        case "bool":
            return column.convert(_as_bool)
        case "json":
            from_text = any(part.table.delimiter for part in column.parts)
            return column.convert(partial(_as_json, from_text))
        case "image" | "images" | "audio":
            cast = _as_paths if field.type == "images" else _as_path
            return [
                path
                for part in column.parts
                for path in column.for_part(part).convert(partial(cast, part.table.folder))
            ]


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, dict | list):
        raise CastError("is not text. Use `type: json`, or select a value with a dotted `column`.")
    return str(cell).lower() if isinstance(cell, bool) else str(cell)


def as_label(cell: Any) -> str | None:
    """Strip padding and compose accents, since neither is a visible difference."""
    return unicodedata.normalize("NFC", as_text(cell)).strip() or None


def normalize_label(label: str) -> str:
    """Remove differences in case, spacing and a final period, which are probably typos."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def _warn_about_similar_labels(column: Column, labels: list[Any]) -> None:
    seen: dict[str, str] = {}
    for label in dict.fromkeys(labels):
        # In short codes such as mW and MW, case carries meaning.
        if label and len(label) > 2 and seen.setdefault(normalize_label(label), label) != label:
            column.warn(
                labels.index(label),
                f"and {seen[normalize_label(label)]!r} reach the agent as different labels. "
                "If they are the same, fix the cell. If not, use `type: text`.",
            )
            return


def _as_bool(cell: Any) -> bool | None:
    word = str(cell).strip().casefold()
    if word in BOOLS or word in NULL_WORDS:
        return BOOLS.get(word)
    raise CastError(f"is not true or false. {MISSING_HINT} To keep it, use `type: label`.")


def _as_json(from_text: bool, cell: Any) -> Any:
    """Parse a cell that holds JSON as text. Outside CSV, a string may also be just a string."""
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
        return to_jsonable(values[0]) if values else None
    if not from_text:
        return cell
    raise CastError(f"is not JSON. {MISSING_HINT} To keep it as it is, use `type: text`.")


def _python_literal(cell: str) -> list[Any]:
    """Parse a list or dict in Python syntax, which is how data frames export them."""
    import ast

    if len(cell) > 100_000 or not cell.lstrip().startswith(("[", "{")):
        return []
    try:
        return [ast.literal_eval(cell.strip())]
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return []


def _as_paths(folder: Path, cell: Any) -> list[str] | None:
    """Resolve a list of paths, or a glob."""
    names = _as_json(False, cell)
    if isinstance(names, str):
        pattern = names.strip().replace("\\", "/")
        try:
            return [str(file) for file in find_files(folder / pattern)] if pattern else None
        except TaskError:
            raise CastError(
                f"matches no file relative to {folder}. Give a list of paths, or a glob such as "
                f"clip/*.jpg. {MISSING_HINT}"
            ) from None
    if not isinstance(names, list) or not all(isinstance(n, str) and n.strip() for n in names):
        raise CastError("is not a list of paths. Change the field's `type` or its `column`.")
    paths = []
    for name in names:
        try:
            paths.append(str(_as_path(folder, name)))
        except CastError as error:
            raise CastError(f"lists {name!r}, which {error}") from None
    return paths


def _as_path(folder: Path, cell: Any) -> str | None:
    if not isinstance(cell, str):
        raise CastError("is not the path of a file. Change the field's `type` or its `column`.")
    if not (name := cell.strip()):
        return None
    if is_data_url(name):
        return name
    slashed = name.replace("\\", "/")
    for variant in (
        name,
        slashed,
        *(unicodedata.normalize(form, slashed) for form in ("NFC", "NFD")),
    ):
        path = os.path.abspath(os.path.join(folder, variant))
        if media_exists(path):
            return path
    raise CastError(f"names no file relative to {folder}. {MISSING_HINT}")
