"""Infer each column's field type from its cells."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from pytest_nlsense.data import dates
from pytest_nlsense.data.cast import BOOLS, cast_column, normalize_label
from pytest_nlsense.data.column import NULL_WORDS, Column, short_repr
from pytest_nlsense.data.errors import (
    CellError,
)
from pytest_nlsense.data.infer.timing import TIME_NAME, Guess
from pytest_nlsense.data.items import FilteredRows
from pytest_nlsense.data.numbers import (
    decimal_marks,
    find_known_unit,
    number_candidates,
    strip_unit,
)
from pytest_nlsense.data.times import guess_epoch, has_compact_dates
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field, FieldType

# Codes, not numbers: leading zeros, telephone numbers, and more digits than a float holds.
_CODE = r"0\d+|0\d+\.\d+\.\d+|\+\d[\d ]{7,}|\d{16,}"
_SERIAL_DAYS = (30_000, 60_000)  # 1982 to 2064
_MEDIA_SUFFIXES: dict[FieldType, tuple[str, ...]] = {
    "image": (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"),
    "audio": (".wav",),
}
_MAX_LABELS = 20
_TIME_OF_DAY = (
    r"(?i)([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(Z|UTC|[-+][\d:]+)?"
)
_TIME_OF_DAY_NAME = TIME_NAME + r"|clock|uhr|tijd|(^|_)(hour|heure|hora|ora|tid)($|_)"
# A duration is written like a time of day.
_DURATION_NAME = (
    r"duration|elapsed|(^|_)(total|moving|active|lap|sleep|screen|run|up|on)_?time|time_in"
)


def infer_fields(rows: FilteredRows, headers: dict[str, str]) -> list[Guess]:
    """Infer a field for each column. A date and its time of day become one field."""
    key = "the field's `column`"
    columns = {name: rows.column(header, key) for name, header in headers.items()}
    times = _pair_dates_with_times(columns)
    guesses = []
    for name, column in columns.items():
        if name in times:
            both = (headers[name], headers[times[name]])
            field, values = _infer_field(times[name], rows.joined(both, key))
            kind: FieldType = "time" if field.type == "time" else "text"
            guesses.append((replace(field, type=kind, column=both), values))
        elif name not in times.values():
            guesses.append(_infer_field(name, column))
    return guesses


def _pair_dates_with_times(columns: Mapping[str, Column]) -> dict[str, str]:
    """Map each column of dates to the nearest unpaired column of times of day."""
    names = list(columns)
    times = [name for name in names if _holds_times_of_day(name, columns[name])]
    pairs = {}
    for at, name in enumerate(names):
        if times and _holds_dates(columns[name]):
            # On a tie, take the column after the date.
            pairs[name] = min((abs(names.index(each) - at - 0.1), each) for each in times)[1]
            times.remove(pairs[name])
    return pairs


def _sample_cells(column: Column) -> list[str]:
    return _sample([word for word in column.texts() if word.casefold() not in NULL_WORDS])


def _holds_times_of_day(name: str, column: Column) -> bool:
    if not re.search(_TIME_OF_DAY_NAME, name) or re.search(_DURATION_NAME, name):
        return False
    words = _sample_cells(column)
    return bool(words) and all(re.fullmatch(_TIME_OF_DAY, word) for word in words)


def _holds_dates(column: Column) -> bool:
    matches = [dates.match_datetime(word) for word in _sample_cells(column)]
    return bool(matches) and all(
        match and not match["hour"] and dates.parse_date(match["date"]) for match in matches
    )


def _infer_field(name: str, column: Column) -> Guess:
    """Infer one column's type by trying the casts that will read it."""
    text = Field(name, "text", column=None if name == column.name else column.name)
    filled = [cell for cell in column.cells if cell is not None]
    if any(isinstance(cell, dict | list) for cell in filled):
        return _try_images(text, column, filled) or (replace(text, type="json"), [])
    distinct = dict.fromkeys(str(cell).strip() for cell in filled)
    words = [word for word in distinct if word.casefold() not in NULL_WORDS]
    if not words:
        return _keep_as_text(
            text, "it has no values to infer a type from. Set its `type` if it is not text."
        )
    if all(len(word) > 1 and word.isalpha() and word.casefold() in BOOLS for word in words):
        return replace(text, type="bool"), []
    if all(word[0] in "[{" for word in words) and (guess := _try_cast(text, "json", column)):
        return _try_images(text, column, guess[1]) or guess
    for kind, suffixes in _MEDIA_SUFFIXES.items():
        if all(word.lower().endswith(suffixes) for word in words):
            hint = f"these files were not all found. Once they are, `type: {kind}` delivers them."
            return _try_cast(text, kind, column) or _keep_as_text(text, hint)
    sample = _sample(words)
    if unit := _shared_unit(sample, words):
        bare = [strip_unit(word, unit) for word in words]
        return _cast_or_explain(replace(_number_field(text, bare), unit=unit), column)
    if sum(bool(number_candidates(word)) for word in sample) * 2 >= len(sample):
        return _infer_numeric(text, column, words)
    if sum(_is_date(word) for word in sample) * 2 >= len(sample):
        return _infer_time(text, column, words)
    if all(re.fullmatch(r"\d\d?:\d\d(:\d\d)?", word) for word in sample):
        format = "%H:%M:%S" if sample[0].count(":") == 2 else "%H:%M"
        return _keep_as_text(
            text, f'for a time of day, give it `type: time` and `format: "{format}"`.'
        )
    few = len(words) <= _MAX_LABELS and len(words) * 2 <= len(filled)
    if few and max(map(len, words)) <= 40 and len(set(map(normalize_label, words))) == len(words):
        return replace(text, type="label"), []
    return text, []


