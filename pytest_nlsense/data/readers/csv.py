"""Reading CSV and TSV files."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from pytest_nlsense.data.file_lookup import MAX_BYTES, DataFile
from pytest_nlsense.data.readers.csv_layout import (
    Row,
    commented_out,
    find_layout,
    headless_layout,
    heads_values,
    is_comment,
    is_value,
    rows_of_units,
    says_total,
    stands_apart,
    swallows_rows,
    uses_decimal_commas,
)
from pytest_nlsense.data.readers.file_source import require_text
from pytest_nlsense.data.readers.text import read_utf8
from pytest_nlsense.data.table import ABSENT, Table, fold, match_name
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Input
from pytest_nlsense.text import count, shorten

_HEAD_LINES = 200  # where the header is looked for
_BATCH = 500  # rows at a time: few enough to be freed before the garbage collector looks at them
_FOOT_ROWS = 5


def _validate_delimiter(key: str, value: Any) -> None:
    require_text(key, value)
    if len(str(value)) != 1 or value in ('"', "\r", "\n"):
        raise TaskError(f'`delimiter` must be one character, as in ";" or "\\t": {value!r}.')


def _validate_header(key: str, names: Any) -> None:
    is_list = isinstance(names, list | tuple) and bool(names)
    if not is_list or not all(isinstance(name, str) and name.isprintable() for name in names):
        raise TaskError(
            "`header` names the columns of a file that has no header, as in `header: [at, bpm]`. "
            f"It must be a list of text, not {names!r}."
        )


OPTIONS = {"encoding": require_text, "delimiter": _validate_delimiter, "header": _validate_header}


def read_table(file: DataFile, spec: Input, format: str) -> Table:
    """Read a CSV or TSV file."""
    data = read_utf8(file, spec.options.get("encoding"))
    if spec.records is not None:
        raise TaskError(f"{file} is a table, and `records` is for JSON. Remove that key.")
    return DelimitedTable(
        str(file),
        file.folder,
        data,
        spec.options.get("delimiter", "\t" if format == "tsv" else ","),
        fixed="delimiter" in spec.options,
        header=spec.options.get("header", ()),
        wanted=_wanted_columns(spec),
        only=spec.fields is not None,
    )


def _wanted_columns(spec: Input) -> list[str]:
    fields = spec.fields or ()
    names = [name for field in fields for name in field.columns] + list(spec.where)
    if spec.time_field and all(field.name != spec.time_field for field in fields):
        names.append(spec.time_field)
    return names


class DelimitedTable(Table):
    """A file's cells by column. With `only`, columns that are not `wanted` are not kept."""

    def __init__(
        self,
        name: str,
        folder: Path,
        data: bytes,
        delimiter: str,
        *,
        fixed: bool = False,
        header: Sequence[str] = (),
        wanted: Sequence[str] = (),
        only: bool = False,
    ) -> None:
        self.name, self.folder, self._data = name, folder, data
        self._given, self._quoted = header, True
        with _long_cells():
            head = list(islice(self._lines(), _HEAD_LINES))
            if header:
                layout = headless_layout(head, delimiter, fixed, len(header))
            else:
                layout = (
                    find_layout(head, delimiter, fixed, wanted) if "".join(head).strip() else None
                )
            if layout is None:
                raise _no_layout(name, shorten(head[0].strip(), 60), header)
            self._layout, self.delimiter = layout, layout.delimiter
            self._read_somehow(set(map(fold, wanted)) if only else None)
        if layout.titled and not wanted:
            self._notes.append(
                f"{name}: line {layout.line + 1} is taken for the header, and the lines above it "
                "are left out. `fields` settles which line it is."
            )
        self.warnings = self._notes

    def names(self) -> list[str]:
        return list(self._by_name())

    def column(self, name: str) -> list[Any] | None:
        by_name = self._by_name()
        try:
            found = match_name(name.strip(), dict.fromkeys([*by_name, *filter(None, self._header)]))
        except TaskError as error:
            raise TaskError(f"{self.name}: {error}") from None
        if found is ABSENT:
            return None
        if self._header.count(found) > 1:
            raise TaskError(
                f"{self.name}, line {self._layout.line + 1}: several columns are called {found!r}. "
                f"Choose one with `column: {found} (1)` or `column: {found} (2)`."
            )
        return self._columns[by_name[found]]

    def rows(self) -> list[Any]:
        by_name = self._by_name()
        columns = [self._columns[at] for at in by_name.values()]
        return [dict(zip(by_name, cells, strict=True)) for cells in zip(*columns, strict=True)]

    def place(self, row: int) -> str:
        for skipped in self._skipped:
            row += skipped <= row
        return self._place_of_record(row)

    def _place_of_record(self, record: int) -> str:
        """Lines are counted only when a message needs one, by reading the file again."""
        with _long_cells():
            reader = self._reader()
            for _ in islice(reader, record + 1):
                pass
            return f"{self.name}, line {self._layout.line + reader.line_num + 1}"

    def _by_name(self) -> dict[str, int]:
        """Each column's position. Namesakes are numbered; one with no name is `column N`."""
        by_name = {}
        for at, name in enumerate(self._header):
            if name and self._header.count(name) > 1:
                by_name[f"{name} ({self._header[: at + 1].count(name)})"] = at
            elif name or any(self._columns.get(at, ())):
                by_name[name or f"column {at + 1}"] = at
        return by_name

    def _lines(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self._data), encoding="utf-8")

    def _reader(self) -> Any:
        # A given header stands as a blank line, so that every line keeps its number.
        above = ["\n"] if self._given else []
        return csv.reader(
            chain(above, islice(self._lines(), max(self._layout.line, 0), None)),
            delimiter=self.delimiter,
            skipinitialspace=self._layout.padded,
            quoting=csv.QUOTE_MINIMAL if self._quoted else csv.QUOTE_NONE,
            strict=True,
        )

    def _read_somehow(self, keep: set[str] | None) -> None:
        try:
            return self._read(keep)
        except csv.Error:
            if self.delimiter in "\t\x1f":
                self._quoted = False  # many programs write tabs and never quote
            else:
                after_quote = rb'" +(?=[\r\n' + re.escape(self.delimiter).encode() + rb"]|\Z)"
                self._data = re.sub(after_quote, b'"', self._data)
        try:
            return self._read(keep)
        except csv.Error:
            reader, line = self._reader(), 0
            try:
                for _ in reader:
                    line = reader.line_num
            except csv.Error:
                pass
            raise TaskError(
                f"{self.name}, line {self._layout.line + line + 1}: a cell opens with a quote that "
                'does not close at its end. Inside a quoted cell, write each quote twice ("").'
            ) from None

    def _read(self, keep: set[str] | None) -> None:
        reader = self._reader()
        header = next(reader) or list(self._given)
        self._header = [name.strip() for name in header]
        self._columns: dict[int, list[Any]] = {
            at: []
            for at, name in enumerate(self._header)
            if keep is None or not name or fold(name) in keep or self._header.count(name) > 1
        }
        self._skipped: list[int] = []  # the records below the header that are not data
        self._short: list[int] = []
        self._long: list[int] = []
        self._joined: list[int] = []
        self._commented: list[int] = []
        self._hashed: list[int] = []
        self._notes: list[str] = []
        batch, first = list(islice(reader, _BATCH)), 0
        self.comma_locale = uses_decimal_commas(batch[:_HEAD_LINES], self.delimiter)
        if self._given:
            if batch[1:] and batch[0] != header and heads_values(*batch[:2]):
                self._note([0], "words over numbers. If this is a header, remove the key `header`")
        elif units := rows_of_units(batch):
            for index in range(units):
                self._leave_out(batch, index, 0, "units")
        elif keep is None and batch[1:] and not any(map(is_value, batch[0])):
            doubt = "words over numbers. If this is the header, name its columns in `fields`"
            self._note([0] if heads_values(*batch[:2]) else [], doubt)
        has_hashes = len(header) > 1 and (b"\n#" in self._data or self._data.startswith(b"#"))
        while batch:
            ahead = list(islice(reader, _BATCH))
            # The last batch must be long enough to hold the foot and the rows above it.
            if len(ahead) < _BATCH or not any("".join(row).strip() for row in ahead[-_FOOT_ROWS:]):
                batch += ahead
                batch += reader if len(ahead) == _BATCH else ()
                ahead = []
                self._drop_foot(batch, first)
            if reader.line_num > 1 + first + len(batch) + len(ahead):
                self._joined += (
                    at for at, row in enumerate(batch, first) if swallows_rows(row, self.delimiter)
                )
            if has_hashes:
                self._drop_commented(batch, first)
            rows = batch if _all_regular(batch, header) else self._tidy(batch, first)
            for at, cells in self._columns.items():
                cells += map(itemgetter(at), rows)
            batch, first = ahead, first + len(batch)
        self.size = first - len(self._skipped)
        for at, cells in self._columns.items():
            if not all(cells):
                self._columns[at] = [cell or None for cell in cells]
        self._note(self._short, "fewer cells than the header, so the last ones are read as empty")
        self._note(self._joined, "a quoted cell holds what look like further rows")
        self._note(self._commented, "starts with #, so it is left out")
        self._note(self._hashed, "read as data, but it starts with # and may be a comment")
        if len(self._long) < self.size:  # a separator that ends every row is only a habit
            self._note(self._long, "more cells than the header, so its cells may have shifted")

    def _note(self, records: list[int], doubt: str) -> None:
        if records:
            place = self._place_of_record(records[0])
            self._notes.append(f"{place}: {doubt} ({count(len(records), 'such row')}).")

    def _leave_out(self, batch: list[Row], index: int, first: int, kind: str) -> None:
        text = shorten(self.delimiter.join(batch[index]), 60)
        place = self._place_of_record(first + index)
        self._notes.append(f"{place}: {text!r} is taken for a row of {kind} and left out.")
        batch[index] = []

    def _drop_commented(self, batch: list[Row], first: int) -> None:
        """The comments that hold separators enough to pass for rows."""
        marked, is_sure = commented_out(batch)
        for index in marked:
            if not is_comment(batch[index], len(self._header)) and batch[index] != self._header:
                (self._commented if is_sure else self._hashed).append(first + index)
                batch[index] = [] if is_sure else batch[index]

    def _drop_foot(self, batch: list[Row], first: int) -> None:
        filled = [index for index, row in enumerate(batch) if "".join(row).strip()]
        while len(filled) > 1:
            index = filled.pop()
            row = batch[index]
            lone = len(row) == 1 < len(self._header) and not row[0].lstrip()[0].isdigit()
            if lone and any(is_value(batch[other][0]) for other in filled[-2 * _FOOT_ROWS :]):
                self._leave_out(batch, index, first, "notes")
            elif not says_total(row, above := [batch[other] for other in filled]):
                break
            elif first or stands_apart(row, above):  # one such word in a long file is no label
                self._leave_out(batch, index, first, "totals")
            else:
                self._note([first + index], "read as data, but it may be a row of totals")
                break

    def _tidy(self, batch: list[Row], first: int) -> list[Row]:
        """The batch's data rows, each as wide as the header."""
        width, rows = len(self._header), []
        named = max((at + 1 for at, name in enumerate(self._header) if name), default=width)
        for record, row in enumerate(batch, first):
            # In a single column, `""` is how an empty cell is told from a blank line.
            if (
                (not "".join(row).strip() and not (width == 1 and row == [""]))
                or (row and is_comment(row, width))
                or (width > 1 and [cell.strip() for cell in row] == self._header)
            ):
                self._skipped.append(record)
                continue
            if "".join(row[width:]).strip():
                raise TaskError(
                    f"{self._place_of_record(record)}: {len(row)} cells, but the header has "
                    f"{width}: {shorten(self.delimiter.join(row), 80)!r}. Put quotes round a cell "
                    f"that holds {self.delimiter!r}, or name every column."
                )
            if len(row) < named:
                self._short.append(record)
            elif len(row) > width:
                self._long.append(record)
            rows.append(row + [""] * (width - len(row)))
        return rows


def _no_layout(name: str, first_row: str, header: Sequence[str]) -> TaskError:
    if header:
        return TaskError(
            f"{name}: `header` names {count(len(header), 'column')}, but the rows have another "
            f"number of cells: the first reads {first_row!r}. "
            "Name every column, or give `delimiter`."
        )
    return TaskError(
        f"{name} has no header: its first row reads {first_row!r}. Add a line that names the "
        "columns, or name them in the task: `source: {use: csv, path: FILE, header: [at, bpm]}`. "
        "If that row does name them, list them in `fields`."
    )


def _all_regular(batch: list[Row], header: Row) -> bool:
    if set(map(len, batch)) != {len(header)}:
        return False
    leading = list(map(str.strip, map(itemgetter(0), batch)))
    return all(leading) and header[0].strip() not in leading


@contextmanager
def _long_cells() -> Iterator[None]:
    """The csv module's limit on a cell is global, so it is lifted only for a while."""
    limit = csv.field_size_limit(MAX_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(limit)
