"""Read CSV and TSV files."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from pytest_nlsense.data.file_lookup import MAX_BYTES, DataFile
from pytest_nlsense.data.readers.column_table import wanted_columns
from pytest_nlsense.data.readers.csv_headers import merge_header, reorder
from pytest_nlsense.data.readers.csv_layout import (
    Layout,
    Row,
    count_unit_rows,
    find_commented_rows,
    find_headerless_layout,
    find_layout,
    has_merged_rows,
    has_row_numbers,
    has_total_label,
    is_comment,
    is_header_of,
    is_other_header,
    is_summary_row,
    is_value,
    layout_at_line,
    uses_decimal_commas,
)
from pytest_nlsense.data.readers.file_source import reject_records, require_text
from pytest_nlsense.data.readers.text import read_utf8
from pytest_nlsense.data.table import ABSENT, Table, match_name, normalize_name
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Input
from pytest_nlsense.text import count, shorten

_HEAD_LINES = 200  # the header must be within these lines
_BATCH_ROWS = 500  # few enough to be freed before the garbage collector scans them
_FOOTER_ROWS = 5
_ANNOTATION = rb'"?#(?:group|datatype|default)"?[,;\t]'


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


def _validate_header_line(key: str, line: Any) -> None:
    if type(line) is not int or line < 1:
        raise TaskError(f"`header_line` must be a line's number, counted from 1, not {line!r}.")


HEADER_OPTIONS = {"header": _validate_header, "header_line": _validate_header_line}
OPTIONS = {"encoding": require_text, "delimiter": _validate_delimiter, **HEADER_OPTIONS}


def read_table(file: DataFile, spec: Input, format: str) -> Table:
    """Read a CSV or TSV file."""
    data = read_utf8(file, spec.options.get("encoding"))
    reject_records(file, spec)
    return CsvTable(file, _without_annotations(data), spec, format, spec.options.get("delimiter"))


def _without_annotations(data: bytes) -> bytes:
    """Blank the lines that InfluxDB writes above each header, which are as wide as a row."""
    if not re.match(rb"\s*" + _ANNOTATION, data):
        return data
    return re.sub(rb"(?<![^\r\n])" + _ANNOTATION + rb"[^\r\n]*", b" ", data)


class CsvTable(Table):
    """A file's cells by column. If the input has `fields`, the other columns are not kept."""

    has_header = True

    def __init__(
        self, file: DataFile, data: bytes, spec: Input, format: str, delimiter: str | None
    ) -> None:
        self.name, self.folder, self._data = str(file), file.folder, data
        self._declared_header, self._quoted = spec.options.get("header", ()), True
        self._header_line = spec.options.get("header_line")
        wanted = wanted_columns(spec)
        self._keep = None if spec.fields is None else set(map(normalize_name, wanted))
        with _allow_long_cells():
            self._layout = layout = self._find_layout(format, delimiter, wanted)
            self.delimiter = layout.delimiter
            self._read_with_retry()
        if layout.has_title and (not wanted or layout.has_table_above):
            keys = "Give `header_line`" if wanted else "Declare `fields` or `header_line`"
            self._warnings.append(
                f"{self.name}: line {layout.line + 1} is read as the header, and the lines above "
                f"it are left out. {keys} to choose the header."
            )
        self.warnings = self._warnings

    def _find_layout(self, format: str, given: str | None, wanted: list[str]) -> Layout:
        delimiter, fixed = given or ("\t" if format == "tsv" else ","), given is not None
        line, header = self._header_line, self._declared_header
        head = list(islice(self._lines(), _HEAD_LINES + (line or 0)))
        if line and header:
            raise TaskError("`header` is for a file with no header. Remove it or `header_line`.")
        if line and not "".join(head[line - 1 : line]).strip(' \t\n,;"'):
            raise TaskError(f"{self.name}: `header_line` is {line}, and that line is empty.")
        if line:
            layout: Layout | None = layout_at_line(head, delimiter, fixed, line - 1)
        elif header:
            layout = find_headerless_layout(head, delimiter, fixed, len(header))
        else:
            layout = find_layout(head, delimiter, fixed, wanted) if "".join(head).strip() else None
        if layout is None:
            raise _no_layout_error(self.name, shorten(head[0].strip(), 60), header, format)
        return layout

    def names(self) -> list[str]:
        return list(self._positions())

    def column(self, name: str) -> list[Any] | None:
        positions = self._positions()
        try:
            found = match_name(
                name.strip(), dict.fromkeys([*positions, *filter(None, self._header)])
            )
        except TaskError as error:
            raise TaskError(f"{self.name}: {error}") from None
        if found is ABSENT:
            return None
        if self._header.count(found) > 1:
            raise TaskError(
                f"{self.name}, line {self._layout.line + 1}: several columns are called {found!r}. "
                f"Choose one with `column: {found} (1)` or `column: {found} (2)`."
            )
        return self._columns[positions[found]]

    def rows(self) -> list[Any]:
        positions = self._positions()
        columns = [self._columns[at] for at in positions.values()]
        return [dict(zip(positions, cells, strict=True)) for cells in zip(*columns, strict=True)]

    def location(self, row: int) -> str:
        for skipped in self._skipped:
            row += skipped <= row
        return self._record_location(row)

    def _record_location(self, record: int) -> str:
        """Find a record's line by reading the file again, since only messages need it."""
        with _allow_long_cells():
            reader = self._reader()
            for _ in islice(reader, record + 1):
                pass
            return f"{self.name}, line {self._layout.line + reader.line_num + 1}"

    def _positions(self) -> dict[str, int]:
        """Map names to positions. Duplicates are numbered, and a blank name is `column N`."""
        positions = {}
        for at, name in enumerate(self._header):
            if name and self._header.count(name) > 1:
                positions[f"{name} ({self._header[: at + 1].count(name)})"] = at
            elif name or any(self._columns.get(at, ())):
                positions[name or f"column {at + 1}"] = at
        return positions

    def _lines(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self._data), encoding="utf-8")

    def _reader(self) -> Any:
        # A declared header counts as a blank line, so that every line keeps its number.
        above = ["\n"] if self._declared_header else []
        return csv.reader(
            chain(above, islice(self._lines(), max(self._layout.line, 0), None)),
            delimiter=self.delimiter,
            skipinitialspace=self._layout.padded,
            quoting=csv.QUOTE_MINIMAL if self._quoted else csv.QUOTE_NONE,
            strict=True,
        )

    def _read_with_retry(self) -> None:
        """Read strictly. On a quoting error, try once more with looser quoting."""
        try:
            return self._read()
        except csv.Error:
            if self.delimiter in "\t\x1f":
                self._quoted = False  # many programs write tabs and never quote
            else:
                after_quote = rb'" +(?=[\r\n' + re.escape(self.delimiter).encode() + rb"]|\Z)"
                self._data = re.sub(after_quote, b'"', self._data)
        try:
            return self._read()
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

    def _read(self) -> None:
        reader = self._reader()
        header = next(reader) or list(self._declared_header)
        batch, first = list(islice(reader, _BATCH_ROWS)), 0
        self._warnings: list[str] = []
        if not self._declared_header and self._has_row_numbers(batch, len(header)):
            header = ["", *header]
        self._header = [name.strip() for name in header]
        self._current_header = list(self._header)
        self._order: list[int] = []  # after a change of header, where its columns go
        self._columns: dict[int, list[Any]] = {}
        self._add_columns(0)
        self._new_headers: list[int] = []
        self._skipped: list[int] = []  # the records below the header that are not data
        self._short: list[int] = []
        self._long: list[int] = []
        self._merged: list[int] = []
        self._commented: list[int] = []
        self._maybe_comments: list[int] = []
        self.uses_decimal_commas = uses_decimal_commas(batch[:_HEAD_LINES], self.delimiter)
        if self._declared_header:
            if batch[1:] and batch[0] != header and is_header_of(*batch[:2]):
                self._warn([0], "words over numbers. If this is a header, remove the key `header`")
        elif units := count_unit_rows(batch, any_words=bool(self._header_line)):
            for index in range(units):
                self._skip_row(batch, index, 0, "units")
        elif self._keep is None and batch[1:] and not any(map(is_value, batch[0])):
            problem = "words over numbers. If this is the header, name its columns in `fields`"
            self._warn([0] if is_header_of(*batch[:2]) else [], problem)
        has_hashes = len(header) > 1 and (b"\n#" in self._data or self._data.startswith(b"#"))
        while batch:
            ahead = list(islice(reader, _BATCH_ROWS))
            # The last batch must be long enough to hold the footer and the rows above it.
            if len(ahead) < _BATCH_ROWS or not any(
                "".join(row).strip() for row in ahead[-_FOOTER_ROWS:]
            ):
                batch += ahead
                batch += reader if len(ahead) == _BATCH_ROWS else ()
                ahead = []
                self._drop_footer(batch, first)
            if reader.line_num > 1 + first + len(batch) + len(ahead):
                self._merged += (
                    at
                    for at, row in enumerate(batch, first)
                    if has_merged_rows(row, self.delimiter)
                )
            if has_hashes:
                self._drop_commented(batch, first)
            is_regular = not self._order and _all_regular(batch, header)
            rows = batch if is_regular else self._normalize_rows(batch, first)
            for at, cells in self._columns.items():
                new = list(map(itemgetter(at), rows))
                cells += map({}.setdefault, new, new)  # readings repeat, and can share one string
            batch, first = ahead, first + len(batch)
        self.size = first - len(self._skipped)
        for at, cells in self._columns.items():
            if not all(cells):
                self._columns[at] = [cell or None for cell in cells]
        self._warn(self._new_headers, "a new header, so the rows below are read by its names")
        self._warn(self._short, "fewer cells than the header, so the last ones are read as empty")
        self._warn(self._merged, "a quoted cell holds what look like further rows")
        self._warn(self._commented, "starts with #, so it is left out")
        self._warn(self._maybe_comments, "read as data, but it starts with # and may be a comment")
        if len(self._long) < self.size:  # some programs end every row with a separator
            self._warn(self._long, "more cells than the header, so its cells may have shifted")

    def _has_row_numbers(self, batch: list[Row], width: int) -> bool:
        first_row = next(islice(self._lines(), self._layout.line + 1, None), "")
        is_quoted = first_row.startswith('"')
        if not has_row_numbers(batch, width, may_split_numbers=False):
            return False
        if not has_row_numbers(batch, width, self.delimiter == "," and not is_quoted):
            raise TaskError(
                f"{self._record_location(0)}: {width + 1} cells, but the header has {width}: "
                f"{shorten(first_row.strip(), 80)!r}. If the first cell is a row number, as R "
                "writes, add a comma at the start of the header. If a number has a decimal comma, "
                "put quotes around it."
            )
        if not is_quoted:
            self._warnings.append(
                f"{self._record_location(0)}: each row has one cell more than the header, so the "
                "first is read as a row number."
            )
        return True

    def _add_columns(self, size: int) -> None:
        """Start the needed columns that the header has gained, below `size` empty cells."""
        for at, name in enumerate(self._header):
            if at not in self._columns and (
                self._keep is None
                or not name
                or normalize_name(name) in self._keep
                or self._header.count(name) > 1
            ):
                self._columns[at] = [""] * size

    def _warn(self, records: list[int], problem: str) -> None:
        if records:
            location = self._record_location(records[0])
            self._warnings.append(f"{location}: {problem} ({count(len(records), 'such row')}).")

    def _skip_row(self, batch: list[Row], index: int, first: int, kind: str) -> None:
        text = shorten(self.delimiter.join(batch[index]), 60)
        location = self._record_location(first + index)
        self._warnings.append(
            f"{location}: {text!r} looks like a row of {kind}, so it is left out."
        )
        batch[index] = []

    def _drop_commented(self, batch: list[Row], first: int) -> None:
        """Drop the comments that have enough separators to look like rows."""
        marked, is_sure = find_commented_rows(batch)
        for index in marked:
            if not is_comment(batch[index], len(self._header)) and batch[index] != self._header:
                (self._commented if is_sure else self._maybe_comments).append(first + index)
                batch[index] = [] if is_sure else batch[index]

    def _drop_footer(self, batch: list[Row], first: int) -> None:
        """Drop the notes and totals at the end of the file."""
        filled = [index for index, row in enumerate(batch) if "".join(row).strip()]
        while len(filled) > 1:
            index = filled.pop()
            row = batch[index]
            lone = len(row) == 1 < len(self._header) and not row[0].lstrip()[0].isdigit()
            if lone and any(is_value(batch[other][0]) for other in filled[-2 * _FOOTER_ROWS :]):
                self._skip_row(batch, index, first, "notes")
            elif not has_total_label(row, above := [batch[other] for other in filled]):
                break
            elif first or is_summary_row(
                row, above
            ):  # in a long file, one such word is not a label
                self._skip_row(batch, index, first, "totals")
            else:
                self._warn([first + index], "read as data, but it may be a row of totals")
                break

    def _normalize_rows(self, batch: list[Row], first: int) -> list[Row]:
        """Return the batch's data rows, each padded to the width of the header."""
        rows, size = [], first - len(self._skipped)
        header = self._current_header
        width, named, names = _measure_header(header)
        for record, row in enumerate(batch, first):
            # In a single column, `""` distinguishes an empty cell from a blank line.
            if (
                (not "".join(row).strip() and not (width == 1 and row == [""]))
                or (row and is_comment(row, width))
                or (width > 1 and [cell.strip() for cell in row] == header)
            ):
                self._skipped.append(record)
                continue
            if not names.isdisjoint(map(str.strip, row)) and is_other_header(row, header):
                header = self._current_header = [name.strip() for name in row]
                width, named, names = _measure_header(header)
                self._order = merge_header(self._header, header)
                self._add_columns(size)
                self._skipped.append(record)
                self._new_headers.append(record)
                continue
            if "".join(row[width:]).strip():
                raise TaskError(
                    f"{self._record_location(record)}: {len(row)} cells, but the header has "
                    f"{width}: {shorten(self.delimiter.join(row), 80)!r}. Put quotes around a cell "
                    f"that holds {self.delimiter!r}, or name every column."
                )
            if len(row) < named:
                self._short.append(record)
            elif len(row) > width:
                self._long.append(record)
            rows.append(reorder(row, self._order) if self._order else row)
        return [row + [""] * (len(self._header) - len(row)) for row in rows]


