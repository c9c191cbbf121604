"""One column of an input, across all of its files, on its way to being cast."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from msgspec import Struct

from pytest_nlsense.data.errors import CellFault, Unreadable
from pytest_nlsense.data.jsonable import plain
from pytest_nlsense.data.table import Table
from pytest_nlsense.text import shorten

# What a number, a bool or a time reads as None, in any letter case.
NO_VALUE = frozenset(("", "na", "n/a", "#n/a", "nan", "null", "unknown", "unavailable", "--"))
OR_MISSING = "To read it as None, list it under `missing`."


class Part(Struct, frozen=True):
    """What one file gives to a column."""

    table: Table
    every_cell: list[Any]  # the rows that `where` drops still show how the file writes things
    kept: Sequence[int] | None = None

    def cells(self) -> list[Any]:
        return self.every_cell if self.kept is None else [self.every_cell[n] for n in self.kept]


class Missing:
    """The cells that an input's `missing` key lists. -999 also covers -999.0."""

    def __init__(self, cells: Iterable[Any]) -> None:
        self.texts = {str(cell).strip() for cell in cells}
        self.numbers = set()
        for text in self.texts:
            try:
                self.numbers.add(float(text))
            except ValueError:
                continue

    def blank(self, cell: Any) -> Any:
        if isinstance(cell, str):
            return None if cell.strip() in self.texts else cell
        return None if type(cell) in (int, float) and cell in self.numbers else cell


class Column:
    def __init__(self, name: str, parts: list[Part], missing: Missing, warnings: list[str]) -> None:
        self.name, self.parts, self.missing, self.warnings = name, parts, missing, warnings

    @cached_property
    def cells(self) -> list[Any]:
        """The cells that `where` keeps, as JSON data, with None for those under `missing`."""
        cells = self._raw
        if self.missing.texts:
            cells = list(map(self.missing.blank, cells))
        if not all(part.table.plain for part in self.parts):
            cells = self._each(cells, plain)
            if self.missing.texts:
                cells = list(map(self.missing.blank, cells))
        return cells

    @cached_property
    def textual(self) -> bool:
        """Whether each cell is a string or None."""
        if all(part.table.delimiter for part in self.parts):
            return True
        return set(map(type, self.cells)) <= {str, type(None)}

    @cached_property
    def _raw(self) -> list[Any]:
        if len(self.parts) == 1:
            return self.parts[0].cells()
        return list(chain.from_iterable(part.cells() for part in self.parts))

    def only(self, part: Part) -> "Column":
        if len(self.parts) == 1:
            return self
        return Column(self.name, [part], self.missing, self.warnings)

    def texts(self, parts: Iterable[Part] | None = None) -> Iterable[str]:
        """Each distinct string in the files, whatever `where` keeps."""
        cells = chain.from_iterable(part.every_cell for part in parts or self.parts)
        distinct = dict.fromkeys(cell.strip() for cell in cells if isinstance(cell, str))
        return (text for text in distinct if text not in self.missing.texts)

    def convert(self, cast: Callable[[Any], Any]) -> list[Any]:
        """Each cell but None put through `cast`, which may raise Unreadable."""
        if not self.textual:
            return self._each(self.cells, cast)
        results: dict[Any, Any] = dict.fromkeys(self.cells)
        for cell in results:
            try:
                results[cell] = None if cell is None else cast(cell)
            except Unreadable as error:
                raise self.fault(self.cells.index(cell), str(error)) from None
        return list(map(results.__getitem__, self.cells))

    def fault(self, index: int, problem: str) -> CellFault:
        return CellFault(self._about(index, problem), self._raw[index], problem)

    def warn(self, index: int, problem: str) -> None:
        self.warnings.append(self._about(index, problem))

    def _each(self, cells: list[Any], cast: Callable[[Any], Any]) -> list[Any]:
        results: list[Any] = []
        try:
            for cell in cells:
                results.append(None if cell is None else cast(cell))
        except Unreadable as error:
            raise self.fault(len(results), str(error)) from None
        return results

    def _about(self, index: int, problem: str) -> str:
        cell = self._raw[index]
        for part in self.parts:
            rows = range(len(part.every_cell)) if part.kept is None else part.kept
            if index < len(rows):
                break
            index -= len(rows)
        shown = "an empty cell" if cell is None else brief(cell)
        return f"{part.table.place(rows[index])}, column {self.name!r}: {shown} {problem}"


def brief(value: Any) -> str:
    """A value for a message, however large or deep it is."""
    import reprlib

    return repr(shorten(value, 60)) if isinstance(value, str) else shorten(reprlib.repr(value), 60)
