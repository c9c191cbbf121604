"""Escape, shorten and format text for messages."""

import os
import re

# Control characters drive terminals and break XML; lone surrogates cannot be encoded.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """Escape unsafe characters. Keep tabs and newlines."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """Escape unsafe characters, tabs and newlines."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def encodable(text: str) -> str:
    """Escape lone surrogates, so that the text can be encoded."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def count(number: int, noun: str) -> str:
    """Format a number with its noun: `1 item`, `2,000 items`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shown_path(path: str | os.PathLike[str]) -> str:
    """Make a path relative to the current folder, if it is inside it."""
    try:
        return os.fspath(path).removeprefix(os.path.join(os.getcwd(), ""))
    except FileNotFoundError:  # the current folder has been removed
        return os.fspath(path)


def cut_middle(text: str, max_length: int, gap: str) -> str:
    """Replace the middle of a long text with the line `gap`, whose `{}` is the number cut."""
    if len(text) <= max_length:
        return text
    half = max_length // 2
    return f"{text[:half]}\n{gap.format(f'{len(text) - max_length:,}')}\n{text[-half:]}"
