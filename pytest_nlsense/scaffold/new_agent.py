"""Render a starter agent, which is typed, connects to the task's streams and emits nothing."""

import builtins
import keyword
import re
import textwrap
from pathlib import Path

from msgspec import Struct

from pytest_nlsense.data.infer.names import snake_case
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.generate.prompts import Templates
from pytest_nlsense.tasks.brief import Brief, BriefField, BriefInput, BriefOutput
from pytest_nlsense.tasks.brief_text import deadline_text
from pytest_nlsense.text import printable

# Other types are str.
_TYPES = {
    "number": "float",
    "bool": "bool",
    "json": "Any",
    "image": "Image",
    "images": "list[Image]",
}
_TYPE_NOTES = {"time": "ISO 8601", "audio": "a WAV file's path"}
_RESERVED_NAMES = (
    *("start", "stop", "agent_id", "item", "input_streams", "is_stop", "get_stream_interface"),
    *dir(builtins),
)


class _TemplateField(Struct, frozen=True):
    name: str
    type: str
    about: list[str]


class _TemplateStream(Struct, frozen=True):
    name: str
    variable: str
    type: str
    fields: list[_TemplateField] | None
    has_class_syntax: bool  # its field names are valid in a class body
    example: str


def render_agent(brief: Brief, mode: str) -> str:
    templates = Templates(built_in=Path(__file__).with_name("starters"))
    if f"{mode}.py.jinja" not in templates:
        raise NlsenseError(f"There is no starter file for the plugin mode {mode!r}.")
    taken = set(_RESERVED_NAMES)
    inputs = [_stream(stream, taken) for stream in brief.inputs]
    outputs = [_stream(stream, taken) for stream in brief.outputs]
    streams = inputs + outputs
    types = {field.type.split()[0] for stream in streams for field in stream.fields or ()}
    typing_imports = []
    if "Any" in types or any(stream.fields is None for stream in streams):
        typing_imports.append("Any")
    if any(stream.fields is not None for stream in streams):
        typing_imports.append("TypedDict")
    about = [f"An agent for the task {brief.name}.", *brief.description.split("\n")]
    if mode != "batch":
        about += [f"Emit to {o.name} on time. {deadline_text(o)}" for o in brief.outputs if o.timed]
    if brief.uses_model:
        about.append(
            f'To ask a model: chainstream.llm.get_model("{brief.uses_model}").query(prompt), '
            "with a string or chainstream.llm.make_prompt(*parts)."
        )
    source = templates.render(
        f"{mode}.py.jinja",
        about=[line for text in about if text.strip() for line in ["", *_wrap_comment(text)]][1:],
        name=f"{_camel_case(_identifier(brief.name, set()))}Agent",
        inputs=inputs,
        outputs=outputs,
        typing=typing_imports,
        has_images=bool(types & {"Image", "list[Image]"}),
    )
    return source + "\n"


def _stream(stream: BriefInput | BriefOutput, taken: set[str]) -> _TemplateStream:
    variable = _identifier(stream.name, taken)
    type_name = f"{_camel_case(variable)}Item"
    if not stream.fields:
        return _TemplateStream(stream.name, variable, type_name, None, False, '{"field": ...}')
    time_field = stream.time_field if isinstance(stream, BriefInput) else None
    fields = [
        _field(field, required=field.key or field.name == time_field) for field in stream.fields
    ]
    has_class_syntax = all(_is_attribute_name(field.name) for field in fields)
    arguments = ", ".join(f"{field.name}=..." for field in fields) if has_class_syntax else "{...}"
    return _TemplateStream(
        stream.name, variable, type_name, fields, has_class_syntax, f"{type_name}({arguments})"
    )


def _field(field: BriefField, *, required: bool) -> _TemplateField:
    name = _TYPES.get(field.type, "str")
    about = "; ".join(filter(None, [field.description, _TYPE_NOTES.get(field.type)]))
    is_optional = not required and name != "Any"
    return _TemplateField(
        field.name, f"{name} | None" if is_optional else name, _wrap_comment(about)
    )


def _is_attribute_name(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)) and not (
        keyword.iskeyword(name) or name in ("str", "float", "bool", "list", "Any", "Image")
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


def _wrap_comment(text: str) -> list[str]:
    return textwrap.wrap(" ".join(printable(text).split()), 88)
