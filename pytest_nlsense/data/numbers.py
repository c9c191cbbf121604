"""Cast cells to numbers, with any decimal mark, thousands separator or unit."""

import math
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

import msgspec

from pytest_nlsense.data.column import MISSING_HINT, NULL_WORDS, Column, ColumnPart
from pytest_nlsense.data.errors import CastError

Number = int | float

# Full-width forms, the typographic minus, and every space or apostrophe that groups digits.
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u2212\u2013\xa0\u202f\u2009\u2019'", "--     "
)

_NUMBER = r"[-+\u2212]?[.,]?\d(?:[\d.,'\s]*\d)?(?:[eE][-+]?\d+)?"
_UNIT = r"[^\d\s.,:/()+\u2212-]"
_MAX_UNIT_CELL_LENGTH = 80
# Inference trusts only these: `Room 1`, `2nd` and `5 Jan` are not quantities.
_UNIT_SUFFIXES = (
    r"[mµμkMG]?(?:Wh?|VAh?|V|Ah?|Hz|Pa|J|B|Ω|bar|var)|[mµμkc]?m[²³23]?|[mµμk]?g|[mµμ]?s|m?[lL]"
    r"|°\s?[CF]?|[℃℉%‰$€£¥₹]|hPa|psi|mmHg|dB[Am]?|[br]pm|pp[mb]|lx|lux|k?cal|min|h|mph|mi|ft|lbs?"
    r"|steps|EUR|USD|GBP|CHF"
)
_UNIT_PREFIXES = r"[$€£¥₹]|EUR|USD|GBP|CHF"


def cast_numbers(column: Column, decimal: str | None, unit: str | None = None) -> list[Any]:
    """Cast a column to numbers. Without `decimal`, its other cells resolve `1,234`."""

    def marks_in(parts: list[ColumnPart]) -> set[str]:
        return decimal_marks(strip_unit(text, unit) for text in column.texts(parts))

    @cache
    def marks_in_similar_files(delimiter: str) -> set[str]:
        similar = [part for part in column.parts if part.table.delimiter == delimiter]
        return marks_in(similar)

    def lazy_marks(part: ColumnPart) -> Callable[[], set[str]]:
        return cache(lambda: marks_in([part]) or marks_in_similar_files(part.table.delimiter))

    numbers: list[Any] = []
    # Detect the mark for each file: a spreadsheet may have saved one file of a glob again.
    for part in column.parts:
        cells, is_ambiguous = (
            column.for_part(part),
            part.table.uses_decimal_commas and decimal is None,
        )
        fast = _cast_json_numbers(cells, allow_points=decimal != "," and not is_ambiguous)
        numbers += fast or cells.convert(
            partial(_cast, decimal, unit, is_ambiguous, lazy_marks(part))
        )
    if blanks := column.missing.numbers:
        return [None if number in blanks else number for number in numbers]
    return numbers


def number_candidates(text: str) -> dict[str, Number]:
    """Parse `text` with each decimal mark that fits it, and return the results by mark."""
    text = text.strip()
    if not text.isascii() or "'" in text:
        text = text.translate(_TO_ASCII)
    if text[:1] == "(" and text[-1] == ")":  # as accountants write a loss
        text = "-" + text[1:-1]
    elif text[-1:] == "-":
        text = "-" + text[:-1]
    found: dict[str, Number] = {}
    for mark in ".," if len(text) < 400 else "":
        if match := _pattern(mark).fullmatch(text):
            whole = match["sign"] + (
                re.sub(r"\D", "", match["whole"]) if match["group"] else match["whole"]
            )
            number = float(whole + match["rest"].replace(",", ".")) if match["rest"] else int(whole)
            if isinstance(number, int) or math.isfinite(number):
                found[mark] = number
    return found


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """Return the decimal marks for which some text is valid with that mark only."""
    marks: set[str] = set()
    for text in texts:
        if ("." in text or "," in text) and len(found := number_candidates(text)) == 1:
            marks.update(found)
    return marks


