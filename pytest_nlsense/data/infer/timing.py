"""Choose an inferred input's time field, and the kind of row that it keeps."""

import re
from collections import Counter
from datetime import datetime
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from pytest_nlsense.data.items import FilteredRows
from pytest_nlsense.data.times import EPOCH_UNITS
from pytest_nlsense.tasks.task import Field

Guess = tuple[Field, list[Any]]  # a field, and its values if they were cast

TIME_NAME = (
    r"time|date|epoch|(^|_)(t|ts|at|dt|day|when|start|end|created|updated|zeit|datum|utc)($|_)"
)
_CLOCK_NAME = r"time|timestamp|ts"
_KIND_NAME = r"sensor|kind|((record|event|data)_)?type"
_ELAPSED_WORDS = {"t", "time", "timestamp", "zeit", "elapsed", "relative", "since", "start", "in"}
_ELAPSED_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "seconds"), "epoch_s"),
    **dict.fromkeys(("ms", "millis", "milliseconds"), "epoch_ms"),
    **dict.fromkeys(("us", "μs", "micros", "microseconds"), "epoch_us"),
    **dict.fromkeys(("ns", "nanos", "nanoseconds"), "epoch_ns"),
}
_MAX_YEARS_APART = 10


def choose_timing(guesses: list[Guess]) -> tuple[tuple[Field, ...], str | None]:
    """Return the final fields, and the name of the one that times the items."""
    fields = {field.name: field for field, _ in guesses}
    if clock := _choose_clock(guesses):
        for field, times in guesses:
            if field.format in EPOCH_UNITS and _years_apart(times, clock[1]) > _MAX_YEARS_APART:
                fields[field.name] = Field(field.name, "number", column=field.column)
        return tuple(fields.values()), clock[0].name
    for field, values in guesses:
        if unit := _elapsed_unit(field, values):
            if unit != "epoch_s":
                fields[field.name] = replace(field, type="time", format=unit, decimal=None)
            return tuple(fields.values()), field.name
    return tuple(fields.values()), None


def choose_rows(
    guesses: list[Guess], rows: FilteredRows, is_partial: bool
) -> tuple[dict[str, Any], str] | None:
    """Return a `where` and its reason, if a column such as `type` shows rows that do not mix."""
    cells = {
        field.name: (field.columns[0], rows.column(field.columns[0], "").cells)
        for field, _ in guesses
        if field.type in ("text", "label") and re.fullmatch(f"{_KIND_NAME}|unit", field.name)
    }
    _, units = cells.pop("unit", ("", []))
    for column, kinds in cells.values():
        ranked = [kind for kind, _ in Counter(filter(None, kinds)).most_common()]
        if len(ranked) > 1 and len(set(units) - {None}) > 1:
            others = ", ".join(map(str, ranked[1:6])) + ", ..." * (len(ranked) > 6)
            return {column: ranked[0]}, f"the others have other units ({others})"
        if ranked and is_partial:
            return {column: ranked[0]}, "the file is large, and that is commonest near its start"
        clocks = [times for field, times in guesses if field.type == "time"]
        if clocks and not any(map(all, clocks)):
            times = max(clocks, key=lambda times: sum(map(bool, times)))
            untimed = {kind for kind, time in zip(kinds, times, strict=True) if not time}
            timed = {kind for kind, time in zip(kinds, times, strict=True) if time}
            if untimed.isdisjoint(timed) and None not in timed:
                kept = [kind for kind in ranked if kind in timed]
                return {column: kept if kept[1:] else kept[0]}, "the other rows have no time"
    return None


def _choose_clock(guesses: list[Guess]) -> Guess | None:
    """Choose a time field with no gaps, preferring distinct values and a time-like name."""

    def rank(guess: Guess) -> tuple[bool, ...]:
        field, times = guess
        # A number in any other column may be relative to another epoch, as Apple's do.
        is_sure = field.format not in EPOCH_UNITS or bool(re.fullmatch(_CLOCK_NAME, field.name))
        is_named = bool(re.search(TIME_NAME, field.name))
        # Apple Health's `creationDate` is when a reading was stored, not when it was taken.
        return len(set(times)) * 2 > len(times), is_named, is_sure, "creation" not in field.name

    whole = [guess for guess in guesses if guess[0].type == "time" and all(guess[1])]
    return max(whole, key=rank, default=None)


def _years_apart(times: list[Any], clock: list[str]) -> int:
    """Return the smallest difference in years between two times of one row."""
    pairs = ((time, now) for time, now in zip(times, clock, strict=True) if time)
    parse = datetime.fromisoformat
    return min((abs(parse(time).year - parse(now).year) for time, now in pairs), default=0)


def _elapsed_unit(field: Field, values: list[Any]) -> str | None:
    """Return the unit of a rising column with a name such as `Time (s)` or `elapsed_ms`."""
    words = set(field.name.split("_"))
    if field.unit:
        words.add(field.unit)
    rest = words - _ELAPSED_WORDS
    if field.type != "number" or len(rest) != 1 or None in values or len(set(values)) < 2:
        return None
    (word,) = rest
    unit = _ELAPSED_UNITS.get(word)
    is_named = len(words) > 1 or len(word) > 3  # a lone `s` or `us` may be anything
    can_cast = unit == "epoch_s" or not (field.unit or field.decimal)
    rises = all(earlier <= later for earlier, later in pairwise(values))
    return unit if is_named and can_cast and rises else None
