"""Cast a column to times: ISO 8601, epoch numbers, serial dates and written dates."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache, partial
from itertools import compress, pairwise, repeat
from operator import attrgetter, itemgetter, sub
from typing import Any

from msgspec import Struct

from pytest_nlsense.data import dates
from pytest_nlsense.data.column import MISSING_HINT, NULL_WORDS, Column
from pytest_nlsense.data.errors import CastError
from pytest_nlsense.data.numbers import Number, number_candidates
from pytest_nlsense.data.timezones import localize
from pytest_nlsense.tasks.timezone_names import parse_timezone

EPOCH = datetime(1970, 1, 1)
# How many of each unit make a second.
EPOCH_UNITS = {"epoch_s": 1, "epoch_ms": 10**3, "epoch_us": 10**6, "epoch_ns": 10**9}
_UNIT_NAMES = {"epoch_ms": "milliseconds", "epoch_us": "microseconds", "epoch_ns": "nanoseconds"}
MAX_EPOCH_SECONDS = 10**11  # the year 5138, or 1973 in milliseconds
_LIKELY_SECONDS = (3e8, 4.2e9)  # 1979 to 2103
_BATCH = 50_000
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
# The separators between the parts of an ISO time. `fromisoformat` takes any character for the T, so
# unchecked it would read some epoch numbers as dates.
_separators = itemgetter(slice(4, 17, 3))
_ISO_SEPARATORS = {"--T::", "-- ::", "--T:", "-- :", "--"}
_RANGE = r"(.{1,40}\s\d\d?:\d\d) ?[-\u2013] ?\d\d?:\d\d"
_COMPACT = r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(([01]\d|2[0-3])([0-5]\d){0,2})?"


class Times(Struct, frozen=True):
    datetimes: list[Any]  # datetimes, or None
    canonical: list[str] | None = None  # the cells, if they are already as agents receive them
    is_epoch: bool = False  # if so, they are known to be UTC even with no offset

    def texts(self) -> list[Any]:
        """Return the times as agents receive them. This empties `datetimes`, to save memory."""
        texts: list[Any] = []
        while self.datetimes and not self.canonical:
            texts += [moment and moment.isoformat() for moment in self.datetimes[:_BATCH]]
            del self.datetimes[:_BATCH]
        self.datetimes.clear()
        return self.canonical or texts

    def offsets(self) -> set[bool]:
        """Return a set with True if any time has an offset, and False if any is assumed UTC."""
        zones = set(map(attrgetter("tzinfo"), filter(None, self.datetimes)))
        return {zone is not None for zone in zones} - ({False} if self.is_epoch else set())

    def seconds(self) -> list[float]:
        try:
            return list(map(timedelta.total_seconds, map(sub, self.datetimes, repeat(EPOCH))))
        except TypeError:
            epochs = (EPOCH.replace(tzinfo=UTC), EPOCH)
            return [(each - epochs[each.tzinfo is None]).total_seconds() for each in self.datetimes]


def cast_times(column: Column, format: str | None, timezone: str | None) -> Times:
    """Cast a column to times. Without `format`, it is detected from the whole column."""
    zone = parse_timezone(timezone) if timezone else None
    times = None if format else _cast_iso(column)
    if times is None:
        format = format or guess_epoch(column)
        is_epoch = format in EPOCH_UNITS
        fast = _cast_integer_epochs(column, format) if is_epoch else _cast_by_day(column, format)
        times = Times(fast or column.convert(_cell_parser(column, format)), is_epoch=is_epoch)
        _warn_about_format(column, format, times)
    if format is None:
        _reject_ranges(column, times)
    if zone is None:
        return times
    datetimes = times.datetimes
    if times.is_epoch:
        datetimes = [moment and moment.replace(tzinfo=UTC) for moment in datetimes]
    return Times(localize(datetimes, zone, column))


def guess_epoch(column: Column) -> str | None:
    """Return the epoch unit that puts the column's first value between 1979 and 2103."""
    cells = (cell for cell in column.cells if not _is_blank(cell))
    number = _to_number(next(cells, None))
    if number is None or has_compact_dates(column):
        return None
    return _likely_unit(number)


