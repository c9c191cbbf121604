"""The table of a video's frames or a WAV file's clips.

A cell names its part as `walk.mp4#video=3000.jpg`. Only the parts in a sample are ever decoded.
"""

import re
from collections.abc import Callable
from typing import Any

from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.readers.column_table import ColumnTable
from pytest_nlsense.data.table import Table
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field

_PART = re.compile(r"(?s)(.+)#(video|wav)=(-?\d+(?:,\d+)?)\.(?:jpg|wav)")


def part_path(file: DataFile, format: str, *numbers: int) -> str:
    return f"{file}#{format}={','.join(map(str, numbers))}.{'wav' if format == 'wav' else 'jpg'}"


def split_part(path: str) -> tuple[str, str, tuple[int, ...]] | None:
    """Return the arguments of `part_path`, or None if `path` does not name a part."""
    found = _PART.fullmatch(path)
    return (found[1], found[2], tuple(map(int, found[3].split(",")))) if found else None


def parts_table(file: DataFile, field: Field, paths: list[str], every: float) -> Table:
    """Build a table with the columns `seconds` and `field`, whose parts are `every` apart."""
    seconds = [round(index * every, 6) for index in range(len(paths))]
    columns = {"seconds": seconds, field.name: paths}
    table = ColumnTable(file, columns, len(paths), lambda row: f"at {seconds[row]:g} s", True)
    table.every, table.media_field = every, field
    return table


def require_number(low: float, high: float) -> Callable[[str, Any], None]:
    """Return a validator for an option that is a number in a range."""

    def validate(key: str, value: Any) -> None:
        if type(value) not in (int, float) or not low <= value <= high:
            raise TaskError(f"`{key}` must be a number from {low:g} to {high:g}, not {value!r}.")

    return validate
