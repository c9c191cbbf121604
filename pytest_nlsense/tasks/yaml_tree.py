"""Reads a task file's YAML into plain data that remembers its line numbers."""

import math
import re
from collections.abc import Callable
from typing import Any, NoReturn

import yaml

from pytest_nlsense.errors import TaskError
from pytest_nlsense.text import shorten

MOST_BYTES = 4 << 20
MOST_NODES = 1_000_000
_MOST_DEPTH = 100
_TOO_DEEP = f"values are nested more than {_MOST_DEPTH} deep."
_MOST_CHARACTERS = 16 * MOST_BYTES  # with aliases expanded

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# YAML 1.2's plain values: `on`, `no`, `12:30`, `007` and dates stay text, and `1e-3` is a number.
_WORDS: dict[str, Any] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(r"[-+]?(?:(?:0|[1-9][0-9]{0,99})(\.[0-9]*)?|(\.[0-9]+))([eE][-+]?[0-9]+)?")
_TEXT_TAGS = ("!", "tag:yaml.org,2002:str")
# A word processor's quotes round a whole value. Inside { } or [ ], a comma may have cut it short.
_OPENING_QUOTES = ("\u201c", "\u2018", "\u201e", "\u201d")
_CURLY_QUOTED = re.compile(r".[^\u201c\u201d]*[\u201c\u201d\u2019]|.[^\u201c\u201d\u2019]*")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


class Mapping(dict[str, Any]):
    __slots__ = ("line", "lines", "spelt")

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str, int] = {}
        self.spelt: dict[str, str] = {}  # its numbers as they are written, for fields of text


def parse(text: str, shown: str) -> Any:
    """The file's one document. `shown` names the file in errors."""
    # An indent of no-break spaces, from a web page, would be read as part of the key.
    if "\xa0" in text:
        text = re.sub(r"(?m)^[ \xa0]+|(?<=[:,-])\xa0", lambda found: " " * len(found[0]), text)
    if fenced := re.fullmatch(r"(\s*)```[a-z]*(\r?\n.*\n)```\s*", text, re.DOTALL):  # from a chat
        text = fenced[1] + fenced[2]
    try:
        return _Builder(text.rstrip("\x1a"), shown).document()
    except yaml.MarkedYAMLError as error:
        mark, lines = error.problem_mark or error.context_mark, text.splitlines()
        number = min(mark.line, len(lines) - 1) if mark else 0
        fix = _syntax_fix(str(error.problem), "".join(lines[number : number + 1]))
        raise TaskError(
            f"{shown}:{number + 1}: this is not valid YAML ({error.problem}). {fix}"
        ) from None
    except yaml.YAMLError:
        found = _CONTROL.search(text)
        number = text.count("\n", 0, found.start() if found else 0)
        raise TaskError(
            f"{shown}:{number + 1}: holds a control character. Remove it, or save as UTF-8."
        ) from None


def _syntax_fix(problem: str, line: str) -> str:
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return "Indent with spaces: YAML allows no tabs there."
    if "nesting depth" in problem:  # a recent libyaml sees it first
        return f"Its {_TOO_DEEP}"
    if "escape" in problem or "hexdecimal" in problem:
        return "In double quotes a backslash starts an escape: use single quotes, or / in a path."
    if found := re.search(r"[:,\[-] *([%@`*,])(?<!\w:,)", re.sub(r"\"[^\"]*\"|'[^']*'", "x", line)):
        return f"Put a value that starts with {found[1]} in quotes."
    if any(quote in line for quote in _OPENING_QUOTES):
        return "Curly quotes do not quote: retype them as straight ones."
    return "Check its indentation, and put text that holds ': ' or '#' in quotes."


class _Builder:
    def __init__(self, text: str, shown: str) -> None:
        self._next: Callable[[], Any] = _Parser(text).get_event
        self._shown = shown
        self._anchors: dict[str, tuple[Any, int, int, int]] = {}  # a value, and its three sizes
        self._nodes = 0
        self._characters = 0
        self._deepest = 0  # within the value in hand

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
            value = text if event.style or event.tag else _plain(text)
        elif depth > _MOST_DEPTH:
            self._fail(event, _TOO_DEEP)
        elif kind is yaml.SequenceStartEvent:
            value = []
            while type(inner := self._next()) is not yaml.SequenceEndEvent:
                value.append(self._value(inner, depth + 1))
        else:
            value = self._mapping(event, depth)
        if self._nodes > MOST_NODES:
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
        if self._deepest > _MOST_DEPTH + 1:
            self._fail(event, _TOO_DEEP)
        if self._characters > _MOST_CHARACTERS:
            self._fail(event, "its aliases expand to over 64 MiB. Move its items to a data file.")
        return value

    def _text(self, event: Any) -> str:
        text: str = event.value
        self._characters += len(text)
        if text.startswith(_OPENING_QUOTES) and not event.style and _CURLY_QUOTED.fullmatch(text):
            self._fail(
                event,
                f"{shorten(text, 60)} is in curly quotes, which do not quote. Retype them as "
                "straight ones; to keep them, put straight ones round them.",
            )
        return text

    def _mapping(self, start: Any, depth: int) -> Mapping:
        mapping = Mapping(_line(start))
        own: set[str] = set()
        while type(event := self._next()) is not yaml.MappingEndEvent:
            if type(event) is not yaml.ScalarEvent:
                self._fail(event, "a key must be plain text. Put text with { or [ in quotes.")
            key, after = self._text(event), self._next()
            value = self._value(after, depth + 1)
            if value is None and start.flow_style and getattr(after, "value", None) == "":
                self._fail(event, f"{shorten(key, 60)!r} has no value. {_valueless_fix(key)}")
            self._nodes += 1
            if key == "<<" and not event.style:
                for other in value if isinstance(value, list) else [value]:
                    if not isinstance(other, Mapping):
                        self._fail(event, "<< merges mappings only.")
                    for name in (name for name in other if name not in mapping):
                        mapping[name], mapping.lines[name] = other[name], other.lines[name]
                continue
            if key in own:
                first = mapping.lines[key]
                self._fail(event, f"the key {key!r} is also on line {first}. Keep one of them.")
            own.add(key)
            mapping[key], mapping.lines[key] = value, _line(event)
            if type(value) in (int, float) and type(after) is yaml.ScalarEvent:
                mapping.spelt[key] = after.value
        return mapping

    def _fail(self, event: Any, problem: str) -> NoReturn:
        raise TaskError(f"{self._shown}:{_line(event)}: {problem}")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _valueless_fix(key: str) -> str:
    if ":" in key:
        return "Put a space after the colon."
    if key[:1].isdigit():
        return "Inside { } a comma ends a value: write 0.5 for 0,5, and 1200 for 1,200."
    return "Inside { }, put text that holds a comma in quotes, and write null for nothing."


def _plain(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if found := _NUMBER.fullmatch(text):
        number = float(text) if found.lastindex else int(text)
        return number if math.isfinite(number) else text  # 12e3456 is someone's id
    return text
