"""The raw rows of one file or source, and the lookup of columns in them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field

ABSENT: Any = object()


class Table:
    """Rows that can be read by column, each with a location for messages."""

    name: str
    folder: Path  # image and audio paths are relative to this
    size: int
    warnings: Sequence[str] = ()
    delimiter = ""  # set for CSV and TSV, where every cell is text
    uses_decimal_commas = False  # if so, 1.234 may mean 1234
    has_header = False  # its column names are not paths, and each file of a glob needs them all
    is_partial = False  # only the first rows were read, to infer fields from
    # For a video or a WAV file: the seconds between rows, the field that delivers a frame or a
    # clip, and the keys of `source` that a new task should show.
    every: float | None = None
    media_field: Field | None = None
    default_keys: Mapping[str, Any] = {}
    is_jsonable = True  # every value is known to be JSON data

    def names(self) -> list[str]:
        raise NotImplementedError

    def column(self, name: str) -> list[Any] | None:
        """Return the cells of the column `name`, or None if no row has it."""
        raise NotImplementedError

    def rows(self) -> list[Any]:
        raise NotImplementedError

    def location(self, row: int) -> str:
        raise NotImplementedError


class RecordTable(Table):
    """Rows that are Python values: from JSON, from the task file or from an extension."""

    def __init__(
        self,
        name: str,
        folder: Path,
        rows: list[Any],
        location: Callable[[int], str],
        is_jsonable: bool,
    ) -> None:
        self.name, self.folder, self.size, self.is_jsonable = name, folder, len(rows), is_jsonable
        self._rows, self._location = rows, location

    def names(self) -> list[str]:
        return list(dict.fromkeys(name for row in self._rows[:1000] for name in leaf_paths(row)))

    def column(self, name: str) -> list[Any] | None:
        try:
            if set(map(type, self._rows)) == {dict}:
                return [row[name] for row in self._rows]
        except KeyError:
            pass
        cells = []
        for index, row in enumerate(self._rows):
            try:
                cells.append(get_path(row, name))
            except TaskError as error:
                raise TaskError(f"{self.location(index)}: {error}") from None
        if all(cell is ABSENT for cell in cells):
            return None
        return [None if cell is ABSENT else cell for cell in cells]

    def rows(self) -> list[Any]:
        return self._rows

    def location(self, row: int) -> str:
        return f"{self.name}, {self._location(row)}"


@lru_cache(maxsize=10_000)
def normalize_name(name: str) -> str:
    """Remove case and spacing from a column name, so `Heart Rate` matches `heart_rate`."""
    text = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\s_\u200b\ufeff]+|(?<=\w)-(?=\w)|^#\s*(?=\w)", "", text)


def match_name(name: str, names: Iterable[Any]) -> Any:
    """Return the one of `names` that matches `name`, or ABSENT."""
    wanted = normalize_name(name)
    found = [other for other in names if normalize_name(str(other)) == wanted]
    if name in found:
        return name
    if len(found) > 1:
        raise TaskError(
            f"{name!r} could be {' or '.join(map(repr, found))}. Give one of them as `column`."
        )
    return found[0] if found else ABSENT


def get_path(value: Any, path: str) -> Any:
    """Return the value at a dotted path such as `geometry.coordinates.0`, or ABSENT."""
    if isinstance(value, dict | Mapping):
        if path in value:
            return value[path]
        # A key may itself hold dots, so try each dot as the end of the first key.
        head, dot, rest = path.partition(".")
        while dot:
            if head in value and (found := get_path(value[head], rest)) is not ABSENT:
                return found
            step, dot, rest = rest.partition(".")
            head = f"{head}.{step}"
        if (key := match_name(path, value)) is not ABSENT:
            return value[key]
        if "[" in path and (dotted := re.sub(r"\[(-?\d+)\]", r".\1", path)) != path:
            return get_path(value, dotted)
        head, dot, rest = path.partition(".")
        if dot and (key := match_name(head, value)) is not ABSENT:
            return get_path(value[key], rest)
    elif isinstance(value, list | tuple):
        head, dot, rest = path.partition(".")
        if re.fullmatch(r"-?[0-9]{1,9}", head) and -len(value) <= int(head) < len(value):
            return get_path(value[int(head)], rest) if dot else value[int(head)]
    return ABSENT


def leaf_paths(row: Any, depth: int = 6) -> list[str]:
    """List the dotted path of each value in a row that is not itself a mapping."""
    if isinstance(row, list | tuple):
        return [str(index) for index in range(len(row))]
    if not isinstance(row, Mapping):
        return []
    paths = []
    for key, value in row.items():
        inner = leaf_paths(value, depth - 1) if depth and isinstance(value, Mapping) else []
        paths += [f"{key}.{path}" for path in inner] or [str(key)]
    return paths
