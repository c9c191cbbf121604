"""A table that is stored by column, for the formats that can skip the columns not needed."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.table import ABSENT, Table, get_path, leaf_paths, match_name
from pytest_nlsense.data.table import normalize_name as normalize
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Input

MAX_ROWS = 10_000_000
MAX_CELLS = 100_000_000


class ColumnTable(Table):
    """Cells by column name. A column that was not read is None, and is only listed in hints."""

    def __init__(
        self,
        file: DataFile,
        columns: dict[str, Any],
        size: int,
        location: Callable[[int], str] = lambda row: f"row {row + 1}",
        is_jsonable: bool = False,
    ) -> None:
        self.name, self.folder, self.size = str(file), file.folder, size
        self.columns, self._location, self.is_jsonable = columns, location, is_jsonable

    def names(self) -> list[str]:
        paths = (
            path
            for name, cells in self.columns.items()
            for cell in (cells or [None])[:1000]
            for path in leaf_paths({name: cell})
        )
        return list(dict.fromkeys(paths))

    def column(self, name: str) -> list[Any] | None:
        try:
            if (found := match_name(name, self.columns)) is not ABSENT:
                cells: list[Any] | None = self.columns[found]
                return cells
            for outer in filter(lambda outer: _is_within(name, outer), self.columns):
                inner = [get_path({outer: cell}, name) for cell in self.columns[outer] or ()]
                if any(cell is not ABSENT for cell in inner):
                    return [None if cell is ABSENT else cell for cell in inner]
        except TaskError as error:
            raise TaskError(f"{self.name}: {error}") from None
        return None

    def rows(self) -> list[Any]:
        rows = zip(*self.columns.values(), strict=True)
        return [dict(zip(self.columns, row, strict=True)) for row in rows] or [{}] * self.size

    def location(self, row: int) -> str:
        return f"{self.name}, {self._location(row)}"


def wanted_columns(spec: Input) -> list[str]:
    """List the columns that an input's `fields`, `where`, `time` and recordings name."""
    fields = spec.fields or ()
    names = [name for field in fields for name in field.columns] + list(spec.where)
    if spec.time_field and all(field.name != spec.time_field for field in fields):
        names.append(spec.time_field)
    if spec.recording_by not in (None, "file"):
        names.append(str(spec.recording_by))
    return names


def column_filter(spec: Input) -> Callable[[str], bool]:
    """Return a function that says whether the input needs a column."""
    wanted = wanted_columns(spec)

    @lru_cache(maxsize=10_000)
    def is_needed(column: str) -> bool:
        return spec.fields is None or any(_is_within(name, column) for name in wanted)

    return is_needed


def _is_within(path: str, column: str) -> bool:
    """Return whether a dotted path names a column, or a value nested in it."""
    return re.match(re.escape(normalize(column)) + r"($|[.\[])", normalize(path)) is not None


def unique_names(names: Iterable[str]) -> list[str]:
    """Number the names that repeat, as `x (1)` and `x (2)`."""
    names = list(names)
    return [
        f"{name} ({names[: at + 1].count(name)})" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]


def check_size(file: DataFile, rows: int, columns: int, fix: str) -> None:
    if rows > MAX_ROWS or rows * columns > MAX_CELLS:
        raise TaskError(
            f"{file} is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. {fix}"
        )


def decode_binary(cells: list[Any]) -> list[Any]:
    """Convert a column's bytes to text if they are all UTF-8, or else to hexadecimal."""
    if bytes not in set(map(type, cells)):
        return cells
    try:
        return [cell.decode() if type(cell) is bytes else cell for cell in cells]
    except UnicodeDecodeError:
        return [cell.hex() if type(cell) is bytes else cell for cell in cells]