def has_compact_dates(column: Column) -> bool:
    """Return whether the column holds dates with no separators, such as 20260105."""
    return all(
        _is_blank(cell) or re.fullmatch(_COMPACT, str(cell).strip()) for cell in column.cells
    )


def out_of_range_message(number: Number) -> str:
    unit = _likely_unit(number)
    if unit not in _UNIT_NAMES:
        return "is out of range for a time. Check the field's `format`, or list it under `missing`."
    return (
        f"is far in the future, and looks like epoch {_UNIT_NAMES[unit]}. "
        f"Declare the field as `{{type: time, format: {unit}}}`."
    )


def _likely_unit(number: Number) -> str | None:
    low, high = _LIKELY_SECONDS
    return next((unit for unit, n in EPOCH_UNITS.items() if low * n <= number < high * n), None)


def _cast_iso(column: Column) -> Times | None:
    cells = column.cells
    if not column.is_text:
        return None
    filled = cells if all(cells) else list(filter(None, cells))
    if not (separators := set(map(_separators, filled))) <= _ISO_SEPARATORS:
        return None
    try:
        if filled is not cells:
            return Times([datetime.fromisoformat(cell) if cell else None for cell in cells])
        parsed = map(datetime.fromisoformat, cells)
        has_offsets = len(cells) > _BATCH and datetime.fromisoformat(cells[0]).tzinfo
        datetimes = _share_zones(parsed) if has_offsets else list(parsed)
    except ValueError:
        return None
    return Times(
        datetimes, cells if separators == {"--T::"} and set(map(len, cells)) == {19} else None
    )


def _share_zones(datetimes: Iterable[datetime]) -> list[datetime]:
    """Give equal offsets one object. A parsed time has its own, which is larger than the time."""
    zones: dict[tzinfo | None, tzinfo | None] = {}
    return [
        datetime.combine(each, each.time(), zones.setdefault(each.tzinfo, each.tzinfo))
        for each in datetimes
    ]


def _cast_integer_epochs(column: Column, format: str | None) -> list[datetime] | None:
    """Cast quickly if every cell is an integer epoch time, or else return None."""
    cells, per_second = column.cells, EPOCH_UNITS[str(format)]
    digits = column.is_text and all(cells) and "".join(cells).isdecimal()
    if per_second > 10**6 or not (digits or set(map(type, cells)) == {int}):
        return None
    try:
        counts = list(map(int, cells))
    except ValueError:
        return None
    if not 0 <= min(counts) <= max(counts) < MAX_EPOCH_SECONDS * per_second:
        return None
    return list(map(EPOCH.__add__, map((timedelta(seconds=1) / per_second).__mul__, counts)))


def _cast_by_day(column: Column, format: str | None) -> list[datetime] | None:
    """Cast numeric dates with 24-hour times quickly, parsing each date only once."""
    day_format, _, clock_format = (format or "").rpartition(" ")
    shapes = {"": r"\d\d:\d\d(:\d\d)?", "%H:%M": r"\d\d:\d\d", "%H:%M:%S": r"\d\d:\d\d:\d\d"}
    if clock_format not in shapes or (
        format and not re.fullmatch(r"(%[dmyY][-/.]?){3}", day_format)
    ):
        return None
    if not column.is_text or not all(column.cells):
        return None
    halves = list(map(str.partition, column.cells, repeat(" ")))
    days, clocks = list(map(itemgetter(0), halves)), list(map(itemgetter(2), halves))
    if not all(map(re.compile(shapes[clock_format]).fullmatch, set(clocks))):
        return None
    distinct = set(days)
    if not all(re.fullmatch(r"\d+[-/.]\d+[-/.]\d+", day) for day in distinct):
        return None
    orders = cache(partial(dates.possible_orders, distinct))
    read = partial(_from_format, day_format) if format else partial(_from_text, orders)
    try:
        midnights = {day: read(day) for day in distinct}
        on_days = map(midnights.__getitem__, days)
        return list(map(datetime.combine, on_days, map(time.fromisoformat, clocks)))
    except (CastError, ValueError):
        return None


