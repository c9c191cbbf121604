"""Detect the layout of a CSV file: its separator, its header, and rows that are not data."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.data.column import NULL_WORDS
from pytest_nlsense.data.table import normalize_name

Row = list[str]

_MAX_UNIT_ROWS = 5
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
    has_table_above: bool = False  # they hold another table with all the wanted columns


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
    rows, names = splits[delimiter], set(map(normalize_name, wanted))
    above = [
        at
        for at, below in pairwise(rows)
        if at < line and is_header_of(rows[at], rows[below]) and not any(map(is_value, rows[at]))
    ]
    for at in reversed(above):  # the header may change, and then the first one counts
        line = at if is_other_header(rows[at], rows[line]) else line
    has_table = any(at < line and names <= set(map(normalize_name, rows[at])) for at in above)
    return replace(_layout(lines, start, delimiter, fixed, line), has_table_above=has_table)


def layout_at_line(lines: list[str], delimiter: str, fixed: bool, line: int) -> Layout:
    """Find the separator that splits a given header, and the most rows below it, alike."""

    def rank(each: str) -> tuple[bool, int]:
        widths = list(map(len, _split(lines, line, each).values()))
        return widths[0] > 1, widths.count(widths[0])

    return _layout(lines, line, max(delimiter + _DELIMITERS * (not fixed), key=rank), fixed, line)


def _layout(lines: list[str], start: int, delimiter: str, fixed: bool, line: int) -> Layout:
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


def is_other_header(row: Row, header: Row) -> bool:
    """Return whether `row` is a header that shares most of its names with `header`."""
    names, others = (set(map(normalize_name, each)) - {""} for each in (row, header))
    shared = len(names & others)
    return shared > 1 and shared * 2 >= max(len(names), len(others)) and not any(map(is_value, row))


def has_row_numbers(rows: list[Row], width: int, may_split_numbers: bool) -> bool:
    """Return whether each row starts with a number that the header has no name for, as in R."""
    rows = [row for row in rows if "".join(row).strip()]
    if {len(row) for row in rows} != {width + 1} or not any(row[-1].strip() for row in rows):
        return False
    columns = list(zip(*rows, strict=True))
    if any(re.fullmatch(r"-?\d+\.\d+", cell) for row in rows for cell in row):
        may_split_numbers = False  # no program writes both decimal marks
    # Two columns of digits may be one number with a decimal comma.
    digits = [all(cell.lstrip("-").isdecimal() for cell in column) for column in columns]
    if may_split_numbers and any(map(all, pairwise(digits[1:]))):
        return False
    if may_split_numbers and digits[1] and (len(rows) < 2 or columns[0][0] not in ("0", "1")):
        return False
    return digits[0] and len(set(columns[0])) == len(rows)


def count_unit_rows(rows: list[Row], any_words: bool = False) -> int:
    """Count the rows of units under the header. Loggers add others around it, such as `Avg`.

    With `any_words`, every row of words above the first values counts.
    """
    words = next((at for at, row in enumerate(rows) if any(map(is_value, row))), 0)
    below = rows[words:20]
    if (
        0 < words <= _MAX_UNIT_ROWS
        and all(any(is_header_of(row, other) for other in below) for row in rows[:words])
        and (any_words or any(_is_units(row, below) for row in rows[:words]))
    ):
        return words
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
    if found and any(_is_headerless(rows, found[1]) for rows in splits.values()):
        return None
    if best[1] == 1 and any(_usual_width(splits[each]) > 1 for each in splits if each != ","):
        return None
    return found


def _is_headerless(rows: dict[int, Row], line: int) -> bool:
    """Return whether a separator splits all rows alike, and `line` into a value and more."""
    widths = set(map(len, rows.values()))
    starts_with_value = line in rows and is_value(rows[line][0])
    return starts_with_value and len(widths) == 1 < min(widths) and _header_line(rows) is None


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
    # Of several header rows above a row of units, the one with distinct names is the header.
    lines = [line for line, _, _ in candidates]
    data = [row for line, row in ordered if line > lines[-1]][:20]
    if lines[-1] - first == len(lines) - 1 and _is_units(rows[lines[-1]], data):
        distinct = (at for at in lines[:-1] if len(set(rows[at])) == len(rows[at]))
        if (named := next(distinct, first)) != first:
            return named
    for line, heads, starts_values in islice(candidates, 1, None):
        if starts_values if first_heads else heads and line - 1 not in rows:
            return line
    return first
