"""Guessing an input's declaration from a user's export."""

import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pytest_nlsense.data.errors import RecordsNeeded, reported
from pytest_nlsense.data.file_lookup import DataFile, find_files
from pytest_nlsense.data.infer_clock import clocks_of_dates
from pytest_nlsense.data.infer_type import TIME_NAME, Guess, infer_field
from pytest_nlsense.data.items import Rows
from pytest_nlsense.data.readers.extension import read_files, source_for
from pytest_nlsense.data.source import Source, SourceRequest
from pytest_nlsense.data.table import Table
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field, FieldType, Input

_PLAIN_TEXT = (".txt", ".dat", ".log")


def infer_input(path: Path, sources: Mapping[str, Source]) -> Input:
    """An input that reads `path`, a file or a glob. A `.txt` file gets `use: csv`, not `path`.

    A column that could be read in two ways stays `text`, and its description says how to settle it.
    """
    with reported():
        return _infer(Path(os.path.abspath(path)), sources)


def snake_case(text: str) -> str:
    """`Heart Rate (bpm)` and `heartRateBpm` give `heart_rate_bpm`."""
    text = unicodedata.normalize("NFKC", text).replace("%", " percent ")
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", "_", text)
    return "_".join(re.findall(r"[^\W_]+", text.lower()))


def _infer(path: Path, sources: Mapping[str, Source]) -> Input:
    files = find_files(path)
    spec = Input(_stream_name(path, files), path=str(path))
    claimed = tuple(suffix for source in sources.values() for suffix in source.suffixes)
    name = files[0].name.lower()
    if name.endswith(_PLAIN_TEXT) and not name.endswith(claimed) and "csv" in sources:
        spec = replace(spec, path=None, use="csv", options={"path": str(path)})
        readers = [(file, sources["csv"]) for file in files]
    else:
        readers = [(file, source_for(file, sources)) for file in files]
    request = SourceRequest({}, path.parent, path.parent)
    try:
        tables = read_files(readers, request, spec, [])
    except RecordsNeeded as needed:
        spec = replace(spec, records=needed.path)
        tables = read_files(readers, request, spec, [])
    if not any(table.size for table in tables):
        raise TaskError(f"{path} has no rows to guess its fields from. Give a file with some data.")
    if not (columns := _columns(tables)):
        return spec

    rows = Rows(spec, tables, [])
    guesses = _guesses(rows, dict(zip(_field_names(columns, tables[0]), columns, strict=True)))
    fields = tuple(field for field, _ in guesses)
    return replace(spec, fields=fields, time_field=_time_field(guesses))


def _guesses(rows: Rows, headers: dict[str, str]) -> list[Guess]:
    """One for each column. A date and its time of day make one, under the latter's name."""
    key = "the field's `column`"
    columns = {name: rows.column(header, key) for name, header in headers.items()}
    clocks = clocks_of_dates(columns)
    guesses = []
    for name, column in columns.items():
        if name in clocks:
            both = (headers[name], headers[clocks[name]])
            field, values = infer_field(clocks[name], rows.joined(both, key))
            kind: FieldType = "time" if field.type == "time" else "text"
            guesses.append((replace(field, type=kind, column=both), values))
        elif name not in clocks.values():
            guesses.append(infer_field(name, column))
    return guesses


def _stream_name(path: Path, files: list[DataFile]) -> str:
    stem = (
        files[0].name if len(files) == 1 else re.split(r"[*?\[]", path.name)[0] or path.parent.name
    )
    words = snake_case(stem.partition(".")[0])
    return re.sub(r"^[\d_]+|(_\d+)+$", "", words) or "readings"


def _columns(tables: list[Table]) -> list[str]:
    names = list(dict.fromkeys(name for table in tables for name in table.names()))
    headed = [table for table in tables if table.delimiter]
    if headed:
        shared = [
            name for name in headed[0].names() if all(t.column(name) is not None for t in headed)
        ]
        if not shared:
            raise TaskError(f"The files beside {tables[0].name} have no column in common.")
        return shared
    # A key that is null in some rows and a mapping in others is covered by its inner keys.
    parents = {name[: dot.start()] for name in names for dot in re.finditer(r"\.", name)}
    return [name for name in names if name not in parents]


def _field_names(columns: list[str], table: Table) -> list[str]:
    """The last step of a path is enough where no other column ends the same."""
    short = [snake_case(name if table.delimiter else name.rpartition(".")[2]) for name in columns]
    names: list[str] = []
    for column, name in zip(columns, short, strict=True):
        if short.count(name) > 1 or name.isdigit():
            name = snake_case(column)
        stem = name = name if name[:1].isalpha() else f"column_{name}".rstrip("_")
        number = 1
        while name in names:
            number += 1
            name = f"{stem}_{number}"
        names.append(name)
    return names


def _time_field(guesses: list[tuple[Field, list[Any]]]) -> str | None:
    """Of the times that every row has, the first that is named like one and is not a mere date."""
    ranked = [
        (len(set(times)) * 2 > len(times), bool(re.search(TIME_NAME, field.name)), -at, field.name)
        for at, (field, times) in enumerate(guesses)
        if field.type == "time" and all(times)
    ]
    return max(ranked)[-1] if ranked else None
