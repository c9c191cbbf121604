"""Reading a column of times."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta
from functools import cache, partial
from itertools import compress, pairwise, repeat
from operator import attrgetter, itemgetter, sub
from typing import Any

from msgspec import Struct

from pytest_nlsense.data import dates
from pytest_nlsense.data.column import NO_VALUE, OR_MISSING, Column
from pytest_nlsense.data.errors import Unreadable
from pytest_nlsense.data.numbers import Number, readings
from pytest_nlsense.data.timezones import localise, zone_named

EPOCH = datetime(1970, 1, 1)
# How many of each unit make a second.
EPOCH_UNITS = {"epoch_s": 1, "epoch_ms": 10**3, "epoch_us": 10**6, "epoch_ns": 10**9}
_UNIT_NAMES = {"epoch_ms": "milliseconds", "epoch_us": "microseconds", "epoch_ns": "nanoseconds"}
LATEST_SECONDS = 10**11  # the year 5138, or 1973 in milliseconds
_LIKELY_SECONDS = (3e8, 4.2e9)  # 1979 to 2103
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
# The marks between the parts of an ISO time. `fromisoformat` takes any character for the T, so
# unchecked it would read some epoch numbers as dates.
_MARKS = itemgetter(slice(4, 17, 3))
_ISO_MARKS = {"--T::", "-- ::", "--T:", "-- :", "--"}
_RANGE = r"(.{1,40}\s\d\d?:\d\d) ?[-\u2013] ?\d\d?:\d\d"
_COMPACT = r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(([01]\d|2[0-3])([0-5]\d){0,2})?"


class Times(Struct, frozen=True):
    moments: list[Any]  # datetimes, or None
    canonical: list[str] | None = None  # the cells, if they are already as agents receive them
    counted: bool = False  # from the epoch, so known to be UTC although they show no offset

    def texts(self) -> list[Any]:
        return self.canonical or [moment and moment.isoformat() for moment in self.moments]

    def offsets(self) -> set[bool]:
        """True if some have an offset; False if some are only taken to be UTC."""
        zones = set(map(attrgetter("tzinfo"), filter(None, self.moments)))
        return {zone is not None for zone in zones} - ({False} if self.counted else set())

    def seconds(self) -> list[float]:
        try:
            return list(map(timedelta.total_seconds, map(sub, self.moments, repeat(EPOCH))))
        except TypeError:
            epochs = (EPOCH.replace(tzinfo=UTC), EPOCH)
            return [(each - epochs[each.tzinfo is None]).total_seconds() for each in self.moments]


def cast_times(column: Column, format: str | None, timezone: str | None) -> Times:
    zone = zone_named(timezone) if timezone else None
    times = None if format else _cast_iso(column)
    if times is None:
        format = format or guess_epoch(column)
        counted = format in EPOCH_UNITS
        quick = _cast_whole_counts(column, format) if counted else _cast_by_day(column, format)
        times = Times(quick or column.convert(_reader(column, format)), counted=counted)
        _check_format(column, format, times)
    if format is None:
        _refuse_ranges(column, times)
    if zone is None:
        return times
    moments = times.moments
    if times.counted:
        moments = [moment and moment.replace(tzinfo=UTC) for moment in moments]
    return Times(localise(moments, zone, column))


def guess_epoch(column: Column) -> str | None:
    """The unit in which a column of numbers falls in our era, going by its first value."""
    cells = (cell for cell in column.cells if not _is_blank(cell))
    number = _number(next(cells, None))
    if number is None or is_compact(column):
        return None
    return _likely_unit(number)


def is_compact(column: Column) -> bool:
    """Whether the column holds dates with no separators, such as 20260105."""
    return all(
        _is_blank(cell) or re.fullmatch(_COMPACT, str(cell).strip()) for cell in column.cells
    )


def too_late(number: Number) -> str:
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
    if not column.textual:
        return None
    filled = cells if all(cells) else list(filter(None, cells))
    if not (marks := set(map(_MARKS, filled))) <= _ISO_MARKS:
        return None
    try:
        if filled is not cells:
            return Times([datetime.fromisoformat(cell) if cell else None for cell in cells])
        moments = list(map(datetime.fromisoformat, cells))
    except ValueError:
        return None
    return Times(moments, cells if marks == {"--T::"} and set(map(len, cells)) == {19} else None)


def _cast_whole_counts(column: Column, format: str | None) -> list[datetime] | None:
    """The quick way for epoch times that are all whole numbers."""
    cells, per_second = column.cells, EPOCH_UNITS[str(format)]
    digits = column.textual and all(cells) and "".join(cells).isdecimal()
    if per_second > 10**6 or not (digits or set(map(type, cells)) == {int}):
        return None
    try:
        counts = list(map(int, cells))
    except ValueError:
        return None
    if not 0 <= min(counts) <= max(counts) < LATEST_SECONDS * per_second:
        return None
    return list(map(EPOCH.__add__, map((timedelta(seconds=1) / per_second).__mul__, counts)))


def _cast_by_day(column: Column, format: str | None) -> list[datetime] | None:
    """The quick way for a date in figures and a 24-hour clock: each day and clock is read once."""
    day_format, _, clock_format = (format or "").rpartition(" ")
    shapes = {"": r"\d\d:\d\d(:\d\d)?", "%H:%M": r"\d\d:\d\d", "%H:%M:%S": r"\d\d:\d\d:\d\d"}
    if clock_format not in shapes or (
        format and not re.fullmatch(r"(%[dmyY][-/.]?){3}", day_format)
    ):
        return None
    if not column.textual or not all(column.cells):
        return None
    halves = list(map(str.partition, column.cells, repeat(" ")))
    days, clocks = list(map(itemgetter(0), halves)), list(map(itemgetter(2), halves))
    if not all(map(re.compile(shapes[clock_format]).fullmatch, set(clocks))):
        return None
    distinct = set(days)
    if not all(re.fullmatch(r"\d+[-/.]\d+[-/.]\d+", day) for day in distinct):
        return None
    orders = cache(partial(dates.possible_orders, distinct))
    read = partial(_from_format, day_format) if format else partial(_from_spelling, orders)
    try:
        midnights = {day: read(day) for day in distinct}
        on_days = map(midnights.__getitem__, days)
        return list(map(datetime.combine, on_days, map(time.fromisoformat, clocks)))
    except (Unreadable, ValueError):
        return None


def _is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and cell.strip().casefold() in NO_VALUE)


def _number(cell: Any) -> Number | None:
    if isinstance(cell, str):
        if cell.isascii() and cell.isdigit() and len(cell) < 30:
            return int(cell)
        found = set(readings(cell).values())
        # 12.345 on a clock has decimals, not thousands.
        return min(found, key=abs) if found else None
    return cell if type(cell) in (int, float) else None


def _reader(column: Column, format: str | None) -> Callable[[Any], datetime | None]:
    read: Callable[[Any], datetime]
    if format is None:
        read = partial(_from_spelling, cache(lambda: dates.possible_orders(column.texts())))
    elif format in EPOCH_UNITS or format == "excel":
        read = partial(_from_count, format)
    else:
        read = partial(_from_format, format)
    return lambda cell: None if _is_blank(cell) else read(cell)


def _from_count(format: str, cell: Any) -> datetime:
    number = _number(cell)
    if number is None:
        raise Unreadable(f"is not a number, as `format: {format}` needs. {OR_MISSING}")
    if isinstance(cell, str) and re.search(r"^\s*\d[.,]\d{1,5}E\+\d\d", cell):
        raise Unreadable("has lost its last digits to a spreadsheet. Use the original export.")
    try:
        if format == "excel":
            # Serial numbers are saved with few decimals, so only whole seconds can be trusted.
            return _EXCEL_DAY_ZERO + timedelta(seconds=round(number * 86400))
        per_second = EPOCH_UNITS[format]
        if abs(number) < LATEST_SECONDS * per_second:
            seconds, rest = divmod(number, per_second)
            return EPOCH + timedelta(0, seconds, rest * 10**6 / per_second)
    except OverflowError:
        pass
    raise Unreadable(too_late(number))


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
        return _parse(text, pattern)
    except (ValueError, re.error) as error:
        reason = "" if "does not match" in str(error) else f" ({error})"
        raise Unreadable(f'does not fit `format: "{format}"`{reason}. {OR_MISSING}') from None


def _parse(text: str, pattern: str) -> datetime:
    """As strptime, but a pattern that ends in `...` need only fit the text's start."""
    if not pattern.endswith("..."):
        return datetime.strptime(text, pattern)
    try:
        return datetime.strptime(text, pattern[:-3])
    except ValueError as error:
        rest = str(error).partition("unconverted data remains: ")[2]
        return datetime.strptime(text.removesuffix(rest), pattern[:-3])


