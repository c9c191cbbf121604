"""Parse a task file's YAML into plain data that keeps its line numbers, for error messages."""

import math
import re
from collections.abc import Callable
from typing import Any, NoReturn

import yaml

from pytest_nlsense.errors import TaskError
from pytest_nlsense.text import shorten

MAX_BYTES = 4 << 20
_MAX_NODES = 1_000_000
_MAX_DEPTH = 100
_TOO_DEEP = f"values are nested more than {_MAX_DEPTH} deep."
_MAX_CHARACTERS = 16 * MAX_BYTES  # with aliases expanded

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# YAML 1.2's plain values: `on`, `no`, `12:30`, `007` and dates stay text, and `1e-3` is a number.
_KEYWORDS: dict[str, Any] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(r"[-+]?(?:(?:0|[1-9][0-9]{0,99})(\.[0-9]*)?|(\.[0-9]+))([eE][-+]?[0-9]+)?")
_TEXT_TAGS = ("!", "tag:yaml.org,2002:str")
# Curly quotes around a whole value. Inside { } or [ ], a comma may end the value before they close.
_OPENING_QUOTES = ("\u201c", "\u2018", "\u201e", "\u201d")
_CURLY_QUOTED = re.compile(r".[^\u201c\u201d]*[\u201c\u201d\u2019]|.[^\u201c\u201d\u2019]*")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


class LocatedMapping(dict[str, Any]):
    """A YAML mapping, with the line numbers of itself and of each key."""

    __slots__ = ("line", "lines", "raw_numbers")

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str, int] = {}
        self.raw_numbers: dict[str, str] = {}  # the source text of numbers, for text fields


def parse(text: str, file_name: str) -> Any:
    """Parse the file's single document. `file_name` is used in error messages."""
    # No-break spaces, as pasted from a web page, would be read as part of the key.
    if "\xa0" in text:
        text = re.sub(r"(?m)^[ \xa0]+|(?<=[:,-])\xa0", lambda found: " " * len(found[0]), text)
    # A code fence, as pasted from a chat.
    if fenced := re.fullmatch(r"(\s*)```[a-z]*(\r?\n.*\n)```\s*", text, re.DOTALL):
        text = fenced[1] + fenced[2]
    try:
        return _TreeBuilder(text.rstrip("\x1a"), file_name).document()
    except yaml.MarkedYAMLError as error:
        mark, lines = error.problem_mark or error.context_mark, text.splitlines()
        number = min(mark.line, len(lines) - 1) if mark else 0
        fix = _syntax_fix(str(error.problem), "".join(lines[number : number + 1]))
        raise TaskError(
            f"{file_name}:{number + 1}: this is not valid YAML ({error.problem}). {fix}"
        ) from None
    except yaml.YAMLError:
        found = _CONTROL.search(text)
        number = text.count("\n", 0, found.start() if found else 0)
        raise TaskError(
            f"{file_name}:{number + 1}: contains a control character. Remove it, or save as UTF-8."
        ) from None


def needs_quotes(text: str) -> bool:
    """Return whether `parse` could change or refuse this text unless it is in double quotes."""
    has_special = re.search("[\xa0\x85\u2028\u2029]", text) is not None
    return has_special or text.startswith(_OPENING_QUOTES) or _resolve_scalar(text) != text


def _syntax_fix(problem: str, line: str) -> str:
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return "Indent with spaces: YAML allows no tabs there."
    if "nesting depth" in problem:  # recent versions of libyaml check this themselves
        return f"Its {_TOO_DEEP}"
    if "escape" in problem or "hexdecimal" in problem:
        return "In double quotes a backslash starts an escape: use single quotes, or / in a path."
    if found := re.search(r"[:,\[-] *([%@`*,])(?<!\w:,)", re.sub(r"\"[^\"]*\"|'[^']*'", "x", line)):
        return f"Put a value that starts with {found[1]} in quotes."
    if any(quote in line for quote in _OPENING_QUOTES):
        return "Curly quotes do not quote: retype them as straight ones."
    return "Check its indentation, and put text that contains ': ' or '#' in quotes."


