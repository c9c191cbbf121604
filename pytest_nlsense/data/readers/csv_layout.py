"""Finding the table in a delimited file: its separator, header, and rows that are not data."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from pytest_nlsense.data.column import NO_VALUE
from pytest_nlsense.data.table import fold

Row = list[str]

_DELIMITERS = ",\t;|"
_VALUE = re.compile(r"\s*[-+\u2212(]?[.,]?\d[-+\d\s.,:/'TZeE)]*(?:[AP]M|UTC)?\s*$")
_UNIT = (
    r"(?i)-|[\[(].*[\])]|units?|[%°µ].{0,4}|\w{1,4}/\w{1,4}.?|bpm|deg ?[cf]?|[mk]?[gmsvw]|hpa|ppm"
)
_ERROR_CELL = r"#N/A|#[A-Z/0]+[!?]|##+"
_TOTAL = r"(?i)(grand |sub)?totals?|sum|summe|gesamt|totaal|totale|average|avg|mean|合计|合計"


class Layout(Struct, frozen=True):
    delimiter: str
    line: int  # how many lines stand above the header; -1 if the task gives the header
    padded: bool  # a space follows each separator
    titled: bool  # some of those lines are not blank


def is_value(cell: str) -> bool:
    """Whether a cell looks like a number or a time, rather than a name."""
    return _VALUE.match(cell) is not None


def find_layout(
    lines: list[str], delimiter: str, fixed: bool, wanted: Sequence[str]
) -> Layout | None:
    """The layout of a file that starts with `lines`, or None if it has no header."""
    start = next(number for number, line in enumerate(lines) if line.strip())
    if told := re.fullmatch(r'(?i)"?sep=(.)"?[,;\t]*\s*', lines[start]):
        start += 1
        delimiter, fixed = (delimiter, True) if fixed else (told[1], True)
    text = "".join(lines)
    others = (
        [] if fixed else [other for other in _DELIMITERS if other != delimiter and other in text]
    )
    splits = {each: _split(lines, start, each) for each in [delimiter, *others]}
    found = _by_names(splits, wanted) or _by_shape(splits)
    if found is None:
        return None
    delimiter, line = found
    header = next(csv.reader(lines[line:], delimiter=delimiter))
    if len(header) == 1 and not fixed:
        delimiter = "\x1f"  # a single column, whose commas are part of its cells
    later = [cell for cell in header[1:] if cell]
    padded = bool(later) and all(cell.startswith(" ") for cell in later)
    titled = any(above.strip(' \t\n,;"') for above in lines[start:line])
    return Layout(delimiter, line, padded, titled)


def headless_layout(lines: list[str], delimiter: str, fixed: bool, width: int) -> Layout | None:
    """The layout under which most rows have `width` cells, or None if there is none."""
    for each in delimiter + _DELIMITERS * (not fixed):
        rows = _split(lines, 0, each).values()
        # A separator may end every row.
        fits = sum(len(row) >= width and not "".join(row[width:]).strip() for row in rows)
        if fits * 2 > len(rows):
            padded = all(line.count(each) == line.count(each + " ") for line in lines)
            return Layout(each, -1, padded, titled=False)
    return None


def rows_of_units(rows: list[Row]) -> int:
    """How many of the rows under the header give units. Loggers add a second, such as `Avg`."""
    is_wordy = len(rows) > 2 and not any(map(is_value, rows[1]))
    if is_wordy and any(heads_values(rows[1], below) for below in rows[2:20]):
        return 2 * _is_units(rows[0], rows[2:20])
    return int(bool(rows) and _is_units(rows[0], rows[1:20]))


def _is_units(row: Row, below: list[Row]) -> bool:
    """Whether the row under the header gives the columns' units."""
    if any(is_value(cell) or cell.strip().casefold() in NO_VALUE - {""} for cell in row):
        return False
    over_values = [
        cell.strip()
        for at, cell in enumerate(row)
        if cell.strip()
        and (cells := [other[at] for other in below if at < len(other) and _has_value(other[at])])
        and all(map(is_value, cells))
    ]
    # A dash also stands for a missing reading, but then other cells of the row hold data.
    if set(over_values) == {"-"} and (len(over_values) < _filled(row) or all(row)):
        return False
    return any(re.fullmatch(_UNIT, cell) for cell in over_values)


def heads_values(row: Row, below: Row) -> bool:
    """Whether some word in `row` stands over a number or a time."""
    return any(
        _has_value(cell) and not is_value(cell) and is_value(under)
        for cell, under in zip(row, below, strict=False)
    )


def says_total(row: Row, above: list[Row]) -> bool:
    """Whether a row starts with a word such as Total that no row above it has there."""
    at = _first_filled(row)
    named = re.fullmatch(_TOTAL, row[at].strip(" :")) is not None
    return named and not any(other[at : at + 1] == [row[at]] for other in above)


def stands_apart(row: Row, above: list[Row]) -> bool:
    """Whether such a row differs in kind from the others, or adds them up."""
    at, above = _first_filled(row), [other for other in above if len(other) >= len(row)]
    if any(is_value(other[at]) for other in above):
        return True
    columns = zip(row, *above, strict=False)
    return any(_sums(cell, cells) or (not cell and all(cells)) for cell, *cells in columns)


