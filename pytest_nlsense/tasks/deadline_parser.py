"""Parse and validate an output's `deadline`, `early` and `due`, and its hidden fields."""

from msgspec.structs import replace

from pytest_nlsense.errors import did_you_mean
from pytest_nlsense.tasks.section import Section
from pytest_nlsense.tasks.task import STORED_DUE, Field, Output


def parse_deadline(output: Output, stream: Section) -> Output:
    """Return `output` with its deadline, and with its hidden fields moved out of `fields`."""
    fields = output.fields or ()
    hidden = [field for field in fields if field.hidden]
    for field in hidden:
        if field.type != "time" or field.key or field.tolerance is not None:
            stream.section("fields").section(field.name).fail(
                "hidden",
                "an output's hidden field is not compared, and only holds a time for `due` or "
                "`deadline`. Write `{type: time, hidden: true}`, or remove `hidden`.",
            )
    for key in ("early", "due"):
        if key in stream and "deadline" not in stream:
            stream.fail(key, "has no effect without a deadline. Add `deadline: SECONDS`.")
    deadline: float | str | None
    value = stream.data.get("deadline")
    names = [field.name for field in fields]
    if isinstance(value, str) and (value in names or value.lstrip("+-.")[:1].isalpha()):
        deadline = _time_field(stream, "deadline", fields)
    else:
        deadline = stream.number("deadline", allow_zero=True)
    due = _time_field(stream, "due", fields) if "due" in stream else None
    is_stored = any(isinstance(item, dict) and STORED_DUE in item for item in output.items or ())
    if deadline is not None and due is None and output.items and not is_stored:
        stream.fail(
            "deadline",
            "has no due time, because the expected items are written out. "
            "Add `due: FIELD`, which names a time field of the output. It may be a hidden one.",
        )
    return replace(
        output,
        fields=output.fields and tuple(field for field in fields if not field.hidden),
        hidden=tuple(field.name for field in hidden),
        deadline=deadline,
        early=stream.number("early", allow_zero=True),
        due=due,
    )


def _time_field(stream: Section, key: str, fields: tuple[Field, ...]) -> str:
    value, types = stream.data[key], {field.name: field.type for field in fields}
    if type(value) not in (str, int) or (type(value) is int and str(value) not in types):
        stream.fail_expected(key, "the name of a time field of this output")
    name = str(value)
    if name not in types:
        times = [field.name for field in fields if field.type == "time"]
        fix = f"Declare `{name}: time` in its `fields`."
        fix = did_you_mean(name, times, "time fields") if times else fix
        seconds = " Or give a number of seconds." if key == "deadline" else ""
        stream.fail(key, f"the output has no time field {name!r}. {fix}{seconds}")
    if types[name] != "time":
        stream.fail(key, f"{name!r} is a {types[name]} field. Declare it as `{name}: time`.")
    return name