def _from_spelling(orders: Callable[[], tuple[str, ...]], cell: Any) -> datetime:
    text = str(cell).strip()
    if text.isdigit() and len(text) > 8 and re.fullmatch(_COMPACT, text):
        text = f"{text[:8]}T{text[8:].ljust(4, '0')}"
    match = dates.split_time(text)
    days = dates.days(match["date"]) if match else {}
    if match is None or not days:
        raise Unreadable(_not_a_time(cell, text))
    if "any" in days:
        return dates.moment_of(match, days["any"])
    fitting = {order: days[order] for order in orders() or days if order in days}
    if orders() and len(set(fitting.values())) == 1:
        return dates.moment_of(match, next(iter(fitting.values())))
    choices = ", or ".join(
        f'`format: "{dates.format_of(match, order)}"` for {day.day} {day:%B %Y}'
        for order, day in fitting.items()
    )
    problem = (
        "is ambiguous" if orders() else "is among dates that differ in the order of day and month"
    )
    raise Unreadable(f"{problem}. Give the field {choices}.")


def _not_a_time(cell: Any, text: str) -> str:
    if _number(cell) is not None:
        return (
            "is a bare number. Give the field `format: epoch_s` or `format: epoch_ms` for a count "
            "from 1970 or from the start, or `format: excel` for a spreadsheet's serial date."
        )
    if format := _format_of_start(text):
        return f'is a range. A format such as `format: "{format}..."` reads its start.'
    zoned = re.fullmatch(r"(.*\d.*) ([A-Z]{3,5})", text)
    if zoned and (match := dates.split_time(zoned[1])) and match["hour"]:
        return (
            f"names its zone as {zoned[2]}, which several places may use. Give the field a "
            f"`format` that ends in {zoned[2]}, and a `timezone`."
        )
    return (
        "is not a time. If it is one, give the field its `format`, as in "
        f'`format: "%d/%m/%Y %H:%M"`. {OR_MISSING}'
    )


