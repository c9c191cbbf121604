"""Detect the layout of a CSV file: its separator, its header, and rows that are not data."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from pytest_nlsense.data.column import NULL_WORDS
from pytest_nlsense.data.table import normalize_name

Row = list[str]

_DELIMITERS = ",\t;|"
_VALUE = re.compile(r"\s*[-+\u2212(]?[.,]?\d[-+\d\s.,:/'TZeE)]*(?:[AP]M|UTC)?\s*$")
_UNIT_CELL = (
    r"(?i)-|[\[(].*[\])]|units?|[%°µ].{0,4}|\w{1,4}/\w{1,4}.?|bpm|deg ?[cf]?|[mk]?[gmsvw]|hpa|ppm"
)
_ERROR_CELL = r"#N/A|#[A-Z/0]+[!?]|##+"
_TOTAL = r"(?i)(grand |sub)?totals?|sum|summe|gesamt|totaal|totale|average|avg|mean|合计|合計"


class Layout(Struct, frozen=True):
    delimiter: str
    line: int  # the number of lines above the header; -1 if the task gives the header
    padded: bool  # a space follows each separator
    has_title: bool  # some of those lines are not blank


def is_value(cell: str) -> bool:
    """Return whether a cell looks like a number or a time, rather than a name."""
    return _VALUE.match(cell) is not None


def find_layout(
    lines: list[str], delimiter: str, fixed: bool, wanted: Sequence[str]
) -> Layout | None:
    """Detect the layout from a file's first lines, or return None if it has no header."""
    start = next(number for number, line in enumerate(lines) if line.strip())
    if sep_line := re.fullmatch(r'(?i)"?sep=(.)"?[,;\t]*\s*', lines[start]):
        start += 1
        delimiter, fixed = (delimiter, True) if fixed else (sep_line[1], True)
    text = "".join(lines)
    others = (
        [] if fixed else [other for other in _DELIMITERS if other != delimiter and other in text]
    )
    splits = {each: _split(lines, start, each) for each in [delimiter, *others]}
    found = _find_header_by_names(splits, wanted) or _find_header_by_shape(splits)
    if found is None:
        return None
    delimiter, line = found
    header = next(csv.reader(lines[line:], delimiter=delimiter))
    if len(header) == 1 and not fixed:
        delimiter = "\x1f"  # a single column, whose commas are part of its cells
    later = [cell for cell in header[1:] if cell]
    padded = bool(later) and all(cell.startswith(" ") for cell in later)
    has_title = any(above.strip(' \t\n,;"') for above in lines[start:line])
    return Layout(delimiter, line, padded, has_title)


def find_headerless_layout(
    lines: list[str], delimiter: str, fixed: bool, width: int
) -> Layout | None:
    """Find the separator that splits most rows into `width` cells, or return None."""
    for each in delimiter + _DELIMITERS * (not fixed):
        rows = _split(lines, 0, each).values()
        # A separator may end every row.
        fits = sum(len(row) >= width and not "".join(row[width:]).strip() for row in rows)
        if fits * 2 > len(rows):
            padded = all(line.count(each) == line.count(each + " ") for line in lines)
            return Layout(each, -1, padded, has_title=False)
    return None


def count_unit_rows(rows: list[Row]) -> int:
    """Count the rows of units under the header. Some loggers add a second, such as `Avg`."""
    has_no_values = len(rows) > 2 and not any(map(is_value, rows[1]))
    if has_no_values and any(is_header_of(rows[1], below) for below in rows[2:20]):
        return 2 * _is_units(rows[0], rows[2:20])
    return int(bool(rows) and _is_units(rows[0], rows[1:20]))


def _is_units(row: Row, below: list[Row]) -> bool:
    """Return whether the row under the header holds the columns' units."""
    if any(is_value(cell) or cell.strip().casefold() in NULL_WORDS - {""} for cell in row):
        return False
    over_values = [
        cell.strip()
        for at, cell in enumerate(row)
        if cell.strip()
        and (cells := [other[at] for other in below if at < len(other) and _has_value(other[at])])
        and all(map(is_value, cells))
    ]
    # A dash also stands for a missing reading, but then other cells of the row hold data.
    if set(over_values) == {"-"} and (len(over_values) < _count_filled(row) or all(row)):
        return False
    return any(re.fullmatch(_UNIT_CELL, cell) for cell in over_values)


def is_header_of(row: Row, below: Row) -> bool:
    """Return whether some word in `row` is directly above a number or a time."""
    return any(
        _has_value(cell) and not is_value(cell) and is_value(under)
        for cell, under in zip(row, below, strict=False)
    )


def has_total_label(row: Row, above: list[Row]) -> bool:
    """Return whether a row starts with a word such as Total that no earlier row has there."""
    at = _first_filled(row)
    named = re.fullmatch(_TOTAL, row[at].strip(" :")) is not None
    return named and not any(other[at : at + 1] == [row[at]] for other in above)


