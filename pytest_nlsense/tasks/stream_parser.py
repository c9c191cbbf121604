"""Parse and validate the `inputs` and `outputs` of a task file."""

import math
import os
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any, get_args

import msgspec

from pytest_nlsense.errors import did_you_mean
from pytest_nlsense.tasks.deadline_parser import parse_deadline
from pytest_nlsense.tasks.faults_parser import parse_faults
from pytest_nlsense.tasks.section import Section, number_fix
from pytest_nlsense.tasks.task import Field, FieldType, Input, Output
from pytest_nlsense.text import count

INPUT_KEYS = (
    "description", "source", "items", "records", "missing", "fields", "where", "time", "sample",
    "faults",
)  # fmt: skip
OUTPUT_KEYS = ("description", "fields", "items", "source", "ordered", "deadline", "early", "due")
INPUT_FIELD_KEYS = (
    "type",
    "description",
    "column",
    "hidden",
    "format",
    "timezone",
    "decimal",
    "unit",
)
OUTPUT_FIELD_KEYS = ("type", "description", "key", "tolerance", "exact", "hidden")
_TIME_KEYS = ("field", "every", "arrivals")
TYPES = get_args(FieldType)
# Type names from other languages, and the type to suggest for each.
_TYPE_SUGGESTIONS = {
    **dict.fromkeys(("int", "integer", "float", "double", "decimal"), "number"),
    **dict.fromkeys(("str", "string"), "text"),
    **dict.fromkeys(("date", "datetime", "timestamp"), "time"),
    **dict.fromkeys(("list", "dict", "object", "array"), "json"),
    **dict.fromkeys(("enum", "category"), "label"),
}
_TYPES_FOR_KEY = {
    "format": ("time",),
    "timezone": ("time",),
    "decimal": ("number",),
    "unit": ("number",),
    "tolerance": ("number", "time"),
    "exact": ("label", "text"),
}

PathResolver = Callable[[str], str]


def parse_input(name: str, stream: Section, resolve: PathResolver) -> Input:
    stream.check_keys(INPUT_KEYS)
    if ("source" in stream) == ("items" in stream):
        stream.fail(None, "an input needs either `source: FILE` or `items: [...]`, and not both.")
    path, use, options = None, None, {}
    if isinstance(stream.data.get("source"), Mapping):
        source = stream.section("source")
        source.require("use", "NAME")
        use = source.text("use")
        options = {key: _json_value(source, key) for key in source.data if key != "use"}
    elif "source" in stream:
        path = resolve(stream.path("source") or "")
    fields = _fields(stream, INPUT_FIELD_KEYS)
    time_field, every = _time(stream, fields)
    if "where" in stream:
        stream.section("where", "a mapping, {column: value}")
    parsed = Input(
        name=name,
        description=(stream.text("description") or "").strip(),
        path=path,
        use=use,
        options=options,
        items=_items(stream, fields),
        records=stream.text("records"),
        missing=stream.text_list("missing"),
        fields=fields,
        where=_json_value(stream, "where") or {},
        time_field=time_field,
        every=every,
        sampled=stream.boolean("sample", True),
        arrivals=_arrivals(stream),
        faults=parse_faults(stream),
    )
    if parsed.faults and parsed.is_table:
        stream.fail(
            "faults", "a table arrives whole. Give this input a `time`, or remove `faults`."
        )
    return parsed


def parse_output(name: str, stream: Section, resolve: PathResolver) -> Output:
    stream.check_keys(OUTPUT_KEYS)
    if "source" in stream and "items" in stream:
        stream.fail("source", "an output takes `source` or `items`, not both.")
    path = stream.path("source")
    if path is not None and os.path.splitext(path)[1].lower() not in (".jsonl", ".ndjson"):
        stream.fail_expected("source", "a JSON Lines file, such as ./expected.jsonl")
    fields = _fields(stream, OUTPUT_FIELD_KEYS)
    output = Output(
        name=name,
        description=(stream.text("description") or "").strip(),
        fields=fields,
        ordered=stream.boolean("ordered", True),
        items=_items(stream, fields),
        path=None if path is None else resolve(path),
    )
    return parse_deadline(output, stream)


