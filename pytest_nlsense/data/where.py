"""Apply the `where` key, which chooses the rows to keep."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from pytest_nlsense.data.cast import BOOLS, as_label, normalize_label
from pytest_nlsense.data.column import Column, ColumnPart, MissingValues
from pytest_nlsense.data.numbers import decimal_marks, number_candidates, strip_unit
from pytest_nlsense.data.table import normalize_name
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.task import Field, Input
from pytest_nlsense.text import shorten

_MAX_EXAMPLES = 200


class RowFilter:
    """Drops rows while a file is streamed, but only rows that `match_rows` would drop too.

    It lets through the first row with each other value, so that a message can list the values.
    """

    def __init__(self, spec: Input) -> None:
        self._missing = MissingValues(spec.missing)
        self._examples: set[tuple[str, ...]] = set()
        self._tests = []
        for key, wanted in spec.where.items():
            field = field_for(spec, key)
            # A key may be a column's name or a field's, and a later row may settle which.
            names = frozenset(map(normalize_name, (key, *(field.columns if field else ()))))
            is_joined = field is not None and len(field.columns) > 1
            if not is_joined and not any(re.search(r"[.\[]-?\d", name) for name in names):
                test = partial(self._may_match, _as_list(wanted), field.unit if field else None)
                self._tests.append((key, names, lru_cache(maxsize=10_000)(test)))

    def drops(self, row: Mapping[str, Any], is_whole: bool = False) -> bool:
        """Return whether the cells that are known so far rule a row out."""
        for key, names, may_match in self._tests:
            cells = [str(row[name]) for name in _columns_named(names, tuple(row))]
            if (cells or is_whole) and not any(map(may_match, cells or [""])):
                example = (key, *cells)
                if example in self._examples or len(self._examples) >= _MAX_EXAMPLES:
                    return True
                if is_whole:
                    self._examples.add(example)
                return False
        return False

    def _may_match(self, values: list[Any], unit: str | None, cell: str) -> bool:
        return any(
            _equal(cell, value, mark, unit)
            or isinstance(value, list | dict)
            or (value is None and self._missing.blank(cell) is None)
            or (isinstance(value, str) and normalize_label(cell) == normalize_label(value))
            for value in values
            for mark in ".,"
        )


@lru_cache(maxsize=1000)
def _columns_named(names: frozenset[str], columns: tuple[str, ...]) -> list[str]:
    return [column for column in columns if normalize_name(column) in names]


def field_for(spec: Input, key: str) -> Field | None:
    """Return the field that reads the column which a key of `where` names."""
    fields = spec.fields or ()
    by_column = (f for f in fields if list(map(normalize_name, f.columns)) == [normalize_name(key)])
    return next(by_column, None) or next((f for f in fields if f.name == key), None)


def match_rows(column: Column, wanted: Any, field: Field | None) -> list[bool]:
    """Return for each cell whether it equals `wanted`, or is in it if that is a list."""
    values = _as_list(wanted)
    hits = [hit for part in column.parts for hit in _match(column, part, values, field)]
    hits = [None in values if hit is None else hit for hit in hits]
    if hits and not any(hits):
        present = [shorten(text, 40) for text in dict.fromkeys(map(str, column.cells[:10_000]))]
        raise TaskError(
            f"{column.parts[0].table.name}: `where` keeps no row, as column {column.name!r} is "
            f"never {wanted!r}. {did_you_mean(str(wanted), present, 'values')}"
        )
    if labels := {
        normalize_label(value) for value in values if isinstance(value, str) and len(value) > 2
    }:
        near = column.convert(
            lambda cell: isinstance(cell, str) and normalize_label(cell) in labels
        )
        for index, (hit, close) in enumerate(zip(hits, near, strict=True)):
            if close and not hit:
                column.warn(
                    index,
                    f"differs slightly from {wanted!r}, so `where` drops it. List it to keep it.",
                )
                break
    return hits


def matches(cell: Any, wanted: Any, field: Field | None) -> bool:
    """Check one cell, for rows that come one at a time."""
    values = _as_list(wanted)
    decimal, unit = (field.decimal, field.unit) if field else (None, None)
    return None in values if cell is None else any(_equal(cell, v, decimal, unit) for v in values)


def _as_list(wanted: Any) -> list[Any]:
    return list(wanted) if isinstance(wanted, list | tuple) else [wanted]


def _match(column: Column, part: ColumnPart, values: list[Any], field: Field | None) -> list[Any]:
    """Match one file's cells, reading numbers with the decimal mark that a cast would use."""
    decimal, unit = (field.decimal, field.unit) if field else (None, None)
    cells = column.for_part(part)

    def match(mark: str | None) -> list[Any]:
        return cells.convert(lambda cell: any(_equal(cell, v, mark, unit) for v in values))

    if decimal or not any(type(value) in (int, float) for value in values):
        return match(decimal)
    for parts in ([part], column.parts):
        if len(marks := decimal_marks(strip_unit(text, unit) for text in column.texts(parts))) == 1:
            return match(marks.pop())
    hits = match(None)
    for index, (hit, other) in enumerate(zip(hits, match(","), strict=True)):
        text = str(cells.cells[index])
        if hit != other and ("," in text or part.table.uses_decimal_commas):
            cells.warn(
                index,
                'is read with `decimal: "."` by `where`. To choose, give its field `decimal`.',
            )
            break
    return hits


def _equal(cell: Any, value: Any, mark: str | None, unit: str | None) -> bool:
    if isinstance(cell, dict | list) or isinstance(value, dict | list):
        return bool(cell == value)
    if value is None:
        return as_label(cell) is None
    if isinstance(value, bool):
        return BOOLS.get(str(cell).strip().casefold()) is value
    if isinstance(value, int | float):
        if isinstance(cell, str):
            found = number_candidates(strip_unit(cell, unit))
            return bool(found.get(mark or ".", next(iter(found.values()), None)) == value)
        return cell == value and not isinstance(cell, bool)
    return as_label(cell) == as_label(value)