@cache
def _pattern(mark: str) -> re.Pattern[str]:
    group = "[ ,]" if mark == "." else "[ .]"
    # Indian grouping uses pairs: 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?P<group>{group})(?:(?:\d{{3}}(?P=group))*|(?:\d\d,)+)\d{{3}}"
    return re.compile(
        rf"(?P<sign>[-+]?)(?=[{mark}]?\d)(?P<whole>\d*|{grouped})"
        rf"(?P<rest>(?:[{mark}]\d*)?(?(group)|(?:[eE][-+]?\d+)?))",
        re.ASCII,
    )


def _cast_json_numbers(column: Column, allow_points: bool) -> list[Any] | None:
    """Cast all cells in one call if they are all JSON numbers, or else return None."""
    cells = column.cells
    if not column.is_text:
        return cells if set(map(type, cells)) <= {int, float, type(None)} else None
    text = ",".join(cells if all(cells) else [cell or "null" for cell in cells])
    if "." in text and not allow_points:
        return None
    try:
        array = f"[{text.replace('NaN', 'null').replace('NA', 'null')}]"
        numbers = msgspec.json.decode(array, type=list[int | float | None])
    except msgspec.DecodeError:
        return None
    return numbers if len(numbers) == len(cells) else None


def _cast(
    decimal: str | None,
    unit: str | None,
    is_ambiguous: bool,
    get_marks: Callable[[], set[str]],
    cell: Any,
) -> Number | None:
    if type(cell) in (int, float):
        number: Number = cell
        return number
    if not isinstance(cell, str):
        raise CastError("is not a number. Change the field's `type` or its `column`.")
    text = strip_unit(cell, unit)
    if text.strip().casefold() in NULL_WORDS or cell.strip().casefold() in NULL_WORDS:
        return None
    found = number_candidates(text)
    if not found:
        raise CastError(_not_a_number_message(cell, unit))
    if decimal is not None:
        if decimal not in found:
            raise CastError(f'does not fit `decimal: "{decimal}"`. Change that key or the cell.')
        return found[decimal]
    if len(found) == 1 or found["."] == found[","]:
        return next(iter(found.values()))
    marks = get_marks()
    if len(marks) == 1:
        return found[next(iter(marks))]
    if not marks and not is_ambiguous and "." in text:
        return found["."]
    raise CastError(
        f'could be {found["."]} or {found[","]}. Give the field `decimal: "."` for the first, '
        'or `decimal: ","` for the second.'
    )


def _not_a_number_message(cell: str, unit: str | None) -> str:
    problem, cell_unit = "is not a number.", find_unit(cell)
    if cell_unit and number_candidates(strip_unit(cell, cell_unit)):
        if unit is None:
            shown = cell_unit if cell_unit.isalpha() else f'"{cell_unit}"'
            problem += f" If that is its unit, give the field `unit: {shown}`."
        else:
            problem = f"is in {cell_unit}, but the field's `unit` is {unit}. Convert the cell."
    return f"{problem} {MISSING_HINT} To keep it as it is, use `type: text`."


def find_unit(text: str) -> str | None:
    """Return the text before or after the number in a cell such as `42.0 W` or `$5`."""
    text = text.strip()
    if len(text) > _MAX_UNIT_CELL_LENGTH:
        return None
    found = re.fullmatch(rf"{_NUMBER}\s*({_UNIT}\S{{0,11}})", text) or re.fullmatch(
        rf"[-+\u2212]?({_UNIT}{{1,3}})\s*{_NUMBER}", text
    )
    return found[1] if found else None


def find_known_unit(text: str) -> str | None:
    """Return the cell's unit only if it is a common one."""
    if (unit := find_unit(text)) is None:
        return None
    known = (
        rf"(?:{_UNIT_SUFFIXES})(?:/(?:{_UNIT_SUFFIXES}|dL))?"
        if text.endswith(unit)
        else _UNIT_PREFIXES
    )
    return unit if re.fullmatch(known, unit) else None


def strip_unit(text: str, unit: str | None) -> str:
    """Remove one `unit` from the end of `text`, from its start, or from after its sign."""
    if unit is None:
        return text
    text = text.strip()
    if text.endswith(unit):
        return text.removesuffix(unit).rstrip()
    sign = text[:1] if text.startswith(("-", "+", "\u2212")) else ""
    if text.startswith(sign + unit):
        return sign + text.removeprefix(sign + unit).lstrip()
    return text
