"""Read the track points of a GPX file."""

from typing import Any

from pytest_nlsense.data.errors import EmptyFileError, RecordsNeededError
from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.numbers import number_candidates
from pytest_nlsense.data.readers.file_source import Options
from pytest_nlsense.data.readers.xml import read_elements
from pytest_nlsense.data.table import Table
from pytest_nlsense.tasks.task import Input

OPTIONS: Options = {}


def read_table(file: DataFile, spec: Input, format: str) -> Table:
    """Read the track points, or with `records`, the waypoints or the points of a route."""
    try:
        table = read_elements(file, spec, spec.records or "trkpt", _column_name)
    except RecordsNeededError as needed:
        others = [name for name in needed.choices if name in ("wpt", "rtept")]
        if spec.records:
            raise
        if not others:
            raise EmptyFileError(f"{file} has no points. Export it again.") from None
        message = f"{file} has no track. Read its other points with `records: {others[0]}`."
        raise RecordsNeededError(message, others) from None
    for name in ("lat", "lon", "ele"):
        if cells := table.columns.get(name):
            cells[:] = map(_to_number, cells)
    return table


def _column_name(path: str) -> str:
    """Drop the elements that each maker wraps around a reading such as `hr`."""
    return path.rpartition(".")[2] if path.startswith("extensions.") else path


def _to_number(cell: Any) -> Any:
    """Leave a cell that is not a number, so that the cast can name its line."""
    if not isinstance(cell, str) or "," in cell:
        return cell
    return number_candidates(cell).get(".", cell)
