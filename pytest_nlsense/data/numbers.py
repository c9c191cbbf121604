"""Reading numbers, whichever marks their decimals and thousands have."""

import math
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

import msgspec

from pytest_nlsense.data.column import NO_VALUE, OR_MISSING, Column, Part
from pytest_nlsense.data.errors import Unreadable

Number = int | float

# Full-width forms, the typographic minus, and every space or apostrophe that groups digits.
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u2212\u2013\xa0\u202f\u2009\u2019'", "--     "
)

_NUMBER = r"[-+\u2212]?[.,]?\d(?:[\d.,'\s]*\d)?(?:[eE][-+]?\d+)?"
_UNIT = r"[^\d\s.,:/()+\u2212-]"
_LONGEST_CELL = 80
# Inference trusts only these: `Room 1`, `2nd` and `5 Jan` are no quantities.
_AFTER = (
    r"[mµμkMG]?(?:Wh?|VAh?|V|Ah?|Hz|Pa|J|B|Ω|bar|var)|[mµμkc]?m[²³23]?|[mµμk]?g|[mµμ]?s|m?[lL]"
    r"|°\s?[CF]?|[℃℉%‰$€£¥₹]|hPa|psi|mmHg|dB[Am]?|[br]pm|pp[mb]|lx|lux|k?cal|min|h|mph|mi|ft|lbs?"
    r"|steps|EUR|USD|GBP|CHF"
)
_BEFORE = r"[$€£¥₹]|EUR|USD|GBP|CHF"


def cast_numbers(column: Column, decimal: str | None, unit: str | None = None) -> list[Any]:
    def shown_by(parts: list[Part]) -> set[str]:
        return decimal_marks(without_unit(text, unit) for text in column.texts(parts))

    @cache
    def shown_by_siblings(delimiter: str) -> set[str]:
        alike = [part for part in column.parts if part.table.delimiter == delimiter]
        return shown_by(alike)

    def settle(part: Part) -> Callable[[], set[str]]:
        return cache(lambda: shown_by([part]) or shown_by_siblings(part.table.delimiter))

    numbers: list[Any] = []
    # File by file: one export of a glob may have been through a spreadsheet.
    for part in column.parts:
        cells, doubtful = column.only(part), part.table.comma_locale and decimal is None
        quick = _cast_clean(cells, points=decimal != "," and not doubtful)
        numbers += quick or cells.convert(partial(_cast, decimal, unit, doubtful, settle(part)))
    if blanks := column.missing.numbers:
        return [None if number in blanks else number for number in numbers]
    return numbers


def readings(text: str) -> dict[str, Number]:
    """The number that `text` is under each decimal mark that it makes sense with."""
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
    """The marks for which some text makes sense with that mark alone."""
    marks: set[str] = set()
    for text in texts:
        if ("." in text or "," in text) and len(found := readings(text)) == 1:
            marks.update(found)
    return marks


@cache
def _pattern(mark: str) -> re.Pattern[str]:
    group = "[ ,]" if mark == "." else "[ .]"
    # Groups of two are India's: 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?P<group>{group})(?:(?:\d{{3}}(?P=group))*|(?:\d\d,)+)\d{{3}}"
    return re.compile(
        rf"(?P<sign>[-+]?)(?=[{mark}]?\d)(?P<whole>\d*|{grouped})"
        rf"(?P<rest>(?:[{mark}]\d*)?(?(group)|(?:[eE][-+]?\d+)?))",
        re.ASCII,
    )


def _cast_clean(column: Column, points: bool) -> list[Any] | None:
    """All cells at once, if each is spelt as JSON spells a number."""
    cells = column.cells
    if not column.textual:
        return cells if set(map(type, cells)) <= {int, float, type(None)} else None
    text = ",".join(cells if all(cells) else [cell or "null" for cell in cells])
    if "." in text and not points:
        return None
    try:
        spelt = f"[{text.replace('NaN', 'null').replace('NA', 'null')}]"
        numbers = msgspec.json.decode(spelt, type=list[int | float | None])
    except msgspec.DecodeError:
        return None
    return numbers if len(numbers) == len(cells) else None


def _cast(
    decimal: str | None, unit: str | None, doubtful: bool, shown: Callable[[], set[str]], cell: Any
) -> Number | None:
    if type(cell) in (int, float):
        number: Number = cell
        return number
    if not isinstance(cell, str):
        raise Unreadable("is not a number. Change the field's `type` or its `column`.")
    text = without_unit(cell, unit)
    if text.strip().casefold() in NO_VALUE or cell.strip().casefold() in NO_VALUE:
        return None
    found = readings(text)
    if not found:
        raise Unreadable(_not_a_number(cell, unit))
    if decimal is not None:
        if decimal not in found:
            raise Unreadable(f'does not fit `decimal: "{decimal}"`. Change that key or the cell.')
        return found[decimal]
    if len(found) == 1 or found["."] == found[","]:
        return next(iter(found.values()))
    marks = shown()
    if len(marks) == 1:
        return found[next(iter(marks))]
    if not marks and not doubtful and "." in text:
        return found["."]
    raise Unreadable(
        f'could be {found["."]} or {found[","]}. Give the field `decimal: "."` for the first, '
        'or `decimal: ","` for the second.'
    )


def _not_a_number(cell: str, unit: str | None) -> str:
    problem, carried = "is not a number.", unit_of(cell)
    if carried and readings(without_unit(cell, carried)):
        if unit is None:
            shown = carried if carried.isalpha() else f'"{carried}"'
            problem += f" If that is its unit, give the field `unit: {shown}`."
        else:
            problem = f"is in {carried}, but the field's `unit` is {unit}. Convert the cell."
    return f"{problem} {OR_MISSING} To keep it as it is, use `type: text`."


def unit_of(text: str) -> str | None:
    """What stands after or before the number, if the text has that shape."""
    text = text.strip()
    if len(text) > _LONGEST_CELL:
        return None
    found = re.fullmatch(rf"{_NUMBER}\s*({_UNIT}\S{{0,11}})", text) or re.fullmatch(
        rf"[-+\u2212]?({_UNIT}{{1,3}})\s*{_NUMBER}", text
    )
    return found[1] if found else None


def known_unit_of(text: str) -> str | None:
    if (unit := unit_of(text)) is None:
        return None
    known = rf"(?:{_AFTER})(?:/(?:{_AFTER}|dL))?" if text.endswith(unit) else _BEFORE
    return unit if re.fullmatch(known, unit) else None


def without_unit(text: str, unit: str | None) -> str:
    """`text` less one `unit` at its end, or at its start or after its sign."""
    if unit is None:
        return text
    text = text.strip()
    if text.endswith(unit):
        return text.removesuffix(unit).rstrip()
    sign = text[:1] if text.startswith(("-", "+", "\u2212")) else ""
    if text.startswith(sign + unit):
        return sign + text.removeprefix(sign + unit).lstrip()
    return text
