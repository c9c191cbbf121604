"""The rows of one file or source, before they are cast."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from pytest_nlsense.errors import TaskError

ABSENT: Any = object()


class Table:
    """Rows that can be read by column, and that know where each of them came from."""

    name: str
    folder: Path  # what the paths of images and sounds count from
    size: int
    warnings: Sequence[str] = ()
    delimiter = ""
    comma_locale = False  # there are signs that 1.234 may mean a thousand and more
    plain = True  # every value is known to be JSON data

    def names(self) -> list[str]:
        raise NotImplementedError

    def column(self, name: str) -> list[Any] | None:
        """The cells under `name`, or None if no row has it."""
        raise NotImplementedError

    def rows(self) -> list[Any]:
        raise NotImplementedError

    def place(self, row: int) -> str:
        raise NotImplementedError


class RecordTable(Table):
    """Rows that are Python values: from JSON, from the task file or from a hook's source."""

    def __init__(
        self, name: str, folder: Path, rows: list[Any], place: Callable[[int], str], plain: bool
    ) -> None:
        self.name, self.folder, self.size, self.plain = name, folder, len(rows), plain
        self._rows, self._place = rows, place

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
                cells.append(reach(row, name))
            except TaskError as error:
                raise TaskError(f"{self.place(index)}: {error}") from None
        if all(cell is ABSENT for cell in cells):
            return None
        return [None if cell is ABSENT else cell for cell in cells]

    def rows(self) -> list[Any]:
        return self._rows

    def place(self, row: int) -> str:
        return f"{self.name}, {self._place(row)}"


@lru_cache(maxsize=10_000)
def fold(name: str) -> str:
    """A column's name without its case and spacing: `Heart Rate` and `heart_rate` are one."""
    text = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\s_\u200b\ufeff]+|(?<=\w)-(?=\w)|^#\s*(?=\w)", "", text)


def match_name(name: str, names: Iterable[Any]) -> Any:
    """The one of `names` that means `name`, else ABSENT."""
    wanted = fold(name)
    found = [other for other in names if fold(str(other)) == wanted]
    if name in found:
        return name
    if len(found) > 1:
        raise TaskError(
            f"{name!r} could be {' or '.join(map(repr, found))}. Give one of them as `column`."
        )
    return found[0] if found else ABSENT


def reach(value: Any, path: str) -> Any:
    """What a dotted path such as `geometry.coordinates.0` leads to, else ABSENT."""
    if isinstance(value, dict | Mapping):
        if path in value:
            return value[path]
        # A key may itself hold dots, so try each dot as the end of the first key.
        head, dot, rest = path.partition(".")
        while dot:
            if head in value and (found := reach(value[head], rest)) is not ABSENT:
                return found
            step, dot, rest = rest.partition(".")
            head = f"{head}.{step}"
        if (key := match_name(path, value)) is not ABSENT:
            return value[key]
        if "[" in path and (dotted := re.sub(r"\[(-?\d+)\]", r".\1", path)) != path:
            return reach(value, dotted)
        head, dot, rest = path.partition(".")
        if dot and (key := match_name(head, value)) is not ABSENT:
            return reach(value[key], rest)
    elif isinstance(value, list | tuple):
        head, dot, rest = path.partition(".")
        if re.fullmatch(r"-?[0-9]{1,9}", head) and -len(value) <= int(head) < len(value):
            return reach(value[int(head)], rest) if dot else value[int(head)]
    return ABSENT


def leaf_paths(row: Any, depth: int = 6) -> list[str]:
    """The dotted path of each value in a row that is not itself a mapping."""
    if isinstance(row, list | tuple):
        return [str(index) for index in range(len(row))]
    if not isinstance(row, Mapping):
        return []
    paths = []
    for key, value in row.items():
        inner = leaf_paths(value, depth - 1) if depth and isinstance(value, Mapping) else []
        paths += [f"{key}.{path}" for path in inner] or [str(key)]
    return paths