def is_summary_row(row: Row, above: list[Row]) -> bool:
    """Return whether a row labelled as a total differs in kind from the others or sums them."""
    at, above = _first_filled(row), [other for other in above if len(other) >= len(row)]
    if any(is_value(other[at]) for other in above):
        return True
    columns = zip(row, *above, strict=False)
    return any(_is_sum(cell, cells) or (not cell and all(cells)) for cell, *cells in columns)


def is_comment(row: Row, width: int) -> bool:
    return len(row) != width and row[0].startswith("#" if len(row) == 1 else "# ")


def find_commented_rows(rows: list[Row]) -> tuple[list[int], bool]:
    """Return the few rows that start with `#`, and whether they are certainly comments."""
    marked = [at for at, row in enumerate(rows) if row and row[0].startswith("#")]
    marked = [at for at in marked if not re.fullmatch(_ERROR_CELL, rows[at][0])]
    others = [row[0] for row in rows if row and row[0].strip() and not row[0].startswith("#")]
    if len(marked) > len(others):
        return [], False
    return marked, bool(marked) and all(map(is_value, others))


def has_merged_rows(row: Row, delimiter: str) -> bool:
    """Return whether a multi-line cell looks like rows caught between two stray quotes."""
    return any(
        "\n" in cell
        and cell.count(delimiter) >= len(row) - 1 > 0
        and (delimiter == "\t" or cell[0] in ("\n", delimiter))
        for cell in row
    )


def uses_decimal_commas(rows: list[Row], delimiter: str) -> bool:
    """Return whether the file may come from a locale where a point separates thousands."""
    cells = "\n".join(cell.strip() for row in rows for cell in row)
    decimals = r"(?m)^-?(?:[\d{0}]+{1}(?:\d\d?|\d{{4,}})|0{1}\d+)$"
    if "," in cells and re.search(decimals.format(".", ","), cells):
        return True
    return delimiter == ";" and not re.search(decimals.format(",", r"\."), cells)


def _is_sum(total: str, cells: list[str]) -> bool:
    try:
        numbers = [float(cell.replace(",", ".") or 0) for cell in (total, *cells)]
    except ValueError:
        return False
    return len(cells) > 1 and abs(numbers[0] - sum(numbers[1:])) < abs(numbers[0]) * 1e-3


def _split(lines: list[str], start: int, delimiter: str) -> dict[int, Row]:
    """Parse the rows that are not blank, keyed by their first line."""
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
    return cell.strip().casefold() not in NULL_WORDS


def _count_filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def _find_header_by_names(
    splits: dict[str, dict[int, Row]], wanted: Sequence[str]
) -> tuple[str, int] | None:
    """Find the first row with the most wanted names. A title may contain some of them too."""
    names = set(map(normalize_name, wanted))
    best, found = (0, False, 0), None
    for delimiter, rows in splits.items() if names else ():
        for line, row in rows.items():
            words = [cell for cell in row if not is_value(cell)]
            if matched := len(
                names.intersection(map(normalize_name, row if found is None else words))
            ):
                rank = (
                    matched,
                    len(words) == len(row),
                    len(row) if row[0] == "" else _count_filled(row),
                )
                if rank > best:
                    best, found = rank, (delimiter, line)
    return found


def _find_header_by_shape(splits: dict[str, dict[int, Row]]) -> tuple[str, int] | None:
    """Find the header, using the separator that makes the most rows as wide as it."""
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
    widths = Counter(_count_filled(row) for row in list(rows.values())[len(rows) // 2 :])
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _header_line(rows: dict[int, Row]) -> int | None:
    width, ordered = _usual_width(rows), list(rows.items())
    candidates, values = [], 0
    for index, (line, row) in enumerate(ordered):
        below = ordered[index + 1][1] if index + 1 < len(ordered) else []
        # The first column of a data frame's export has no name.
        wide = _count_filled(row) + (row[0] == "") >= width and not row[0].startswith(
            ("# ", "TOA5")
        )
        has_no_values = not any(map(is_value, row))
        heads = is_header_of(row, below)
        if wide and (has_no_values or (heads and not values)):
            candidates.append(
                (line, heads, has_no_values and not values and is_header_of(row[:1], below))
            )
        values += wide and is_value(row[0])
        if values > 1 or (candidates and values):
            break
    if not candidates:
        # One column of numbers with decimal commas, or names that are all commented out.
        line, row = ordered[0] if ordered else (0, ["0"])
        return None if any(map(is_value, row)) else line
    # Export details can be as wide as the table; a blank line then sets them apart.
    # Where they are a small table themselves, the header is above the first column's values.
    first, first_heads, _ = candidates[0]
    for line, heads, starts_values in islice(candidates, 1, None):
        if starts_values if first_heads else heads and line - 1 not in rows:
            return line
    return first