def is_comment(row: Row, width: int) -> bool:
    return len(row) != width and row[0].startswith("#" if len(row) == 1 else "# ")


def commented_out(rows: list[Row]) -> tuple[list[int], bool]:
    """The few rows that start with `#`, and whether that is surely no part of their first cell."""
    marked = [at for at, row in enumerate(rows) if row and row[0].startswith("#")]
    marked = [at for at in marked if not re.fullmatch(_ERROR_CELL, rows[at][0])]
    others = [row[0] for row in rows if row and row[0].strip() and not row[0].startswith("#")]
    if len(marked) > len(others):
        return [], False
    return marked, bool(marked) and all(map(is_value, others))


def swallows_rows(row: Row, delimiter: str) -> bool:
    """Whether a cell over several lines looks like the rows between two stray quotes."""
    return any(
        "\n" in cell
        and cell.count(delimiter) >= len(row) - 1 > 0
        and (delimiter == "\t" or cell[0] in ("\n", delimiter))
        for cell in row
    )


def uses_decimal_commas(rows: list[Row], delimiter: str) -> bool:
    """Whether the file may come from a place where a point separates thousands."""
    cells = "\n".join(cell.strip() for row in rows for cell in row)
    decimals = r"(?m)^-?(?:[\d{0}]+{1}(?:\d\d?|\d{{4,}})|0{1}\d+)$"
    if "," in cells and re.search(decimals.format(".", ","), cells):
        return True
    return delimiter == ";" and not re.search(decimals.format(",", r"\."), cells)


def _sums(total: str, cells: list[str]) -> bool:
    try:
        numbers = [float(cell.replace(",", ".") or 0) for cell in (total, *cells)]
    except ValueError:
        return False
    return len(cells) > 1 and abs(numbers[0] - sum(numbers[1:])) < abs(numbers[0]) * 1e-3


def _split(lines: list[str], start: int, delimiter: str) -> dict[int, Row]:
    """The rows that are not blank, by their first line."""
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    rows, line = {}, start
    for row in reader:
        if "".join(row).strip():
            rows[line] = row
        line = start + reader.line_num
    return rows


def _first_filled(row: Row) -> int:
    return next(at for at, cell in enumerate(row) if cell.strip())


def _has_value(cell: str) -> bool:
    return cell.strip().casefold() not in NO_VALUE


def _filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def _by_names(splits: dict[str, dict[int, Row]], wanted: Sequence[str]) -> tuple[str, int] | None:
    """The first row that has most of the wanted names. A title may have some of them too."""
    names = set(map(fold, wanted))
    best, found = (0, False, 0), None
    for delimiter, rows in splits.items() if names else ():
        for line, row in rows.items():
            words = [cell for cell in row if not is_value(cell)]
            if matched := len(names.intersection(map(fold, row if found is None else words))):
                rank = (matched, len(words) == len(row), len(row) if row[0] == "" else _filled(row))
                if rank > best:
                    best, found = rank, (delimiter, line)
    return found


def _by_shape(splits: dict[str, dict[int, Row]]) -> tuple[str, int] | None:
    """The header under the separator that gives most rows the header's width."""
    best, found = (0.0, 0), None
    for delimiter, rows in splits.items():
        if (line := _header_line(rows)) is None:
            continue
        width = len(rows[line])
        fits = sum(len(row) == width for at, row in rows.items() if at >= line)
        rank = (fits / len(rows) if width > 1 else 0.0, width)
        if rank > best:
            best, found = rank, (delimiter, line)
    if best[1] == 1 and any(_usual_width(splits[each]) > 1 for each in splits if each != ","):
        return None
    return found


def _usual_width(rows: dict[int, Row]) -> int:
    widths = Counter(_filled(row) for row in list(rows.values())[len(rows) // 2 :])
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _header_line(rows: dict[int, Row]) -> int | None:
    width, ordered = _usual_width(rows), list(rows.items())
    candidates, values = [], 0
    for index, (line, row) in enumerate(ordered):
        below = ordered[index + 1][1] if index + 1 < len(ordered) else []
        # The first column of a data frame's export has no name.
        wide = _filled(row) + (row[0] == "") >= width and not row[0].startswith(("# ", "TOA5"))
        wordy = not any(map(is_value, row))
        heads = heads_values(row, below)
        if wide and (wordy or (heads and not values)):
            candidates.append((line, heads, wordy and not values and heads_values(row[:1], below)))
        values += wide and is_value(row[0])
        if values > 1 or (candidates and values):
            break
    if not candidates:
        # One column of numbers with decimal commas, or names that are all commented out.
        line, row = ordered[0] if ordered else (0, ["0"])
        return None if any(map(is_value, row)) else line
    # Export details can be as wide as the table; a blank line then sets them apart.
    # Where they are a small table themselves, the header stands over the first column's values.
    first, first_heads, _ = candidates[0]
    for line, heads, starts_values in islice(candidates, 1, None):
        if starts_values if first_heads else heads and line - 1 not in rows:
            return line
    return first
