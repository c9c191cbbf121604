"""Apply an input's `missing`, `where`, `fields` and `time` to its tables."""

from array import array
from collections.abc import Sequence
from itertools import compress, islice, repeat
from operator import and_, le
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.data.cast import as_label, cast_column
from pytest_nlsense.data.column import NULL_WORDS, Column, ColumnPart, MissingValues, short_repr
from pytest_nlsense.data.errors import CastError
from pytest_nlsense.data.jsonable import to_jsonable
from pytest_nlsense.data.numbers import cast_numbers, number_candidates
from pytest_nlsense.data.recordings import names_of_files
from pytest_nlsense.data.table import Table, match_name
from pytest_nlsense.data.times import (
    MAX_EPOCH_SECONDS,
    Times,
    cast_times,
    has_compact_dates,
    out_of_range_message,
)
from pytest_nlsense.data.timezones import warn_about_repeated_hour
from pytest_nlsense.data.where import field_for, match_rows
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.task import Field, Input

_MIN_EPOCH_SECONDS = -62_135_596_800  # the year 1


class InputItems(Struct, frozen=True):
    """An input's items in time order, stored by column. Dicts are built only for a sample."""

    size: int
    names: tuple[str, ...] | None  # None without `fields`: the one column then holds whole items
    columns: list[list[Any]]
    times: list[float] | None
    offsets: set[bool]  # whether its times have an offset; both if only some do
    warnings: tuple[str, ...]
    recordings: list[str] | None = None  # the name of each item's recording
    every: float | None = None  # the seconds between a video's frames or a WAV file's clips

    def by_recording(self) -> "dict[str, InputItems]":
        indexes: dict[str, list[int]] = {}
        for index, name in enumerate(self.recordings or ()):
            indexes.setdefault(name, []).append(index)
        return {name: self.subset(own) for name, own in indexes.items()}

    def subset(self, indexes: Sequence[int]) -> "InputItems":
        columns = [take(cells, indexes) for cells in self.columns]
        times = self.times and take(self.times, indexes)
        return replace(self, size=len(indexes), columns=columns, times=times, recordings=None)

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


def build_items(spec: Input, tables: list[Table], warnings: list[str]) -> InputItems:
    """Filter, cast and sort the rows of an input's tables."""
    _require_media_field(spec, tables[0])
    rows = FilteredRows(spec, tables, warnings)
    fields = spec.fields or ()
    columns, timing = [], None
    for field in fields:
        column = rows.joined(field.columns, "the field's `column`")
        if field.name == spec.time_field and field.type == "time":
            times = cast_times(column, field.format, field.timezone)
            timing = _to_seconds(column, times)
            columns.append(times.texts())
        else:
            columns.append(cast_column(column, field))
    if spec.fields is None:
        columns = [rows.raw_items()]
    if spec.time_field is not None and timing is None:
        declared = next((field for field in fields if field.name == spec.time_field), None)
        read_from = declared.columns if declared else (spec.time_field,)
        timing = _untyped_to_seconds(rows.joined(read_from, "the `field` of `time`"), declared)
    seconds, offsets = timing or (None, set())
    if by := spec.recording_by:
        if spec.fields is None and by != "file":
            columns = [[_without_key(item, by) for item in columns[0]]]
        columns.append(rows.recordings(by))
    if seconds is not None and not _is_sorted(seconds):
        order = sorted(range(len(seconds)), key=seconds.__getitem__)
        seconds, columns = take(seconds, order), [take(cells, order) for cells in columns]
    names = None if spec.fields is None else tuple(field.name for field in fields)
    recordings = columns.pop() if by else None
    return InputItems(
        rows.size, names, columns, seconds, offsets, tuple(warnings), recordings, tables[0].every
    )


def _require_media_field(spec: Input, table: Table) -> None:
    """Refuse to deliver a frame or a clip as text, since that text names no file."""
    if (media := table.media_field) is None:
        return
    types = {field.type for field in spec.fields or () if field.columns == media.columns}
    if spec.fields is None or types - {media.type}:
        raise TaskError(
            f"{table.name} needs its fields declared as "
            f"`fields: {{seconds: number, {media.name}: {media.type}}}`."
        )


def _without_key(item: Any, name: str) -> Any:
    if not isinstance(item, dict):
        return item
    key = match_name(name, item)
    return {other: value for other, value in item.items() if other != key}


