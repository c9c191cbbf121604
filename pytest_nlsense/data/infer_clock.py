"""Finding the dates whose time of day is in another column."""

import re
from collections.abc import Mapping

from pytest_nlsense.data import dates
from pytest_nlsense.data.column import NO_VALUE, Column
from pytest_nlsense.data.infer_type import TIME_NAME, some_of

_CLOCK = r"(?i)([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(Z|UTC|[-+][\d:]+)?"
_CLOCK_NAME = TIME_NAME + r"|clock|uhr|tijd|(^|_)(hour|heure|hora|ora|tid)($|_)"
# A length of time is written like a time of day.
_SPAN_NAME = r"duration|elapsed|(^|_)(total|moving|active|lap|sleep|screen|run|up|on)_?time|time_in"


def clocks_of_dates(columns: Mapping[str, Column]) -> dict[str, str]:
    """For each field of bare dates, the nearest field of times of day that is still free."""
    names = list(columns)
    clocks = [name for name in names if _holds_clocks(name, columns[name])]
    pairs = {}
    for at, name in enumerate(names):
        if clocks and _holds_days(columns[name]):
            # Of two that are as near, the one after the date.
            pairs[name] = min((abs(names.index(each) - at - 0.1), each) for each in clocks)[1]
            clocks.remove(pairs[name])
    return pairs


def _words(column: Column) -> list[str]:
    return some_of([word for word in column.texts() if word.casefold() not in NO_VALUE])


def _holds_clocks(name: str, column: Column) -> bool:
    if not re.search(_CLOCK_NAME, name) or re.search(_SPAN_NAME, name):
        return False
    words = _words(column)
    return bool(words) and all(re.fullmatch(_CLOCK, word) for word in words)


def _holds_days(column: Column) -> bool:
    matches = [dates.split_time(word) for word in _words(column)]
    return bool(matches) and all(
        match and not match["hour"] and dates.days(match["date"]) for match in matches
    )