def _keep_as_text(text: Field, advice: str) -> Guess:
    return replace(text, description=f"Kept as text: {advice}"), []


def _try_cast(field: Field, kind: FieldType, column: Column) -> Guess | None:
    field = replace(field, type=kind)
    try:
        return field, cast_column(column, field)
    except TaskError:
        return None


def _try_images(text: Field, column: Column, values: list[Any]) -> Guess | None:
    names = [name for value in values if isinstance(value, list) for name in value]
    if names and all(str(name).lower().endswith(_MEDIA_SUFFIXES["image"]) for name in names):
        return _try_cast(text, "images", column)
    return None


def _cast_or_explain(field: Field, column: Column) -> Guess:
    try:
        return field, cast_column(column, field)
    except CellError as error:
        problem = error.problem.partition(" To keep it")[0]
        text = Field(field.name, "text", column=field.column)
        unit = f' and `unit: "{field.unit}"`' if field.unit else ""
        return _keep_as_text(
            text, f"with `type: {field.type}`{unit}, {short_repr(error.cell)} {problem}"
        )


def _sample(words: list[str]) -> list[str]:
    """Return at most 200 evenly spaced words."""
    return words[:: len(words) // 200 + 1]


def _is_date(word: str) -> bool:
    match = dates.match_datetime(re.sub(r" [A-Z]{3,5}$", "", word))
    return match is not None and bool(dates.parse_date(match["date"]))


def _shared_unit(sample: list[str], words: list[str]) -> str | None:
    """Return the unit that most cells have, if no cell has another."""
    if sum(find_known_unit(word) is not None for word in sample) * 2 < len(sample):
        return None
    units = set(map(find_known_unit, words)) - {None}
    return units.pop() if len(units) == 1 else None


def _number_field(text: Field, words: list[str]) -> Field:
    marks = decimal_marks(words)
    number = replace(text, type="number")
    if marks == {","}:
        return replace(number, decimal=",")
    if marks == {"."} and any("," in word for word in words):
        return replace(number, decimal=".")
    return number


def _infer_numeric(text: Field, column: Column, words: list[str]) -> Guess:
    has_time_name = re.search(TIME_NAME, text.name) is not None
    unit = guess_epoch(column)
    if has_time_name and (unit or has_compact_dates(column)):
        return _cast_or_explain(replace(text, type="time", format=unit), column)
    if column.is_text and any(map(re.compile(_CODE).fullmatch, words)):
        return text, []
    field, values = _cast_or_explain(_number_field(text, words), column)
    filled = [value for value in values if value is not None]
    if has_time_name and filled and _SERIAL_DAYS[0] < min(filled) <= max(filled) < _SERIAL_DAYS[1]:
        return _keep_as_text(
            text,
            "for a spreadsheet's serial dates, give it `type: time` and `format: excel`; "
            "for plain numbers, `type: number`.",
        )
    return field, values


def _infer_time(text: Field, column: Column, words: list[str]) -> Guess:
    field, values = _cast_or_explain(replace(text, type="time"), column)
    match = dates.match_datetime(words[0])
    if field.type != "time" or match is None or "any" in dates.parse_date(match["date"]):
        return field, values
    # Pin the format: this export shows the order of day and month, but the next one may not.
    pinned = replace(field, format=dates.strptime_format(match, dates.possible_orders(words)[0]))
    guess = _try_cast(pinned, "time", column)
    return guess if guess and guess[1] == values else (field, values)
