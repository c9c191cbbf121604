"""Write `cases.csv`, for pandas and spreadsheets."""

import csv
from collections.abc import Iterable
from typing import IO

from msgspec.structs import astuple

from pytest_nlsense.result import BULKY_KEYS, CaseResult, Usage
from pytest_nlsense.text import printable, shorten

_KEYS = [
    key
    for key in CaseResult.__struct_fields__
    if key not in (*BULKY_KEYS, "format", "usage", "answers")
]
_MAX_CELL_CHARS = 32_000  # Excel holds 32,767 characters
_FORMULA_PREFIXES = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def write_csv(cases: Iterable[CaseResult], file: IO[str]) -> None:
    writer = csv.writer(file)
    writer.writerow([*_KEYS, *Usage.__struct_fields__, "format"])
    for case in cases:
        cells = [_cell(getattr(case, key)) for key in _KEYS]
        writer.writerow([*cells, *astuple(case.usage), case.format])


def _cell(value: object) -> object:
    if isinstance(value, tuple):
        value = " ".join(value)
    if not isinstance(value, str):
        return value
    text = shorten(printable(value), _MAX_CELL_CHARS)
    # An apostrophe tells a spreadsheet that the cell is text.
    return f"'{text}" if text.lstrip().startswith(_FORMULA_PREFIXES) else text
