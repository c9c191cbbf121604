"""Getting a table from a file, from a hook's source, or from items in the task file."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pytest_nlsense.data.errors import EmptyFile, RecordsNeeded, source_errors
from pytest_nlsense.data.file_lookup import DataFile, read_bytes
from pytest_nlsense.data.jsonable import as_mapping
from pytest_nlsense.data.readers.csv import DelimitedTable
from pytest_nlsense.data.readers.file_source import FileSource
from pytest_nlsense.data.readers.json import (
    list_paths,
    parse_documents,
    records_at,
    rows_of_columns,
)
from pytest_nlsense.data.readers.text import as_utf8
from pytest_nlsense.data.source import Source, SourceRequest
from pytest_nlsense.data.table import ABSENT, RecordTable, Table, reach
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Input
from pytest_nlsense.text import count

_NAMED_FILES = 3


def source_for(file: DataFile, sources: Mapping[str, Source]) -> Source:
    """The source with the longest suffix that fits. A user's own beats a built-in one."""
    fitting = [
        (len(suffix), not isinstance(source, FileSource), source)
        for source in sources.values()
        for suffix in source.suffixes
        if file.name.lower().endswith(suffix.lower()) or str(file).lower().endswith(suffix.lower())
    ]
    if fitting:
        return max(fitting, key=lambda fit: fit[:2])[2]
    known = ", ".join(suffix for source in sources.values() for suffix in source.suffixes)
    if file.name.lower().endswith((".xlsx", ".xls", ".ods", ".numbers")):
        fix = "Save the sheet as CSV."
    else:
        fix = "Name its format, as in `source: {use: csv, path: FILE}`."
    raise TaskError(f"{file}: no source reads such a file; the known suffixes are {known}. {fix}")


def read_files(
    files: list[tuple[DataFile, Source]], request: SourceRequest, spec: Input, warnings: list[str]
) -> list[Table]:
    tables: list[Table] = []
    notes: list[tuple[str, str]] = []
    for file, source in files:
        try:
            if isinstance(source, FileSource):
                table = read_file(file, source, spec)
            else:
                table = _read_with_source(file, source, request, spec)
        except EmptyFile:
            if not tables and file is files[-1][0]:
                raise
            notes.append((str(file), f"{file} is empty."))
            continue
        notes += [(table.name, warning) for warning in table.warnings]
        tables.append(table)
    warnings += _folded(notes)
    if not any(table.size for table in tables):
        warnings.append(f"{tables[0].name} has no rows.")
    return tables


def _folded(notes: list[tuple[str, str]]) -> list[str]:
    """One line for a warning that several files give, whatever their lines and cells are."""
    kinds: dict[str, list[tuple[str, str]]] = {}
    for name, warning in notes:
        kind = re.sub(r"""['"].*['"]|\d[\d,]*( such rows?)?""", "", warning.removeprefix(name))
        kinds.setdefault(kind, []).append((name, warning))
    lines = []
    for alike in kinds.values():
        if others := list(dict.fromkeys(name for name, _ in alike))[1:]:
            named = ", ".join(Path(name).name for name in others[:_NAMED_FILES])
            named += ", ..." * (len(others) > _NAMED_FILES)
            lines.append(f"{alike[0][1]} Likewise in {count(len(others), 'other file')}: {named}")
        else:
            lines += [warning for _, warning in alike]
    return lines


def read_file(file: DataFile, source: FileSource, spec: Input) -> Table:
    name, folder = str(file), Path(str(file)).parent
    data = as_utf8(read_bytes(file), name, spec.options.get("encoding"))
    if not data or data.isspace():
        raise EmptyFile(f"{name} is empty. Export it again, or point `source` at another file.")
    if source.delimiter:
        if spec.records is not None:
            raise TaskError(f"{name} is a table, and `records` is for JSON. Remove that key.")
        return DelimitedTable(
            name,
            folder,
            data,
            spec.options.get("delimiter", source.delimiter),
            fixed="delimiter" in spec.options,
            header=spec.options.get("header", ()),
            wanted=_wanted(spec),
            only=spec.fields is not None,
        )
    by_line = source.name == "jsonl"
    documents = parse_documents(data, name, by_line)
    values = documents.values
    if len(values) == 1 and spec.records is None:
        rows = _rows_of_document(name, values[0], spec, by_line)
        if rows is not None:
            return RecordTable(name, folder, rows, _nth_item, documents.plain)
    return _records(
        name, folder, values, spec, lambda n: f"line {documents.line(n)}", documents.plain
    )


