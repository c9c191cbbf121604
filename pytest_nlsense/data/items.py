"""Applying an input's `missing`, `where`, `fields` and `time` to its tables."""

from collections.abc import Sequence
from itertools import compress, islice, repeat
from operator import and_, le
from typing import Any

from msgspec import Struct

from pytest_nlsense.data.cast import cast_column
from pytest_nlsense.data.column import NO_VALUE, Column, Missing, Part, brief
from pytest_nlsense.data.errors import Unreadable
from pytest_nlsense.data.jsonable import plain
from pytest_nlsense.data.numbers import cast_numbers, readings
from pytest_nlsense.data.table import Table
from pytest_nlsense.data.times import (
    LATEST_SECONDS,
    Times,
    cast_times,
    is_compact,
    too_late,
)
from pytest_nlsense.data.timezones import warn_of_repeated_hour
from pytest_nlsense.data.where import matching
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.task import Field, Input

_EARLIEST_SECONDS = -62_135_596_800  # the year 1


class InputItems(Struct, frozen=True):
    """An input's items in time order. They are kept by column, and only a sample is made up."""

    size: int
    names: tuple[str, ...] | None  # None without `fields`: the one column then holds whole items
    columns: list[list[Any]]
    times: list[float] | None
    offsets: set[bool]  # whether its times have an offset; both if only some do
    warnings: tuple[str, ...]

    def items(self, indexes: Sequence[int]) -> list[Any]:
        columns = [take(cells, indexes) for cells in self.columns]
        if self.names is None:
            return columns[0]
        if not columns:
            return [{} for _ in indexes]
        return list(map(dict, map(zip, repeat(self.names), zip(*columns, strict=True))))


def take(values: Sequence[Any], indexes: Sequence[int]) -> list[Any]:
    if isinstance(indexes, range) and isinstance(values, list):
        return values[indexes.start : indexes.stop]
    return list(map(values.__getitem__, indexes))


def make_stream(spec: Input, tables: list[Table], warnings: list[str]) -> InputItems:
    rows = Rows(spec, tables, warnings)
    fields = spec.fields or ()
    columns, clock = [], None
    for field in fields:
        column = rows.joined(field.columns, "the field's `column`")
        if field.name == spec.time_field and field.type == "time":
            times = cast_times(column, field.format, field.timezone)
            clock = _clock(column, times)
            columns.append(times.texts())
        else:
            columns.append(cast_column(column, field))
    if spec.fields is None:
        columns = [rows.whole()]
    if spec.time_field is not None and clock is None:
        named = next((field for field in fields if field.name == spec.time_field), None)
        read_from = named.columns if named else (spec.time_field,)
        clock = _untyped_clock(rows.joined(read_from, "the `field` of `time`"), named)
    seconds, offsets = clock or (None, set())
    if seconds is not None and not _in_order(seconds):
        order = sorted(range(len(seconds)), key=seconds.__getitem__)
        seconds, columns = take(seconds, order), [take(cells, order) for cells in columns]
    names = None if spec.fields is None else tuple(field.name for field in fields)
    return InputItems(rows.size, names, columns, seconds, offsets, tuple(warnings))


