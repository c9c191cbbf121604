"""Parse dates and times of day in the formats that people commonly write."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache

from pytest_nlsense.data.errors import CastError
from pytest_nlsense.tasks.timezone_names import fixed_offset

ORDERS = ("dmy", "mdy", "ymd")

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+)?"
_DATE = (
    r"(?P<date>(?:\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/.,\s年]+(?:\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?"
    r"[-/.,\s月]+(?:\d{4}|\d{1,2})(?!\d)[.日]?|\d{8}(?=t|$|\s|_)|\d{4}-\d\d$)"
)
_CLOCK = (
    r"(?P<hour>\d{1,2})(?:(?P<colon>[:.]?)(?P<minute>\d\d)"
    r"(?:(?P=colon)(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|(?=\s*[ap]))"
    r"(?:\s*(?P<half>[ap])\.?m\.?)?"
)
# A name such as CEST is ambiguous, so it is accepted only beside an offset. A short one will not
# do: CET-1 means +01:00.
_ZONE = (
    r"(?P<zone>\s*(?:z|utc|gmt|[a-z]{3,5}(?=\s*[-+]\d\d:?\d\d))?"
    r"\s*(?P<offset>[-+]\d\d?(?::?\d\d)?)?)(?:\s*\(.*\)|\[.*\]| utc|(?(offset) [a-z]{3,5}))?"
)


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(rf"{_WEEKDAY}{_DATE}(?:(?:t|_|,?\s+(?:at\s+|-\s+)?){_CLOCK}{_ZONE})?")


def match_datetime(text: str) -> re.Match[str] | None:
    """Split a text into its date, time of day and zone, or return None."""
    text = " ".join(text.lower().split())
    if len(text) > 100:
        return None
    # The year comes after the clock in `Mon Jan 5 08:00:00 UTC 2026`.
    if text[:1].isalpha():
        text = re.sub(r"^([a-z ]+\d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$", r"\1 \3 \2", text)
    return _pattern().fullmatch(text)


@lru_cache(maxsize=4096)
def parse_date(date: str) -> dict[str, datetime]:
    """Parse a date in each order that fits it. The key is `any` if the order is evident."""
    parts = re.findall(r"\d+|[a-z]{3,}", date)
    if len(parts) == 1:
        parts = [date[:4], date[4:6], date[6:]]
    elif len(parts) == 2:
        parts.append("1")
    has_month_name = not all(map(str.isdigit, parts))
    found = {}
    for order in ORDERS:
        year, month, day = (parts[order.index(letter)] for letter in "ymd")
        # A year of two digits comes first only in dates like 26-01-05, never in 26-Jan-05.
        if len(year) == 2 and order == "ymd" and (has_month_name or len(month + day) < 4):
            continue
        if len(year) not in (2, 4) or len(day) > 2 or (len(month) == 4 and month.isdigit()):
            continue
        try:
            full_year = int(year) + (0 if len(year) == 4 else 2000 if int(year) < 69 else 1900)
            moment = datetime(full_year, _month(month), int(day))
        except ValueError:
            continue
        if has_month_name or len(parts[0]) == 4:
            return {"any": moment}
        found[order] = moment
    return found


def possible_orders(texts: Iterable[str]) -> tuple[str, ...]:
    """Return the orders of day, month and year that fit every date in `texts`."""
    orders, dotted, parsed = set(ORDERS), True, []
    for date in {match["date"] for text in texts if (match := match_datetime(text))}:
        if (found := parse_date(date)) and "any" not in found:
            orders &= set(found)
            dotted = dotted and "." in date
            parsed.append(found)
    # Dotted dates put the day first, unless that yields the same day of the month in several
    # years, as 26.01.05 and 26.01.06 would.
    if dotted and "dmy" in orders:
        as_dmy = [found["dmy"] for found in parsed]
        is_yearly = len({day.day for day in as_dmy}) == 1 < len({day.year for day in as_dmy})
        return ("dmy", "ymd") if is_yearly and "ymd" in orders else ("dmy",)
    return tuple(order for order in ORDERS if order in orders)


def to_datetime(match: re.Match[str], day: datetime) -> datetime:
    """Combine `day` with the matched time of day and zone."""
    if match["hour"] is None:
        return day
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    micros = int((match["fraction"] or "")[:6].ljust(6, "0"))
    if match["half"] and hour <= 12:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    end_of_day = (hour, minute, second, micros) == (24, 0, 0, 0)
    if (
        (hour > 23 and not end_of_day)
        or minute > 59
        or second > 60
        or (match["half"] == "a" and hour > 12)
    ):
        raise CastError("has an invalid time of day. Fix the cell, or list it under `missing`.")
    try:
        moment = day + timedelta(hours=hour, minutes=minute, seconds=second, microseconds=micros)
        if match["offset"]:
            return moment.replace(tzinfo=fixed_offset(match["offset"]))
    except (ValueError, OverflowError):
        raise CastError("is out of range. Fix the cell, or list it under `missing`.") from None
    return moment.replace(tzinfo=UTC) if match["zone"].strip() else moment


def strptime_format(match: re.Match[str], order: str) -> str:
    """Build the strptime format of a matched time whose date is numeric."""
    letters = iter(order)

    def directive(number: re.Match[str]) -> str:
        letter = next(letters)
        return "%Y" if len(number[0]) == 4 else f"%{letter}"

    text = match.string
    pattern = re.sub(r"\d+", directive, match["date"])
    at = match.end("date")
    codes = {"hour": "%I" if match["half"] else "%H", "minute": "%M", "second": "%S"}
    for group, code in (codes | {"fraction": "%f", "half": "%p", "offset": "%z"}).items():
        if match[group]:
            pattern += text[at : match.start(group)].upper() + code
            at = match.end(group) + (group == "half")
    weekday = re.sub(
        r"[a-z]+", lambda day: "%a" if len(day[0]) == 3 else "%A", text[: match.start("date")]
    )
    return weekday + pattern + re.sub("^Z$", "%z", text[at:].upper())


def _month(text: str) -> int:
    if text.isdigit():
        return int(text)
    return [name.startswith(text) for name in _MONTHS.split()].index(True) + 1