def _is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and cell.strip().casefold() in NULL_WORDS)


def _to_number(cell: Any) -> Number | None:
    if isinstance(cell, str):
        if cell.isascii() and cell.isdigit() and len(cell) < 30:
            return int(cell)
        found = set(number_candidates(cell).values())
        # In a time, 12.345 has decimals, not thousands.
        return min(found, key=abs) if found else None
    return cell if type(cell) in (int, float) else None


def _cell_parser(column: Column, format: str | None) -> Callable[[Any], datetime | None]:
    read: Callable[[Any], datetime]
    if format is None:
        read = partial(_from_text, cache(lambda: dates.possible_orders(column.texts())))
    elif format in EPOCH_UNITS or format == "excel":
        read = partial(_from_number, format)
    else:
        read = partial(_from_format, format)
    return lambda cell: None if _is_blank(cell) else read(cell)


def _from_number(format: str, cell: Any) -> datetime:
    number = _to_number(cell)
    if number is None:
        raise CastError(f"is not a number, as `format: {format}` needs. {MISSING_HINT}")
    if isinstance(cell, str) and re.search(r"^\s*\d[.,]\d{1,5}E\+\d\d", cell):
        raise CastError("has lost its last digits to a spreadsheet. Use the original export.")
    try:
        if format == "excel":
            # Serial numbers are saved with few decimals, so only whole seconds can be trusted.
            return _EXCEL_DAY_ZERO + timedelta(seconds=round(number * 86400))
        per_second = EPOCH_UNITS[format]
        if abs(number) < MAX_EPOCH_SECONDS * per_second:
            seconds, rest = divmod(number, per_second)
            return EPOCH + timedelta(0, seconds, rest * 10**6 / per_second)
    except OverflowError:
        pass
    raise CastError(out_of_range_message(number))


def _has_year(format: str) -> bool:
    return re.search("%[YyGcx]", format) is not None


def _from_format(format: str, cell: Any) -> datetime:
    # `%Z` accepts the names of this machine's zone and then ignores them; UTC alone is safe.
    text, pattern = " ".join(str(cell).split()), format.strip().replace("%Z", "%z")
    if "%Z" in format:
        text = re.sub(r"\b(UTC|GMT)\b", "Z", text)
    if not _has_year(format):
        text, pattern = f"2026 {text}", f"%Y {pattern}"
    if "%I" not in format and "%p" in format:
        pattern = pattern.replace("%H", "%I")  # or else strptime would ignore PM
    try:
        return _strptime_prefix(text, pattern)
    except (ValueError, re.error) as error:
        if problem := _format_problem(format, error):
            raise CastError(f'cannot be read: `format: "{format}"` {problem}') from None
        reason = "" if "does not match" in str(error) else f" ({error})"
        raise CastError(f'does not fit `format: "{format}"`{reason}. {MISSING_HINT}') from None


def _format_problem(format: str, error: Exception) -> str | None:
    """Say what is wrong with a format that can fit no cell at all."""
    codes = [code for code in re.findall("%.", format) if code != "%%"]
    if "%Z" in codes and "%z" in codes:
        return "has both %Z and %z. A time that ends like CEST+0200 needs no `format`."
    if twice := next((code for code in codes if codes.count(code) > 1), None):
        return f"has {twice} twice. Use each code once: %m is the month, and %M the minute."
    if isinstance(error, re.error):
        return "has two codes for the same part of a time. Remove one."
    if re.search("bad directive|stray %", str(error)):
        return "has a % code that strptime does not know. Use codes such as %Y %m %d %H %M %S."
    return None


def _strptime_prefix(text: str, pattern: str) -> datetime:
    """Call strptime. A pattern that ends in `...` only has to match the start of the text."""
    if not pattern.endswith("..."):
        return datetime.strptime(text, pattern)
    try:
        return datetime.strptime(text, pattern[:-3])
    except ValueError as error:
        rest = str(error).partition("unconverted data remains: ")[2]
        return datetime.strptime(text.removesuffix(rest), pattern[:-3])