def _refuse_ranges(column: Column, times: Times) -> None:
    """`08:00-08:15` in a meter's export also reads as a time with an offset."""
    cells = compress(column.cells, times.moments)
    if not all(re.fullmatch(_RANGE, str(cell).strip()) for cell in cells):
        return
    spans = {
        (timedelta(hours=each.hour, minutes=each.minute), -each.utcoffset())
        for each in filter(None, times.moments)
    }
    go_forward = all(0 < (end - start).seconds <= 12 * 3600 for start, end in spans)
    if go_forward and (len(spans) == 1 or len({end for _, end in spans}) > 1):
        column.convert(_as_range)


def _as_range(cell: Any) -> None:
    if format := _format_of_start(str(cell)):
        raise Unreadable(
            "may be a range of times, or a time with an offset. Give the field a format such as "
            f'`format: "{format}..."` for the range\'s start, or `format: "{format}%z"`.'
        )


def _format_of_start(text: str) -> str | None:
    """The format of a range's start, if `text` is a range of times of day."""
    ranged = re.fullmatch(_RANGE, text.strip())
    match = dates.split_time(ranged[1]) if ranged else None
    order = next(iter(dates.days(match["date"])), None) if match else None
    return dates.format_of(match, order.replace("any", "ymd")) if match and order else None


def _check_format(column: Column, format: str | None, times: Times) -> None:
    """Warn of a format that fits every cell and is still likely to be wrong."""
    if not format or _has_year(format):
        return
    if not (filled := list(compress(range(len(times.moments)), times.moments))):
        return
    if format in _UNIT_NAMES:
        unit = _likely_unit(_number(column.cells[filled[0]]) or 0)
        if unit is not None and unit != format:
            column.warn(filled[0], f"falls in 1970 as {format}. Is `format: {unit}` meant?")
    elif "%" in format:
        for earlier, later in pairwise(filled):
            if times.moments[earlier] - times.moments[later] > timedelta(hours=12):
                column.warn(later, "goes back in time, as its `format` has no year or no day.")
                break
