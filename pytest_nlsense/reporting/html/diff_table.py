"""Turn a stream's diff into table rows: every difference, with a few matching items around it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from pytest_nlsense.scoring.diff import DiffRow, StreamDiff
from pytest_nlsense.scoring.excerpt import around_difference, excerpt
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.tasks.task import Output
from pytest_nlsense.text import count, format_duration, printable, shorten

# The CSS class for each kind of diff row. `missing` is already the class of a status.
CSS_CLASSES = {kind: kind for kind in ("extra", "differs", "late", "early")} | {
    "same": "equal",
    "missing": "lacking",
}
_MAX_ROWS = 60
_MAX_COLUMNS = 12
_CONTEXT = 2  # matching items shown on each side of a difference
_PREVIEW = 8  # items shown when all match
_MAX_CELL_CHARS = 200
_ABSENT = "(absent)"

DiffCell = str | tuple[str, str]  # a pair is the expected value and the actual one
_Row = tuple[str, int | None, int | None, list[DiffCell]]  # the kind, both indexes, and the cells
# A string describes omitted rows. Otherwise: the kind, the key, the item's number, the cells, how
# late or early the item was, and when it was due and emitted.
DiffTableRow = str | tuple[str, str, int, list[DiffCell], str, float | None, float | None]


def row_key(expected: int | None, actual: int | None) -> str:
    """Name a diff row, so that its marks and its input can refer to it."""
    return f"a{actual}" if expected is None else f"e{expected}"


def diff_summary(diff: StreamDiff) -> str:
    counts = {"missing": diff.missing, "extra": diff.extra, "differing": diff.differs}
    counts |= {"late": diff.late, "early": diff.early}
    differences = ", ".join(f"{number:,} {word}" for word, number in counts.items() if number)
    sizes = f"expected {count(diff.expected_count, 'item')}, got {diff.actual_count:,}"
    return f"{sizes}: {differences}" if differences else sizes


def diff_table(
    diff: StreamDiff, output: Output, expected: list[Any], actual: list[Any], timing: Timing | None
) -> tuple[list[str], list[DiffTableRow]]:
    """Return the column names and the rows."""
    first = next(iter(expected or actual), None)
    if output.fields:
        names = [field.name for field in output.fields]
    else:
        names = list(first) if isinstance(first, dict) else []
    if len(names) > _MAX_COLUMNS:
        differing = {name for row in diff.rows for name in row.fields}
        names = sorted(names, key=lambda name: name not in differing)[:_MAX_COLUMNS]
    all_rows = _rows(diff, names, expected, actual)
    rows = [_with_times(row, timing) for row in islice(all_rows, _MAX_ROWS)]
    if next(all_rows, None) is not None:
        rows.append("truncated; cases.jsonl has every item")
    return [_cell_text(name) for name in names] or ["item"], rows


def _with_times(row: str | _Row, timing: Timing | None) -> DiffTableRow:
    if isinstance(row, str):
        return row
    kind, i, j, cells = row
    due = timing.due[i] if timing and i is not None else None
    emitted = timing.emitted[j] if timing and j is not None else None
    offset = ""
    if kind in ("late", "early") and due is not None and emitted is not None:
        offset = format_duration(abs(emitted - due))
    return kind, row_key(i, j), (j or 0 if i is None else i) + 1, cells, offset, due, emitted


def _rows(
    diff: StreamDiff, names: list[str], expected: list[Any], actual: list[Any]
) -> Iterator[str | _Row]:
    for index, row in enumerate(diff.rows):
        i, j = row.expected_index or 0, row.actual_index or 0
        if row.kind == "missing":
            yield "lacking", i, None, _cells(expected[i], names)
        elif row.kind == "extra":
            yield "extra", None, j, _cells(actual[j], names)
        elif row.kind == "differs":
            yield "differs", i, j, _differing_cells(row, expected[i], actual[j], names)
        elif row.kind != "same":
            yield row.kind, i, j, _cells(actual[j], names)
        else:
            head = _PREVIEW if len(diff.rows) == 1 else _CONTEXT if index else 0
            tail = _CONTEXT if index < len(diff.rows) - 1 else 0
            if row.count <= head + tail + 1:
                head, tail = row.count, 0
            for step in range(head):
                yield "equal", i + step, j + step, _cells(actual[j + step], names)
            if hidden := row.count - head - tail:
                yield count(hidden, "matching item")
            for step in range(row.count - tail, row.count):
                yield "equal", i + step, j + step, _cells(actual[j + step], names)


def _cell_text(value: Any) -> str:
    if isinstance(value, str) and value:
        return shorten(printable(value[: _MAX_CELL_CHARS + 1]), _MAX_CELL_CHARS)
    if isinstance(value, float) or (type(value) is int and value.bit_length() < 64):
        return repr(value)
    return excerpt(value, _MAX_CELL_CHARS)


def _cells(item: Any, names: list[str]) -> list[DiffCell]:
    if names and isinstance(item, dict):
        return [_cell_text(item[name]) if name in item else _ABSENT for name in names]
    return [_cell_text(item), *[""] * (len(names) - 1)]


def _differing_cells(row: DiffRow, expected: Any, actual: Any, names: list[str]) -> list[DiffCell]:
    if not (names and isinstance(expected, dict) and isinstance(actual, dict)):
        return [_value_pair(expected, actual), *[""] * (len(names) - 1)]
    cells = _cells(actual, names)
    for index, name in enumerate(names):
        if name in row.fields:
            before = expected.get(name)
            cells[index] = (
                _value_pair(before, actual[name])
                if name in actual
                else (_cell_text(before), _ABSENT)
            )
    return cells


def _value_pair(expected: Any, actual: Any) -> tuple[str, str]:
    if (
        isinstance(expected, str)
        and isinstance(actual, str)
        and max(len(expected), len(actual)) > _MAX_CELL_CHARS
    ):
        return around_difference(expected, actual, _MAX_CELL_CHARS)
    if type(expected) is not type(actual):  # quotes distinguish "1" from 1
        return excerpt(expected, _MAX_CELL_CHARS), excerpt(actual, _MAX_CELL_CHARS)
    return _cell_text(expected), _cell_text(actual)
