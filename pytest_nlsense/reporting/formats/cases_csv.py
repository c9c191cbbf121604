"""Write `cases.csv`, for pandas and spreadsheets."""

import csv
from collections.abc import Iterable
from typing import IO

from msgspec.structs import astuple

from pytest_nlsense.result import BULKY_KEYS, CaseResult, Usage
from pytest_nlsense.text import printable, shorten

_TIME_KEYS = ("timed", "latency", "content_score")
_KEYS = [
    key
    for key in CaseResult.__struct_fields__
    if key
    not in (
        *BULKY_KEYS,
        "format",
        "usage",
        "answers",
        "recordings",
        "recordings_interval",
        *_TIME_KEYS,
    )
]
_TIME_COLUMNS = ("timed", "latency_median", "latency_max", "content_score")
_MAX_CELL_CHARS = 32_000  # Excel holds 32,767 characters
_FORMULA_PREFIXES = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def write_csv(cases: Iterable[CaseResult], file: IO[str]) -> None:
    writer = csv.writer(file)
    writer.writerow([*_KEYS, *Usage.__struct_fields__, "format", *_TIME_COLUMNS])
    for case in cases:
        cells = [safe_cell(getattr(case, key)) for key in _KEYS]
        times = (
            case.timed,
            *(astuple(case.latency) if case.latency else (None, None)),
            case.content_score,
        )
        writer.writerow([*cells, *astuple(case.usage), case.format, *times])


def safe_cell(value: object) -> object:
    """Return a value that a spreadsheet shows as it is, and does not run as a formula."""
    if isinstance(value, tuple):
        value = " ".join(value)
    if not isinstance(value, str):
        return value
    text = shorten(printable(value), _MAX_CELL_CHARS)
    # An apostrophe tells a spreadsheet that the cell is text.
    return f"'{text}" if text.lstrip().startswith(_FORMULA_PREFIXES) else text
