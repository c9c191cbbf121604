"""Read a data file, and build the input that declares its columns."""

import os
import re
from pathlib import Path
from types import NoneType
from typing import Any

from msgspec.structs import replace

from pytest_nlsense.data.errors import (
    CellError,
    OptionNeededError,
    RecordsNeededError,
    as_task_errors,
    list_choices,
)
from pytest_nlsense.data.file_lookup import find_files
from pytest_nlsense.data.infer.field_types import infer_fields
from pytest_nlsense.data.infer.names import field_names, stream_name
from pytest_nlsense.data.infer.timing import choose_rows, choose_timing
from pytest_nlsense.data.items import FilteredRows
from pytest_nlsense.data.loading import Sources, plan_reads
from pytest_nlsense.data.readers.base import INFERRING
from pytest_nlsense.data.source import SourceRequest
from pytest_nlsense.data.table import Table
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field, Input

_TEXT_SUFFIXES = (".txt", ".dat", ".log")


def infer_input(path: Path, sources: Sources, warnings: list[str] | None = None) -> Input:
    """Build an input that reads `path`, a file or a glob. A `.txt` file gets `use: csv`.

    An ambiguous column stays `text`, and its description says which keys would resolve it.
    Each choice that leaves data out is added to `warnings`.
    """
    with as_task_errors():
        return _infer(Path(os.path.abspath(path)), sources, [] if warnings is None else warnings)


def _infer(path: Path, sources: Sources, warnings: list[str]) -> Input:
    spec, tables = _read(path, sources, warnings)
    if not any(table.size for table in tables):
        raise TaskError(f"{path} has no rows to infer its fields from. Give a file with some data.")
    if media := tables[0].media_field:
        spec = _with_source(spec, path, **tables[0].default_keys)
        return replace(spec, fields=(Field("seconds", "number"), media))
    if not (columns := _column_names(tables)):
        return spec

    rows = FilteredRows(spec, tables, [])
    columns = [name for name in columns if _is_readable(rows, name, warnings)]
    guesses = infer_fields(rows, dict(zip(field_names(columns, tables[0]), columns, strict=True)))
    if choice := choose_rows(guesses, rows, any(table.is_partial for table in tables)):
        spec = replace(spec, where=choice[0])
        ((key, kept),) = spec.where.items()
        warnings.append(
            f"{spec.name}: `where` keeps the rows whose {key} is {kept!r}: {choice[1]}."
        )
        rows = FilteredRows(spec, tables, [])
        columns = [
            name for name in columns if set(map(type, rows.column(name, "").cells)) != {NoneType}
        ]
        names = field_names(columns, tables[0])
        guesses = infer_fields(rows, dict(zip(names, columns, strict=True)))
    fields, time_field = choose_timing(guesses)
    if any(field.name == time_field and field.type == "number" for field, _ in guesses):
        warnings.append(
            f"{spec.name}: {time_field} is relative to the start of the recording, so the agent's "
            "clock starts at 1970-01-01."
        )
    return replace(spec, fields=fields, time_field=time_field)


def _read(path: Path, sources: Sources, warnings: list[str]) -> tuple[Input, list[Table]]:
    """Read the tables. Where a file needs `records`, a sheet or a table, take the likeliest."""

    def read(spec: Input) -> tuple[Input, list[Table]]:
        request = SourceRequest(spec.options, path.parent, path.parent)
        marked = replace(spec, options=spec.options | {INFERRING: True})
        return spec, plan_reads(marked, request, sources, "").read_tables([])

    files = find_files(path)
    spec = Input(stream_name(path, files), path=str(path))
    claimed = tuple(suffix for source in sources.values() for suffix in source.suffixes)
    name = files[0].name.lower()
    if name.endswith(_TEXT_SUFFIXES) and not name.endswith(claimed) and "csv" in sources:
        spec = _with_source(spec, path, "csv")
    try:
        return read(spec)
    except RecordsNeededError as needed:
        spec, key, choices = replace(spec, records=needed.choices[0]), "records", needed.choices
    except OptionNeededError as needed:
        key, choices = needed.key, needed.choices
        spec = _with_source(spec, path, needed.use, **{key: choices[0]})
    if choices[1:]:
        others = list_choices(choices[1:])
        warnings.append(f"{spec.name}: `{key}` is {choices[0]}. The other choices are {others}.")
    return read(spec)


def _with_source(spec: Input, path: Path, use: str, **options: Any) -> Input:
    return replace(spec, path=None, use=use, options={"path": str(path), **options})


def _is_readable(rows: FilteredRows, name: str, warnings: list[str]) -> bool:
    try:
        return rows.column(name, "the field's `column`").cells is not None
    except CellError as error:
        warnings.append(f"{error} The column is left out.")
        return False


def _column_names(tables: list[Table]) -> list[str]:
    names = list(dict.fromkeys(name for table in tables for name in table.names()))
    csv_tables = [table for table in tables if table.has_header]
    if csv_tables:
        shared = [
            name
            for name in csv_tables[0].names()
            if all(t.column(name) is not None for t in csv_tables)
        ]
        if not shared:
            raise TaskError(f"The files beside {tables[0].name} have no column in common.")
        return shared
    # A key that is null in some rows and a mapping in others is covered by its inner keys.
    parents = {name[: dot.start()] for name in names for dot in re.finditer(r"\.", name)}
    if any(table.is_partial for table in tables):
        return [name for name in names if "." not in name]  # a nested value may repeat further on
    return [name for name in names if name not in parents or _has_only_scalars(tables, name)]


def _has_only_scalars(tables: list[Table], name: str) -> bool:
    types = {type(cell) for table in tables for cell in table.column(name) or ()}
    return dict not in types and types != {NoneType}
