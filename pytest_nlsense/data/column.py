"""One column of an input, across all of its files, with errors that name the cell."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from msgspec import Struct

from pytest_nlsense.data.errors import CastError, CellError
from pytest_nlsense.data.jsonable import to_jsonable
from pytest_nlsense.data.table import Table
from pytest_nlsense.text import shorten

# Cells that are None in a number, bool or time field, in any letter case.
NULL_WORDS = frozenset(("", "na", "n/a", "#n/a", "nan", "null", "unknown", "unavailable", "--"))
MISSING_HINT = "To read it as None, list it under `missing`."


class ColumnPart(Struct, frozen=True):
    """The cells that one file contributes to a column."""

    table: Table
    all_cells: list[Any]  # rows that `where` drops still help to detect formats
    kept: Sequence[int] | None = None  # the rows that `where` keeps; None for all

    def cells(self) -> list[Any]:
        return self.all_cells if self.kept is None else [self.all_cells[n] for n in self.kept]


class MissingValues:
    """The values listed in an input's `missing` key. -999 also matches -999.0."""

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
    """The raw cells that a field is cast from."""

    def __init__(
        self, name: str, parts: list[ColumnPart], missing: MissingValues, warnings: list[str]
    ) -> None:
        self.name, self.parts, self.missing, self.warnings = name, parts, missing, warnings

    @cached_property
    def cells(self) -> list[Any]:
        """Return the cells that `where` keeps, as JSON data, with `missing` values as None."""
        cells = self._raw
        if self.missing.texts:
            cells = list(map(self.missing.blank, cells))
        if not all(part.table.is_jsonable for part in self.parts):
            cells = self._convert_each(cells, to_jsonable)
            if self.missing.texts:
                cells = list(map(self.missing.blank, cells))
        return cells

    @cached_property
    def is_text(self) -> bool:
        """Return whether every cell is a string or None."""
        if all(part.table.delimiter for part in self.parts):
            return True
        return set(map(type, self.cells)) <= {str, type(None)}

    @cached_property
    def _raw(self) -> list[Any]:
        if len(self.parts) == 1:
            return self.parts[0].cells()
        return list(chain.from_iterable(part.cells() for part in self.parts))

    def for_part(self, part: ColumnPart) -> "Column":
        if len(self.parts) == 1:
            return self
        return Column(self.name, [part], self.missing, self.warnings)

    def texts(self, parts: Iterable[ColumnPart] | None = None) -> Iterable[str]:
        """Iterate over the distinct strings in the files, including rows that `where` drops."""
        cells = chain.from_iterable(part.all_cells for part in parts or self.parts)
        distinct = dict.fromkeys(cell.strip() for cell in cells if isinstance(cell, str))
        return (text for text in distinct if text not in self.missing.texts)

    def convert(self, cast: Callable[[Any], Any]) -> list[Any]:
        """Apply `cast` to each cell that is not None. A CastError becomes a CellError."""
        if not self.is_text:
            return self._convert_each(self.cells, cast)
        results: dict[Any, Any] = dict.fromkeys(self.cells)
        for cell in results:
            try:
                results[cell] = None if cell is None else cast(cell)
            except CastError as error:
                raise self.error(self.cells.index(cell), str(error)) from None
        return list(map(results.__getitem__, self.cells))

    def error(self, index: int, problem: str) -> CellError:
        return CellError(self._describe(index, problem), self._raw[index], problem)

    def warn(self, index: int, problem: str) -> None:
        self.warnings.append(self._describe(index, problem))

    def _convert_each(self, cells: list[Any], cast: Callable[[Any], Any]) -> list[Any]:
        results: list[Any] = []
        try:
            for cell in cells:
                results.append(None if cell is None else cast(cell))
        except CastError as error:
            raise self.error(len(results), str(error)) from None
        return results

    def _describe(self, index: int, problem: str) -> str:
        cell = self._raw[index]
        for part in self.parts:
            rows = range(len(part.all_cells)) if part.kept is None else part.kept
            if index < len(rows):
                break
            index -= len(rows)
        shown = "an empty cell" if cell is None else short_repr(cell)
        return f"{part.table.location(rows[index])}, column {self.name!r}: {shown} {problem}"


def short_repr(value: Any) -> str:
    """Format a value for a message, however large or deeply nested it is."""
    import reprlib

    return repr(shorten(value, 60)) if isinstance(value, str) else shorten(reprlib.repr(value), 60)
