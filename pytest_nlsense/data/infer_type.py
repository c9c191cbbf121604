"""Guessing one column's type, by trying the casts that reading it will use."""

import re
from typing import Any

from msgspec.structs import replace

from pytest_nlsense.data import dates
from pytest_nlsense.data.cast import BOOLS, cast_column, likeness
from pytest_nlsense.data.column import NO_VALUE, Column, brief
from pytest_nlsense.data.errors import CellFault
from pytest_nlsense.data.numbers import decimal_marks, readings
from pytest_nlsense.data.times import guess_epoch, is_compact
from pytest_nlsense.data.units import known_unit_of, without_unit
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field, FieldType

TIME_NAME = (
    r"time|date|epoch|(^|_)(t|ts|at|dt|day|when|start|end|created|updated|zeit|datum|utc)($|_)"
)
# Leading zeros, telephone numbers, and more digits than a float holds.
_CODE = r"0\d+|0\d+\.\d+\.\d+|\+\d[\d ]{7,}|\d{16,}"
_SERIAL_DAYS = (30_000, 60_000)  # 1982 to 2064
_SUFFIXES: dict[FieldType, tuple[str, ...]] = {
    "image": (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"),
    "audio": (".wav",),
}
_MOST_LABELS = 20

Guess = tuple[Field, list[Any]]


def infer_field(name: str, column: Column) -> Guess:
    """The field, and the values that it gives."""
    text = Field(name, "text", column=None if name == column.name else column.name)
    try:
        filled = [cell for cell in column.cells if cell is not None]
    except CellFault as fault:
        return _undecided(text, f"{brief(fault.cell)} {fault.problem}")
    if any(isinstance(cell, dict | list) for cell in filled):
        return replace(text, type="json"), []
    distinct = dict.fromkeys(str(cell).strip() for cell in filled)
    words = [word for word in distinct if word.casefold() not in NO_VALUE]
    if not words:
        return _undecided(text, "it has no values to go by. Set its `type` if it is not text.")
    if all(len(word) > 1 and word.isalpha() and word.casefold() in BOOLS for word in words):
        return replace(text, type="bool"), []
    if all(word[0] in "[{" for word in words) and (guess := _tried(text, "json", column)):
        return guess
    for kind, suffixes in _SUFFIXES.items():
        if all(word.lower().endswith(suffixes) for word in words):
            hint = f"these files were not all found. Once they are, `type: {kind}` delivers them."
            return _tried(text, kind, column) or _undecided(text, hint)
    some = some_of(words)
    if unit := _shared_unit(some, words):
        bare = [without_unit(word, unit) for word in words]
        return _cast_or_explain(replace(_number_field(text, bare), unit=unit), column)
    if sum(bool(readings(word)) for word in some) * 2 >= len(some):
        return _numeric(text, column, words)
    if sum(_is_date(word) for word in some) * 2 >= len(some):
        return _dated(text, column, words)
    if all(re.fullmatch(r"\d\d?:\d\d(:\d\d)?", word) for word in some):
        format = "%H:%M:%S" if some[0].count(":") == 2 else "%H:%M"
        return _undecided(
            text, f'for a time of day, give it `type: time` and `format: "{format}"`.'
        )
    few = len(words) <= _MOST_LABELS and len(words) * 2 <= len(filled)
    if few and max(map(len, words)) <= 40 and len(set(map(likeness, words))) == len(words):
        return replace(text, type="label"), []
    return text, []


def _undecided(text: Field, advice: str) -> Guess:
    return replace(text, description=f"Kept as text: {advice}"), []


def _tried(field: Field, kind: FieldType, column: Column) -> Guess | None:
    field = replace(field, type=kind)
    try:
        return field, cast_column(column, field)
    except TaskError:
        return None


def _cast_or_explain(field: Field, column: Column) -> Guess:
    try:
        return field, cast_column(column, field)
    except CellFault as fault:
        problem = fault.problem.partition(" To keep it")[0]
        text = Field(field.name, "text", column=field.column)
        unit = f' and `unit: "{field.unit}"`' if field.unit else ""
        return _undecided(text, f"with `type: {field.type}`{unit}, {brief(fault.cell)} {problem}")


def some_of(words: list[str]) -> list[str]:
    """At most 200, spread over them all."""
    return words[:: len(words) // 200 + 1]


def _is_date(word: str) -> bool:
    match = dates.split_time(re.sub(r" [A-Z]{3,5}$", "", word))
    return match is not None and bool(dates.days(match["date"]))


def _shared_unit(some: list[str], words: list[str]) -> str | None:
    """The one unit that most cells carry, if no cell carries another."""
    if sum(known_unit_of(word) is not None for word in some) * 2 < len(some):
        return None
    units = set(map(known_unit_of, words)) - {None}
    return units.pop() if len(units) == 1 else None


def _number_field(text: Field, words: list[str]) -> Field:
    marks = decimal_marks(words)
    number = replace(text, type="number")
    if marks == {","}:
        return replace(number, decimal=",")
    if marks == {"."} and any("," in word for word in words):
        return replace(number, decimal=".")
    return number


def _numeric(text: Field, column: Column, words: list[str]) -> Guess:
    timely = re.search(TIME_NAME, text.name) is not None
    unit = guess_epoch(column)
    if timely and (unit or is_compact(column)):
        return _cast_or_explain(replace(text, type="time", format=unit), column)
    if column.textual and any(map(re.compile(_CODE).fullmatch, words)):
        return text, []
    field, values = _cast_or_explain(_number_field(text, words), column)
    filled = [value for value in values if value is not None]
    if timely and filled and _SERIAL_DAYS[0] < min(filled) <= max(filled) < _SERIAL_DAYS[1]:
        return _undecided(
            text,
            "for a spreadsheet's serial dates, give it `type: time` and `format: excel`; "
            "for plain numbers, `type: number`.",
        )
    return field, values


def _dated(text: Field, column: Column, words: list[str]) -> Guess:
    field, values = _cast_or_explain(replace(text, type="time"), column)
    match = dates.split_time(words[0])
    if field.type != "time" or match is None or "any" in dates.days(match["date"]):
        return field, values
    # This export shows which of day and month comes first; the next one may not.
    pinned = replace(field, format=dates.format_of(match, dates.possible_orders(words)[0]))
    guess = _tried(pinned, "time", column)
    return guess if guess and guess[1] == values else (field, values)
