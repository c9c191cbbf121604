"""Format values of any size as short, printable, single lines of JSON."""

import json
from collections.abc import Iterator
from typing import Any

from pytest_nlsense.text import printable, shorten

_CONTEXT = 20  # characters shown before a difference


def excerpt(value: Any, width: int = 60) -> str:
    text = ""
    for chunk in _json_chunks(value, width):
        text += chunk
        if len(text) > width:
            break
    return shorten(printable(text), width)


def plain_name(name: str) -> str:
    """Format a field or stream name, with quotes only if it could be misread."""
    return name if len(name) <= 40 and name.isidentifier() else excerpt(name, 40)


def around_difference(one: str, other: str, width: int = 60) -> tuple[str, str]:
    """Format two texts. If either is long, show only the part where they start to differ."""
    unequal = (k for k, (x, y) in enumerate(zip(one, other, strict=False)) if x != y)
    shared = next(unequal, min(len(one), len(other)))
    start = shared - _CONTEXT if shared > _CONTEXT + 3 and max(len(one), len(other)) > width else 0

    def window(text: str) -> str:
        shown = printable(json.dumps(text[start : start + width], ensure_ascii=False))
        return ("..." if start else "") + shown + ("..." if len(text) > start + width else "")

    return window(one), window(other)


def _json_chunks(value: Any, width: int) -> Iterator[str]:
    if isinstance(value, dict):
        yield "{"
        for index, (name, inner) in enumerate(value.items()):
            if index:
                yield ", "
            yield from _json_chunks(name, width)
            yield ": "
            yield from _json_chunks(inner, width)
        yield "}"
    elif isinstance(value, list):
        yield "["
        for index, inner in enumerate(value):
            if index:
                yield ", "
            yield from _json_chunks(inner, width)
        yield "]"
    elif isinstance(value, int) and value.bit_length() > 2000:  # Python may refuse to print it
        yield f"<an integer of {value.bit_length():,} bits>"
    else:
        short = value[:width] if isinstance(value, str) else value
        yield json.dumps(short, ensure_ascii=False, default=repr)