def _json_value(section: Section, key: str) -> Any:
    try:
        return msgspec.json.decode(msgspec.json.encode(section.data.get(key)))
    except (TypeError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        section.fail(key, f"must be plain data: {error}")


def _items(stream: Section, fields: tuple[Field, ...] | None) -> list[Any] | None:
    if "items" in stream and not isinstance(stream.data["items"], list | tuple):
        stream.fail_expected("items", "a list")
    items: list[Any] | None = _json_value(stream, "items")
    # In a text field, 2.10 and +4912345 keep their original spelling.
    columns = {name for f in fields or () if f.type in ("text", "label") for name in f.columns}
    if items and columns:
        for item, parsed in zip(items, stream.data["items"], strict=True):
            if raw := getattr(parsed, "raw_numbers", None):
                item.update({name: raw[name] for name in columns & raw.keys()})
    return items


def _time(stream: Section, fields: tuple[Field, ...] | None) -> tuple[str | None, float | None]:
    if "time" not in stream:
        return None, None
    time = stream.section("time", "{field: NAME} or {every: SECONDS}")
    time.check_keys(_TIME_KEYS)
    if sum(key in time for key in _TIME_KEYS) != 1:
        time.fail(None, "takes either `field: NAME` or `every: SECONDS`, or else `arrivals`.")
    name = time.text("field")
    if name is not None and fields is not None:
        types = {field.name: field.type for field in fields}
        if name not in types:
            time.fail("field", f"there is no field {name!r}. {did_you_mean(name, types, 'fields')}")
        if types[name] not in ("time", "number"):
            time.fail("field", f"{name!r} is a {types[name]} field. Declare it as `{name}: time`.")
    return name, time.number("every")


def _arrivals(stream: Section) -> tuple[float, ...] | None:
    if "time" not in stream or "arrivals" not in (time := stream.section("time")):
        return None
    if "items" not in stream or "where" in stream or "records" in stream:
        time.fail("arrivals", "needs `items`, with no `where` or `records`. Use `field: NAME`.")
    try:
        moments = list(map(datetime.fromisoformat, time.data["arrivals"]))
    except (TypeError, ValueError):
        time.fail_expected("arrivals", "a list of ISO 8601 times, such as [2026-01-05T08:00:00]")
    seconds = [each.replace(tzinfo=each.tzinfo or UTC).timestamp() for each in moments]
    if len(seconds) != (size := len(stream.data["items"])):
        found = f"has {count(len(seconds), 'time')} for {count(size, 'item')}"
        time.fail("arrivals", f"{found}. Give each item one time.")
    if seconds != sorted(seconds):
        time.fail("arrivals", "goes back in time. List the items in the order of their arrival.")
    return tuple(seconds)


def _fields(stream: Section, keys: tuple[str, ...]) -> tuple[Field, ...] | None:
    if "fields" not in stream:
        return None
    fields = stream.section("fields", "a mapping, {name: type}")
    if not fields.data:
        stream.fail("fields", "is empty. Declare a field, or leave the key out.")
    return tuple(_field(name, fields, keys) for name in fields.data)


def _field(name: str, fields: Section, keys: tuple[str, ...]) -> Field:
    value = fields.data[name]
    field = fields.nested(name, value if isinstance(value, Mapping) else {"type": value})
    for key in field.data:
        if key not in keys and key in INPUT_FIELD_KEYS + OUTPUT_FIELD_KEYS:
            side = "an input's" if key in INPUT_FIELD_KEYS else "an output's"
            field.fail(key, f"applies only to {side} field. Remove it.")
    field.check_keys(keys)
    field.require("type", " | ".join(TYPES))
    if suggestion := _TYPE_SUGGESTIONS.get(str(field.data["type"]).lower()):
        field.fail("type", f"{field.data['type']!r} is not valid. Did you mean {suggestion!r}?")
    kind = field.choice("type", TYPES)
    for key, kinds in _TYPES_FOR_KEY.items():
        if key in field and kind not in kinds:
            field.fail(key, f"applies only to a {' or '.join(kinds)} field, and this is {kind}.")
    tolerance, relative = _tolerance(field, kind)
    return Field(
        name=name,
        type=kind,
        description=(field.text("description") or "").strip(),
        key=field.boolean("key", False),
        tolerance=tolerance,
        relative=relative,
        exact=field.boolean("exact", False),
        column=_column(field, kind),
        hidden=field.boolean("hidden", False),
        format=field.text("format"),
        timezone=field.text("timezone"),
        decimal=field.choice("decimal", (".", ",")),
        unit=_unit(field),
    )


def _column(field: Section, kind: str) -> str | tuple[str, ...] | None:
    value = field.data.get("column")
    if not isinstance(value, list | tuple):
        return field.text("column")
    if kind not in ("time", "text"):
        field.fail("column", f"only a time or text field joins columns, and this is {kind}.")
    if not value or not all(type(name) in (str, int) and name != "" for name in value):
        field.fail_expected("column", "a name, or a list of names such as [Date, Time]")
    return tuple(map(str, value))


def _unit(field: Section) -> str | None:
    unit = field.text("unit")
    if unit is not None and not unit.strip(" 0123456789.,+-"):
        field.fail_expected("unit", 'the prefix or suffix of each number, such as W or "%"')
    return unit and unit.strip()


def _tolerance(field: Section, kind: str) -> tuple[float | None, bool]:
    value = field.data.get("tolerance")
    if not isinstance(value, str) or "%" not in value or kind == "time":
        return field.number("tolerance", allow_zero=True), False
    try:
        fraction = float(value.strip().removesuffix("%")) / 100
    except ValueError:
        fraction = -1
    if not math.isfinite(fraction) or fraction < 0:
        field.fail_expected(
            "tolerance", 'a number such as 0.1, or a percentage such as "2%"', number_fix(value)
        )
    return fraction, True