class Rows:
    """The rows of an input's tables that `where` keeps."""

    def __init__(self, spec: Input, tables: list[Table], warnings: list[str]) -> None:
        self._tables, self._warnings = tables, warnings
        self._missing = Missing(spec.missing)
        self._kept: list[list[int] | None] = [None] * len(tables)
        self.size = sum(table.size for table in tables)
        if spec.where and self.size:
            self._apply_where(spec)

    def column(self, name: str, key: str) -> Column:
        found = [table.column(name) for table in self._tables]
        nowhere = all(cells is None for cells in found)
        parts = []
        for table, cells, kept in zip(self._tables, found, self._kept, strict=True):
            # A JSON file may never mention a key that the other files have; a header may not.
            if cells is None and (table.delimiter or (nowhere and table.size)):
                hint = did_you_mean(name, table.names(), "columns")
                raise TaskError(f"{table.name} has no column {name!r}. {hint} Set it as {key}.")
            parts.append(Part(table, [None] * table.size if cells is None else cells, kept))
        return Column(name, parts, self._missing, self._warnings)

    def joined(self, names: Sequence[str], key: str) -> Column:
        """Several columns as one, with a space between their cells."""
        columns = [self.column(name, key) for name in names]
        if len(columns) == 1:
            return columns[0]
        parts = []
        for pieces in zip(*(column.parts for column in columns), strict=True):
            rows = zip(*(piece.every_cell for piece in pieces), strict=True)
            parts.append(Part(pieces[0].table, list(map(self._join, rows)), pieces[0].kept))
        return Column(" + ".join(names), parts, self._missing, self._warnings)

    def _join(self, cells: Sequence[Any]) -> str | None:
        """None if a piece is missing: a date that has lost its clock is not midnight."""
        texts = ["" if self._missing.blank(cell) is None else str(cell).strip() for cell in cells]
        return " ".join(texts) if NO_VALUE.isdisjoint(map(str.casefold, texts)) else None

    def whole(self) -> list[Any]:
        """The rows as the files have them, but for `missing`."""
        items = []
        for table, kept in zip(self._tables, self._kept, strict=True):
            rows = table.rows()
            for index in range(table.size) if kept is None else kept:
                try:
                    row = self._blanked(rows[index])
                    items.append(row if table.plain else self._blanked(plain(row)))
                except Unreadable as error:
                    raise TaskError(f"{table.place(index)}: {brief(rows[index])} {error}") from None
        return items

    def _blanked(self, row: Any) -> Any:
        if not self._missing.texts:
            return row
        if isinstance(row, dict):
            return {key: self._missing.blank(cell) for key, cell in row.items()}
        return self._missing.blank(row)

    def _apply_where(self, spec: Input) -> None:
        renamed = {field.name: field.columns for field in spec.fields or () if field.column}
        keep = [True] * self.size
        for name, wanted in spec.where.items():
            by_field = name in renamed and all(table.column(name) is None for table in self._tables)
            column = self.joined(renamed[name] if by_field else (name,), "the key in `where`")
            keep = list(map(and_, keep, matching(column, wanted)))
        if not any(keep):
            raise TaskError(f"{self._tables[0].name}: no row meets all of `where: {spec.where}`.")
        flags = iter(keep)
        self._kept = [
            list(compress(range(table.size), islice(flags, table.size))) for table in self._tables
        ]
        self.size = sum(keep)


def _clock(column: Column, times: Times) -> tuple[list[float], set[bool]]:
    if not all(times.moments):
        raise _untimed(column, times.moments.index(None))
    seconds, offsets = times.seconds(), times.offsets()
    if offsets == {False} and not _in_order(seconds):
        warn_of_repeated_hour(column, seconds)
    return seconds, offsets


def _in_order(seconds: list[float]) -> bool:
    return all(map(le, seconds, islice(seconds, 1, None)))


def _untyped_clock(column: Column, field: Field | None) -> tuple[list[float], set[bool]]:
    """The times in a column that is not declared as `time`: epoch seconds, or dates as text."""
    first = next(iter(column.cells), None)
    numeric = bool(readings(first)) if isinstance(first, str) else first is not None
    if (field is None or field.type != "number") and (not numeric or is_compact(column)):
        return _clock(column, cast_times(column, None, None))
    numbers = (
        cast_numbers(column, field.decimal, field.unit) if field else cast_numbers(column, None)
    )
    if None in numbers:
        raise _untimed(column, numbers.index(None))
    for index, number in enumerate(numbers):
        if not _EARLIEST_SECONDS <= number < LATEST_SECONDS:
            raise column.fault(index, too_late(number))
    return list(map(float, numbers)), set()


def _untimed(column: Column, index: int) -> TaskError:
    return column.fault(
        index,
        "gives its row no place on the timeline. Fill it in, drop the row with `where`, "
        "or keep the file's order with `time: {every: SECONDS}`.",
    )
