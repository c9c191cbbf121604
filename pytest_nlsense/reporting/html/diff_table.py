"""A stream's aligned diff as the page's table: every difference, with a little context."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from pytest_nlsense.scoring.diff import DiffRow, StreamDiff
from pytest_nlsense.scoring.excerpt import around_difference, excerpt
from pytest_nlsense.tasks.task import Output
from pytest_nlsense.text import count, printable, shorten

# The page's own words, since `missing` is a status there.
KINDS = {"same": "equal", "missing": "lacking", "extra": "extra", "differs": "differs"}
_MOST_ROWS = 60
_MOST_COLUMNS = 12
_CONTEXT = 2  # matching items shown on each side of a difference
_PREVIEW = 8  # items shown when all match
_WIDTH = 200
_ABSENT = "(absent)"

Cell = str | tuple[str, str]  # a pair is the expected value and the actual one
TableRow = str | tuple[str, int, list[Cell]]  # text stands for rows that are left out


def tally(diff: StreamDiff) -> str:
    faults = {"missing": diff.missing, "extra": diff.extra, "differing": diff.differs}
    found = ", ".join(f"{number:,} {word}" for word, number in faults.items() if number)
    sizes = f"expected {count(diff.expected_count, 'item')}, got {diff.actual_count:,}"
    return f"{sizes}: {found}" if found else sizes


def diff_table(
    diff: StreamDiff, output: Output, expected: list[Any], actual: list[Any]
) -> tuple[list[str], list[TableRow]]:
    """The column names and the rows."""
    first = next(iter(expected or actual), None)
    if output.fields:
        names = [field.name for field in output.fields]
    else:
        names = list(first) if isinstance(first, dict) else []
    if len(names) > _MOST_COLUMNS:
        differing = {name for row in diff.rows for name in row.fields}
        names = sorted(names, key=lambda name: name not in differing)[:_MOST_COLUMNS]
    every_row = _rows(diff, names, expected, actual)
    rows = list(islice(every_row, _MOST_ROWS))
    if next(every_row, None) is not None:
        rows.append("cut here; cases.jsonl has every item")
    return [_shown(name) for name in names] or ["item"], rows


def _rows(
    diff: StreamDiff, names: list[str], expected: list[Any], actual: list[Any]
) -> Iterator[TableRow]:
    for place, row in enumerate(diff.rows):
        i, j = row.expected_index or 0, row.actual_index or 0
        if row.kind == "missing":
            yield "lacking", i + 1, _cells(expected[i], names)
        elif row.kind == "extra":
            yield "extra", j + 1, _cells(actual[j], names)
        elif row.kind == "differs":
            yield "differs", i + 1, _contrast(row, expected[i], actual[j], names)
        else:
            head = _PREVIEW if len(diff.rows) == 1 else _CONTEXT if place else 0
            tail = _CONTEXT if place < len(diff.rows) - 1 else 0
            if row.count <= head + tail + 1:
                head, tail = row.count, 0
            for step in range(head):
                yield "equal", i + step + 1, _cells(actual[j + step], names)
            if hidden := row.count - head - tail:
                yield count(hidden, "matching item")
            for step in range(row.count - tail, row.count):
                yield "equal", i + step + 1, _cells(actual[j + step], names)


def _shown(value: Any) -> str:
    if isinstance(value, str) and value:
        return shorten(printable(value[: _WIDTH + 1]), _WIDTH)
    if isinstance(value, float) or (type(value) is int and value.bit_length() < 64):
        return repr(value)
    return excerpt(value, _WIDTH)


def _cells(item: Any, names: list[str]) -> list[Cell]:
    if names and isinstance(item, dict):
        return [_shown(item[name]) if name in item else _ABSENT for name in names]
    return [_shown(item), *[""] * (len(names) - 1)]


def _contrast(row: DiffRow, wanted: Any, got: Any, names: list[str]) -> list[Cell]:
    if not (names and isinstance(wanted, dict) and isinstance(got, dict)):
        return [_pair(wanted, got), *[""] * (len(names) - 1)]
    cells = _cells(got, names)
    for place, name in enumerate(names):
        if name in row.fields:
            before = wanted.get(name)
            cells[place] = _pair(before, got[name]) if name in got else (_shown(before), _ABSENT)
    return cells


def _pair(wanted: Any, got: Any) -> tuple[str, str]:
    if isinstance(wanted, str) and isinstance(got, str) and max(len(wanted), len(got)) > _WIDTH:
        return around_difference(wanted, got, _WIDTH)
    if type(wanted) is not type(got):  # quotes tell "1" from 1
        return excerpt(wanted, _WIDTH), excerpt(got, _WIDTH)
    return _shown(wanted), _shown(got)
