"""A starting file for an agent: typed, wired to the task's streams, and emitting nothing."""

import builtins
import keyword
import re
import textwrap
from pathlib import Path

from msgspec import Struct

from pytest_nlsense.data.infer import snake_case
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.generate.prompts import Templates
from pytest_nlsense.tasks.brief import Brief, BriefField, BriefInput, BriefOutput
from pytest_nlsense.text import printable

_TYPES = {"number": "float", "bool": "bool", "json": "Any", "image": "Image"}  # the rest are str
_NOTES = {"time": "ISO 8601", "audio": "a WAV file's path"}
_IN_USE = (
    *("start", "stop", "agent_id", "item", "input_streams", "is_stop", "get_stream_interface"),
    *dir(builtins),
)


class _Field(Struct, frozen=True):
    name: str
    type: str
    about: list[str]


class _Stream(Struct, frozen=True):
    name: str
    variable: str
    type: str
    fields: list[_Field] | None
    is_plain: bool  # its fields' names are fit for a class body
    example: str


def starter(brief: Brief, mode: str) -> str:
    templates = Templates(built_in=Path(__file__).with_name("starters"))
    if f"{mode}.py.jinja" not in templates:
        raise NlsenseError(f"There is no starting file for the mode {mode!r}, which is a plugin's.")
    taken = set(_IN_USE)
    inputs = [_stream(stream, taken) for stream in brief.inputs]
    outputs = [_stream(stream, taken) for stream in brief.outputs]
    streams = inputs + outputs
    types = {field.type.split()[0] for stream in streams for field in stream.fields or ()}
    is_declared = {stream.fields is not None for stream in streams}
    about = [f"An agent for the task {brief.name}.", *brief.description.split("\n")]
    if brief.uses_model:
        about.append(
            f'To ask a model: chainstream.llm.get_model("{brief.uses_model}").query(prompt), '
            "with a string or chainstream.llm.make_prompt(*parts)."
        )
    source = templates.render(
        f"{mode}.py.jinja",
        about=[line for text in about if text.strip() for line in ["", *_comment(text)]][1:],
        name=f"{_camel_case(_identifier(brief.name, set()))}Agent",
        inputs=inputs,
        outputs=outputs,
        typing=["Any"] * ("Any" in types or False in is_declared)
        + ["TypedDict"] * (True in is_declared),
        has_images="Image" in types,
    )
    return source + "\n"


def _stream(stream: BriefInput | BriefOutput, taken: set[str]) -> _Stream:
    variable = _identifier(stream.name, taken)
    type_name = f"{_camel_case(variable)}Item"
    if not stream.fields:
        return _Stream(stream.name, variable, type_name, None, False, '{"field": ...}')
    clock = stream.time_field if isinstance(stream, BriefInput) else None
    fields = [
        _field(field, never_empty=field.key or field.name == clock) for field in stream.fields
    ]
    is_plain = all(_is_plain(field.name) for field in fields)
    arguments = ", ".join(f"{field.name}=..." for field in fields) if is_plain else "{...}"
    return _Stream(stream.name, variable, type_name, fields, is_plain, f"{type_name}({arguments})")


def _field(field: BriefField, *, never_empty: bool) -> _Field:
    name = _TYPES.get(field.type, "str")
    about = "; ".join(filter(None, [field.description, _NOTES.get(field.type)]))
    is_optional = not never_empty and name != "Any"
    return _Field(field.name, name + " | None" * is_optional, _comment(about))


def _is_plain(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)) and not (
        keyword.iskeyword(name) or name in ("str", "float", "bool", "Any", "Image")
    )


def _identifier(name: str, taken: set[str]) -> str:
    variable = re.sub(r"[^a-z0-9_]", "", snake_case(name)).strip("_")
    variable = variable if variable[:1].isalpha() else f"stream_{variable}".rstrip("_")
    while variable in taken or f"{variable}_item" in taken or keyword.iskeyword(variable):
        variable += "_stream"
    taken.update((variable, f"{variable}_item", f"on_{variable}"))
    return variable


def _camel_case(variable: str) -> str:
    return variable.title().replace("_", "")


def _comment(text: str) -> list[str]:
    return textwrap.wrap(" ".join(printable(text).split()), 88)
