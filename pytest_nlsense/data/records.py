"""Find the list of rows inside nested data, as an input's `records` key directs."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pytest_nlsense.data.jsonable import as_mapping
from pytest_nlsense.data.table import ABSENT, RecordTable, Table, get_path, leaf_paths
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.text import shorten


def item_location(index: int) -> str:
    return f"item {index + 1}"


def records_table(
    name: str,
    folder: Path,
    values: list[Any],
    records: str | None,
    location: Callable[[int], str],
    is_jsonable: bool,
) -> Table:
    """Build a table from `values`, or from the lists at the path `records` inside them."""
    if records is None:
        return RecordTable(name, folder, values, location, is_jsonable)
    rows: list[Any] = []
    starts = []
    for index, value in enumerate(values):
        starts.append(len(rows))
        try:
            rows += map(as_mapping, _records_at(value, records))
        except TaskError as error:
            where = f"{name}, {location(index)}" if len(values) > 1 else name
            raise TaskError(f"{where}: {error}") from None

    def record_location(row: int) -> str:
        index = bisect_right(starts, row) - 1
        item = f"{item_location(row - starts[index])} of {records}"
        return f"{location(index)}, {item}" if len(values) > 1 else item

    return RecordTable(name, folder, rows, record_location, is_jsonable)


def _records_at(document: Any, path: str) -> list[Any]:
    """Return the rows that `records: path` points at."""
    found = get_path(document, path)
    if isinstance(found, list | tuple):
        return list(found)
    if isinstance(found, Mapping):
        return columns_to_rows(found) or [found]
    lists = list_paths(document) or leaf_paths(document)
    problem = "leads nowhere" if found is ABSENT else f"leads to {shorten(repr(found), 40)}"
    raise TaskError(
        f"`records: {path}` {problem}, not to a list. {did_you_mean(path, lists, 'paths')}"
    )


def columns_to_rows(document: Mapping[str, Any]) -> list[Any]:
    """Convert `{"at": [...], "bpm": [...]}` to rows. Any other shape yields no rows."""
    columns = list(document.values())
    if not all(isinstance(cells, list) and len(cells) == len(columns[0]) for cells in columns):
        return []
    if any(isinstance(cell, dict | list) for cells in columns for cell in cells[:1]):
        return []
    return [dict(zip(document, cells, strict=True)) for cells in zip(*columns, strict=True)]


def list_paths(document: Any) -> list[str]:
    """List the paths that could be `records`, longest list first."""
    sizes: dict[str, int] = {}

    def search(value: Any, path: str, depth: int) -> None:
        if isinstance(value, list) and value and isinstance(value[0], dict | list):
            sizes[path] = len(value)
        elif isinstance(value, Mapping) and depth:
            if path and len(value) > 1 and (rows := columns_to_rows(value)):
                sizes[path] = len(rows)
            for key, inner in value.items():
                search(inner, f"{path}.{key}" if path else str(key), depth - 1)

    if isinstance(document, Mapping):
        search(document, "", 6)
    return sorted(sizes, key=lambda path: -sizes[path])