def read_items(spec: Input, name: str, folder: Path) -> Table:
    rows = [as_mapping(row) for row in spec.items or ()]
    return _records(name, folder, rows, spec, _nth_item, plain=False)


def read_source(source: Source, request: SourceRequest, spec: Input, folder: Path) -> Table:
    with source_errors(source):
        given = source.read(request)
        if isinstance(given, str | bytes):
            raise TypeError(f"read() must give rows, not {type(given).__name__}")
        if hasattr(given, "columns") and hasattr(given, "to_dict"):  # a data frame iterates names
            given = given.to_dict("records")
        rows = [given] if isinstance(given, Mapping) else [_snapshot(row) for row in given]
    return _records(f"source {source.name!r}", folder, rows, spec, _nth_item, plain=False)


def _read_with_source(file: DataFile, source: Source, request: SourceRequest, spec: Input) -> Table:
    """A file that has the suffix of a user's source, which is always given a real file."""
    if not file.packed or (
        file.member is None and str(file).lower().endswith(tuple(source.suffixes))
    ):
        table = read_source(source, replace(request, path=file.path), spec, file.path.parent)
    else:
        import tempfile

        with tempfile.TemporaryDirectory(prefix="nlsense-") as folder:
            path = Path(folder, file.name)
            path.write_bytes(read_bytes(file))
            table = read_source(source, replace(request, path=path), spec, file.path.parent)
    table.name = str(file)
    return table


def _snapshot(row: Any) -> Any:
    """A generator may fill the same dict again for its next row."""
    row = as_mapping(row)
    return dict(row) if isinstance(row, Mapping) else row


def _wanted(spec: Input) -> list[str]:
    fields = spec.fields or ()
    names = [name for field in fields for name in field.columns] + list(spec.where)
    if spec.time_field and all(field.name != spec.time_field for field in fields):
        names.append(spec.time_field)
    return names


def _nth_item(index: int) -> str:
    return f"item {index + 1}"


def _rows_of_document(name: str, document: Any, spec: Input, by_line: bool) -> list[Any] | None:
    """The rows in a file's only value, or None if that value is itself the only row."""
    if isinstance(document, list):
        return None if by_line and not all(isinstance(row, dict) for row in document) else document
    if by_line or not isinstance(document, dict):
        return None
    found = [
        (field, reach(document, name)) for field in spec.fields or () for name in field.columns
    ]
    lists = any(isinstance(value, list) and field.type != "json" for field, value in found)
    if lists and (rows := rows_of_columns(document)):
        return rows
    if not (found and all(value is not ABSENT for _, value in found)) and (
        paths := list_paths(document)
    ):
        raise RecordsNeeded(name, paths)
    return None


def _records(
    name: str,
    folder: Path,
    values: list[Any],
    spec: Input,
    place: Callable[[int], str],
    plain: bool,
) -> Table:
    if spec.records is None:
        return RecordTable(name, folder, values, place, plain)
    rows: list[Any] = []
    starts = []
    for index, value in enumerate(values):
        starts.append(len(rows))
        try:
            rows += map(as_mapping, records_at(value, spec.records))
        except TaskError as error:
            where = f"{name}, {place(index)}" if len(values) > 1 else name
            raise TaskError(f"{where}: {error}") from None

    def place_within(row: int) -> str:
        index = bisect_right(starts, row) - 1
        item = f"{_nth_item(row - starts[index])} of {spec.records}"
        return f"{place(index)}, {item}" if len(values) > 1 else item

    return RecordTable(name, folder, rows, place_within, plain)