def _from_text(orders: Callable[[], tuple[str, ...]], cell: Any) -> datetime:
    text = str(cell).strip()
    if text.isdigit() and len(text) > 8 and re.fullmatch(_COMPACT, text):
        text = f"{text[:8]}T{text[8:].ljust(4, '0')}"
    match = dates.match_datetime(text)
    days = dates.parse_date(match["date"]) if match else {}
    if match is None or not days:
        raise CastError(_not_a_time_message(cell, text))
    if "any" in days:
        return dates.to_datetime(match, days["any"])
    fitting = {order: days[order] for order in orders() or days if order in days}
    if orders() and len(set(fitting.values())) == 1:
        return dates.to_datetime(match, next(iter(fitting.values())))
    choices = ", or ".join(
        f'`format: "{dates.strptime_format(match, order)}"` for {day.day} {day:%B %Y}'
        for order, day in fitting.items()
    )
    problem = (
        "is ambiguous" if orders() else "is among dates that differ in the order of day and month"
    )
    raise CastError(f"{problem}. Give the field {choices}.")


def _not_a_time_message(cell: Any, text: str) -> str:
    if _to_number(cell) is not None:
        return (
            "is a bare number. Give the field `format: epoch_s` or `format: epoch_ms` for a count "
            "from 1970 or from the start, or `format: excel` for a spreadsheet's serial date."
        )
    if format := _range_start_format(text):
        return f'is a range. A format such as `format: "{format}..."` reads its start.'
    zoned = re.fullmatch(r"(.*\d.*) ([A-Z]{3,5})", text)
    if zoned and (match := dates.match_datetime(zoned[1])) and match["hour"]:
        return (
            f"names its zone as {zoned[2]}, which several places may use. Give the field a "
            f"`format` that ends in {zoned[2]}, and a `timezone`."
        )
    return (
        "is not a time. If it is one, give the field its `format`, as in "
        f'`format: "%d/%m/%Y %H:%M"`. {MISSING_HINT}'
    )


def _reject_ranges(column: Column, times: Times) -> None:
    """Reject ranges such as a meter's `08:00-08:15`, which also parse as UTC offsets."""
    cells = compress(column.cells, times.datetimes)
    if not all(re.fullmatch(_RANGE, str(cell).strip()) for cell in cells):
        return
    spans = {
        (timedelta(hours=each.hour, minutes=each.minute), -each.utcoffset())
        for each in filter(None, times.datetimes)
    }
    go_forward = all(0 < (end - start).seconds <= 12 * 3600 for start, end in spans)
    if go_forward and (len(spans) == 1 or len({end for _, end in spans}) > 1):
        column.convert(_raise_if_range)


def _raise_if_range(cell: Any) -> None:
    if format := _range_start_format(str(cell)):
        raise CastError(
            "may be a range of times, or a time with an offset. Give the field a format such as "
            f'`format: "{format}..."` for the range\'s start, or `format: "{format}%z"`.'
        )


def _range_start_format(text: str) -> str | None:
    """Return the format of the range's start, if `text` is a range of times of day."""
    ranged = re.fullmatch(_RANGE, text.strip())
    match = dates.match_datetime(ranged[1]) if ranged else None
    order = next(iter(dates.parse_date(match["date"])), None) if match else None
    return dates.strptime_format(match, order.replace("any", "ymd")) if match and order else None


def _warn_about_format(column: Column, format: str | None, times: Times) -> None:
    """Warn about a format that fits every cell but is probably wrong."""
    if not format or _has_year(format):
        return
    if not (filled := list(compress(range(len(times.datetimes)), times.datetimes))):
        return
    if format in _UNIT_NAMES:
        unit = _likely_unit(_to_number(column.cells[filled[0]]) or 0)
        if unit is not None and unit != format:
            column.warn(filled[0], f"falls in 1970 as {format}. Is `format: {unit}` meant?")
    elif "%" in format:
        for earlier, later in pairwise(filled):
            if times.datetimes[earlier] - times.datetimes[later] > timedelta(hours=12):
                column.warn(later, "goes back in time, as its `format` has no year or no day.")
                break