class FilteredRows:
    """The rows of an input's tables that `where` keeps."""

    def __init__(self, spec: Input, tables: list[Table], warnings: list[str]) -> None:
        self._tables, self._warnings = tables, warnings
        self._missing = MissingValues(spec.missing)
        self._kept: list[Sequence[int] | None] = [None] * len(tables)
        self.size = sum(table.size for table in tables)
        if spec.where and self.size:
            self._apply_where(spec)

    def column(self, name: str, key: str) -> Column:
        found = [table.column(name) for table in self._tables]
        nowhere = all(cells is None for cells in found)
        parts = []
        for table, cells, kept in zip(self._tables, found, self._kept, strict=True):
            # A JSON file may lack a key that the other files have, but a CSV file may not.
            if cells is None and (table.has_header or (nowhere and table.size)):
                hint = did_you_mean(name, table.names(), "columns")
                raise TaskError(f"{table.name} has no column {name!r}. {hint} Set it as {key}.")
            parts.append(ColumnPart(table, [None] * table.size if cells is None else cells, kept))
        return Column(name, parts, self._missing, self._warnings)

    def recordings(self, by: str) -> list[str]:
        """Return the name of each row's recording."""
        if by == "file":
            files = zip(names_of_files([t.name for t in self._tables]), self._tables, strict=True)
            return [
                name
                for (name, table), kept in zip(files, self._kept, strict=True)
                for _ in (range(table.size) if kept is None else kept)
            ]
        column = self.column(by, "the `by` of `recordings`")
        names: list[Any] = column.convert(as_label)
        if None in names:
            problem = "names no recording. Fill it in, or drop the row with `where`."
            raise column.error(names.index(None), problem)
        return names

    def joined(self, names: Sequence[str], key: str) -> Column:
        """Join several columns into one, with a space between their cells."""
        columns = [self.column(name, key) for name in names]
        if len(columns) == 1:
            return columns[0]
        parts = []
        for pieces in zip(*(column.parts for column in columns), strict=True):
            rows = zip(*(piece.all_cells for piece in pieces), strict=True)
            parts.append(ColumnPart(pieces[0].table, list(map(self._join, rows)), pieces[0].kept))
        return Column(" + ".join(names), parts, self._missing, self._warnings)

    def _join(self, cells: Sequence[Any]) -> str | None:
        """Join cells, or return None if one is missing: a date with no time is not midnight."""
        texts = ["" if self._missing.blank(cell) is None else str(cell).strip() for cell in cells]
        return " ".join(texts) if NULL_WORDS.isdisjoint(map(str.casefold, texts)) else None

    def raw_items(self) -> list[Any]:
        """Return the rows as the files have them, with only `missing` applied."""
        items = []
        for table, kept in zip(self._tables, self._kept, strict=True):
            rows = table.rows()
            for index in range(table.size) if kept is None else kept:
                try:
                    row = self._apply_missing(rows[index])
                    items.append(
                        row if table.is_jsonable else self._apply_missing(to_jsonable(row))
                    )
                except CastError as error:
                    raise TaskError(
                        f"{table.location(index)}: {short_repr(rows[index])} {error}"
                    ) from None
        return items

    def _apply_missing(self, row: Any) -> Any:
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
            keep = list(map(and_, keep, match_rows(column, wanted, field_for(spec, name))))
        if not any(keep):
            raise TaskError(f"{self._tables[0].name}: no row meets all of `where: {spec.where}`.")
        flags = iter(keep)
        self._kept = [
            array("q", compress(range(table.size), islice(flags, table.size)))
            for table in self._tables
        ]
        self.size = sum(keep)


def _to_seconds(column: Column, times: Times) -> tuple[list[float], set[bool]]:
    if not all(times.datetimes):
        raise _no_time_error(column, times.datetimes.index(None))
    seconds, offsets = times.seconds(), times.offsets()
    if offsets == {False} and not _is_sorted(seconds):
        warn_about_repeated_hour(column, seconds)
    return seconds, offsets


def _is_sorted(seconds: list[float]) -> bool:
    return all(map(le, seconds, islice(seconds, 1, None)))


def _untyped_to_seconds(column: Column, field: Field | None) -> tuple[list[float], set[bool]]:
    """Read the times of a column that is not declared as `time`: epoch seconds or dates."""
    first = next(iter(column.cells), None)
    numeric = bool(number_candidates(first)) if isinstance(first, str) else first is not None
    if (field is None or field.type != "number") and (not numeric or has_compact_dates(column)):
        return _to_seconds(column, cast_times(column, None, None))
    numbers = (
        cast_numbers(column, field.decimal, field.unit) if field else cast_numbers(column, None)
    )
    if None in numbers:
        raise _no_time_error(column, numbers.index(None))
    for index, number in enumerate(numbers):
        if not _MIN_EPOCH_SECONDS <= number < MAX_EPOCH_SECONDS:
            raise column.error(index, out_of_range_message(number))
    return list(map(float, numbers)), set()


def _no_time_error(column: Column, index: int) -> TaskError:
    return column.error(
        index,
        "gives its row no place on the timeline. Fill it in, drop the row with `where`, "
        "or keep the file's order with `time: {every: SECONDS}`.",
    )
