"""x"""

import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pytest_nlsense.data import dates
from pytest_nlsense.data.cast import BOOLS, cast_column, likeness
from pytest_nlsense.data.column import NO_VALUE, Column, brief
from pytest_nlsense.data.errors import CellFault, RecordsNeeded, reported
from pytest_nlsense.data.file_lookup import DataFile, find_files
from pytest_nlsense.data.items import Rows
from pytest_nlsense.data.loading import Sources, plan_reads
from pytest_nlsense.data.numbers import decimal_marks, known_unit_of, readings, without_unit
from pytest_nlsense.data.source import SourceRequest
from pytest_nlsense.data.table import Table
from pytest_nlsense.data.times import guess_epoch, is_compact
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field, FieldType, Input

_PLAIN_TEXT = (".txt", ".dat", ".log")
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
_CLOCK = r"(?i)([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(Z|UTC|[-+][\d:]+)?"
_CLOCK_NAME = TIME_NAME + r"|clock|uhr|tijd|(^|_)(hour|heure|hora|ora|tid)($|_)"
# A length of time is written like a time of day.
_SPAN_NAME = r"duration|elapsed|(^|_)(total|moving|active|lap|sleep|screen|run|up|on)_?time|time_in"

Guess = tuple[Field, list[Any]]  # a field, and its values if they were cast


def infer_input(path: Path, sources: Sources) -> Input:
    """An input that reads `path`, a file or a glob. A `.txt` file gets `use: csv`, not `path`.

    A column that could be read in two ways stays `text`, and its description says how to settle it.
    """
    with reported():
        return _infer(Path(os.path.abspath(path)), sources)


def snake_case(text: str) -> str:
    """`Heart Rate (bpm)` and `heartRateBpm` give `heart_rate_bpm`."""
    text = unicodedata.normalize("NFKC", text).replace("%", " percent ")
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", "_", text)
    return "_".join(re.findall(r"[^\W_]+", text.lower()))


def _infer(path: Path, sources: Sources) -> Input:
    files = find_files(path)
    spec = Input(_stream_name(path, files), path=str(path))
    claimed = tuple(suffix for source in sources.values() for suffix in source.suffixes)
    name = files[0].name.lower()
    if name.endswith(_PLAIN_TEXT) and not name.endswith(claimed) and "csv" in sources:
        spec = replace(spec, path=None, use="csv", options={"path": str(path)})
    request = SourceRequest(spec.options, path.parent, path.parent)
    try:
        tables = plan_reads(spec, request, sources, "").read_tables([])
    except RecordsNeeded as needed:
        spec = replace(spec, records=needed.path)
        tables = plan_reads(spec, request, sources, "").read_tables([])
    if not any(table.size for table in tables):
        raise TaskError(f"{path} has no rows to guess its fields from. Give a file with some data.")
    if not (columns := _columns(tables)):
        return spec

    rows = Rows(spec, tables, [])
    guesses = _guesses(rows, dict(zip(_field_names(columns, tables[0]), columns, strict=True)))
    fields = tuple(field for field, _ in guesses)
    return replace(spec, fields=fields, time_field=_time_field(guesses))


def _guesses(rows: Rows, headers: dict[str, str]) -> list[Guess]:
    """One for each column. A date and its time of day make one, under the latter's name."""
    key = "the field's `column`"
    columns = {name: rows.column(header, key) for name, header in headers.items()}
    clocks = clocks_of_dates(columns)
    guesses = []
    for name, column in columns.items():
        if name in clocks:
            both = (headers[name], headers[clocks[name]])
            field, values = infer_field(clocks[name], rows.joined(both, key))
            kind: FieldType = "time" if field.type == "time" else "text"
            guesses.append((replace(field, type=kind, column=both), values))
        elif name not in clocks.values():
            guesses.append(infer_field(name, column))
    return guesses


def _stream_name(path: Path, files: list[DataFile]) -> str:
    stem = (
        files[0].name if len(files) == 1 else re.split(r"[*?\[]", path.name)[0] or path.parent.name
    )
    words = snake_case(stem.partition(".")[0])
    return re.sub(r"^[\d_]+|(_\d+)+$", "", words) or "readings"


def _columns(tables: list[Table]) -> list[str]:
    names = list(dict.fromkeys(name for table in tables for name in table.names()))
    headed = [table for table in tables if table.delimiter]
    if headed:
        shared = [
            name for name in headed[0].names() if all(t.column(name) is not None for t in headed)
        ]
        if not shared:
            raise TaskError(f"The files beside {tables[0].name} have no column in common.")
        return shared
    # A key that is null in some rows and a mapping in others is covered by its inner keys.
    parents = {name[: dot.start()] for name in names for dot in re.finditer(r"\.", name)}
    return [name for name in names if name not in parents]


def _field_names(columns: list[str], table: Table) -> list[str]:
    """The last step of a path is enough where no other column ends the same."""
    short = [snake_case(name if table.delimiter else name.rpartition(".")[2]) for name in columns]
    names: list[str] = []
    for column, name in zip(columns, short, strict=True):
        if short.count(name) > 1 or name.isdigit():
            name = snake_case(column)
        stem = name = name if name[:1].isalpha() else f"column_{name}".rstrip("_")
        number = 1
        while name in names:
            number += 1
            name = f"{stem}_{number}"
        names.append(name)
    return names


def _time_field(guesses: list[Guess]) -> str | None:
    """Of the times that every row has, the first that is named like one and is not a mere date."""
    ranked = [
        (len(set(times)) * 2 > len(times), bool(re.search(TIME_NAME, field.name)), -at, field.name)
        for at, (field, times) in enumerate(guesses)
        if field.type == "time" and all(times)
    ]
    return max(ranked)[-1] if ranked else None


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