class _TreeBuilder:
    """Builds values from parser events, and enforces the size limits as it goes."""

    def __init__(self, text: str, file_name: str) -> None:
        self._next: Callable[[], Any] = _Parser(text).get_event
        self._file_name = file_name
        # For each anchor: its value, and its size in nodes, characters and levels.
        self._anchors: dict[str, tuple[Any, int, int, int]] = {}
        self._nodes = 0
        self._characters = 0
        self._deepest = 0  # within the current value

    def document(self) -> Any:
        documents: list[Any] = []
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.DocumentStartEvent):
                document = self._value(self._next(), 0)
                if document is not None and documents:
                    self._fail(event, "a second document starts here. Keep one task to a file.")
                documents += [] if document is None else [document]
        return documents[0] if documents else None

    def _value(self, event: Any, depth: int) -> Any:
        kind, nodes, characters, deepest = type(event), self._nodes, self._characters, self._deepest
        self._nodes += 1
        self._deepest = depth
        value: Any
        if kind is yaml.AliasEvent:
            value = self._alias(event)
        elif event.tag is not None and event.tag not in _TEXT_TAGS:
            self._fail(event, f"the tag {event.tag} is not allowed. Write a plain value.")
        elif kind is yaml.ScalarEvent:
            text = self._text(event)
            value = text if event.style or event.tag else _resolve_scalar(text)
        elif depth > _MAX_DEPTH:
            self._fail(event, _TOO_DEEP)
        elif kind is yaml.SequenceStartEvent:
            value = []
            while type(inner := self._next()) is not yaml.SequenceEndEvent:
                value.append(self._value(inner, depth + 1))
        else:
            value = self._mapping(event, depth)
        if self._nodes > _MAX_NODES:
            self._fail(event, "the file has over a million nodes. Move its items to a data file.")
        if event.anchor is not None and kind is not yaml.AliasEvent:
            sizes = self._nodes - nodes, self._characters - characters, self._deepest - depth
            self._anchors[event.anchor] = value, *sizes
        if deepest > self._deepest:
            self._deepest = deepest
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            self._fail(event, f"*{event.anchor} has no &{event.anchor} that ends before it.")
        value, nodes, characters, height = self._anchors[event.anchor]
        self._nodes += nodes
        self._characters += characters
        self._deepest += height
        if self._deepest > _MAX_DEPTH + 1:
            self._fail(event, _TOO_DEEP)
        if self._characters > _MAX_CHARACTERS:
            self._fail(event, "its aliases expand to over 64 MiB. Move its items to a data file.")
        return value

    def _text(self, event: Any) -> str:
        text: str = event.value
        self._characters += len(text)
        if text.startswith(_OPENING_QUOTES) and not event.style and _CURLY_QUOTED.fullmatch(text):
            self._fail(
                event,
                f"{shorten(text, 60)} is in curly quotes, which do not quote. Retype them as "
                "straight ones; to keep them, put straight ones around them.",
            )
        return text

    def _mapping(self, start: Any, depth: int) -> LocatedMapping:
        mapping = LocatedMapping(_line(start))
        seen: set[str] = set()
        while type(event := self._next()) is not yaml.MappingEndEvent:
            if type(event) is not yaml.ScalarEvent:
                self._fail(event, "a key must be plain text. Put text with { or [ in quotes.")
            key, value_event = self._text(event), self._next()
            value = self._value(value_event, depth + 1)
            if value is None and start.flow_style and getattr(value_event, "value", None) == "":
                self._fail(event, f"{shorten(key, 60)!r} has no value. {_missing_value_fix(key)}")
            self._nodes += 1
            if key == "<<" and not event.style:
                for other in value if isinstance(value, list) else [value]:
                    if not isinstance(other, LocatedMapping):
                        self._fail(event, "<< merges mappings only.")
                    for name in (name for name in other if name not in mapping):
                        mapping[name], mapping.lines[name] = other[name], other.lines[name]
                continue
            if key in seen:
                first = mapping.lines[key]
                self._fail(event, f"the key {key!r} is also on line {first}. Keep one of them.")
            seen.add(key)
            mapping[key], mapping.lines[key] = value, _line(event)
            if type(value) in (int, float) and type(value_event) is yaml.ScalarEvent:
                mapping.raw_numbers[key] = value_event.value
        return mapping

    def _fail(self, event: Any, problem: str) -> NoReturn:
        raise TaskError(f"{self._file_name}:{_line(event)}: {problem}")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _missing_value_fix(key: str) -> str:
    if ":" in key:
        return "Put a space after the colon."
    if key[:1].isdigit():
        return "Inside { } a comma ends a value: write 0.5 for 0,5, and 1200 for 1,200."
    return "Inside { }, put text that contains a comma in quotes, and write null for nothing."


def _resolve_scalar(text: str) -> Any:
    if text in _KEYWORDS:
        return _KEYWORDS[text]
    if found := _NUMBER.fullmatch(text):
        number = float(text) if found.lastindex else int(text)
        return number if math.isfinite(number) else text  # 12e3456 is probably an id
    return text