def _measure_header(header: Row) -> tuple[int, int, set[str]]:
    """Return a header's width, its width without final blanks, and its names."""
    named = max((at + 1 for at, name in enumerate(header) if name), default=len(header))
    return len(header), named, set(header) - {""}


def _no_layout_error(name: str, first_row: str, header: Sequence[str], format: str) -> TaskError:
    if header:
        return TaskError(
            f"{name}: `header` names {count(len(header), 'column')}, but the rows have another "
            f"number of cells: the first reads {first_row!r}. "
            "Name every column, or give `delimiter`."
        )
    return TaskError(
        f"{name} has no header: its first row reads {first_row!r}. Add a line that names the "
        f"columns, or name them all in the task: `source: {{use: {format}, path: FILE, header: "
        "[at, bpm]}`. If that row does name them, list them in `fields`."
    )


def _all_regular(batch: list[Row], header: Row) -> bool:
    if set(map(len, batch)) != {len(header)}:
        return False
    leading = list(map(str.strip, map(itemgetter(0), batch)))
    # A header, the same or another, would have one of these names in one of these columns.
    names = set(map(str.strip, header)) - {""}
    others = (map(itemgetter(at), batch) for at in (len(header) // 2, -1))
    return all(leading) and all(map(names.isdisjoint, (leading, *others)))


@contextmanager
def _allow_long_cells() -> Iterator[None]:
    """Raise the csv module's cell size limit temporarily, because it is global."""
    limit = csv.field_size_limit(MAX_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(limit)
