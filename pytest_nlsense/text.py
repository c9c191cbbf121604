"""Escape, shorten and format text for messages."""

import json
import os
import re
from datetime import UTC, datetime
from itertools import repeat

# Control characters drive terminals and break XML; lone surrogates cannot be encoded.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
# CI systems obey commands in a log: `::error::` at the start of a line, which wrapping can make of
# any word, and `##[error]`, `##vso[...]` or `##teamcity[...]` anywhere.
_CI_COMMAND = r"(?im)(?<![!-~]):(?=:[a-z][a-z-]*(?:[ :]|$))|(?<=#)#(?=[a-z]*\[)"
_TIME_UNITS = (("d", 86400), ("h", 3600), ("min", 60), ("s", 1))
_FIRST_TIME, _LAST_TIME = -62135510400.0, 253402300799.0  # in the years 1 and 9999


def printable(text: str) -> str:
    """Escape unsafe characters and CI commands. Keep tabs and newlines."""
    text = escape_ci_commands(text)
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def escape_ci_commands(text: str) -> str:
    if "::" not in text and "##" not in text:
        return text
    return re.sub(_CI_COMMAND, _hex_escape, text)


def escape_open_command(chunk: str) -> str:
    """Escape the end of a chunk of text, if the next chunk could make a CI command of it."""
    return re.sub(r"(?i)(?<![!-~]):(?=:?\Z)|#(?=\Z)|(?<=#)#(?=[a-z]*\Z)", _hex_escape, chunk)


def _hex_escape(found: re.Match[str]) -> str:
    return f"\\x{ord(found[0]):x}"


def printable_json(text: str) -> str:
    """Escape the CI commands in JSON, without changing its value."""
    return text.replace("##", "#\\u0023")


def one_line(text: str) -> str:
    """Escape unsafe characters, tabs and newlines."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def encodable(text: str) -> str:
    """Escape lone surrogates, so that the text can be encoded."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def item_text(item: object, width: int | None = None) -> str:
    """Format an item as one line of JSON, shortened to `width` if that is given."""
    text = json.dumps(item, ensure_ascii=False)
    return text if width is None else shorten(text, width)


def count(number: int, noun: str) -> str:
    """Format a number with its noun: `1 item`, `2,000 items`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def format_duration(seconds: float) -> str:
    """Format a duration in its largest unit and the next one: `2 h 55 min`, `29 min`, `0.5 s`."""
    if round(seconds, 3) < 0:
        return f"-{format_duration(-seconds)}"
    if round(seconds, 3) < 60:
        return f"{round(seconds, 3) + 0.0:g} s"
    rest = round(seconds)
    parts: list[str] = []
    for unit, size in _TIME_UNITS:
        number, rest = divmod(rest, size)
        if number or parts:
            parts.append(f"{number:,} {unit}" if number else "")
    return " ".join(parts[:2]).strip()


def as_datetime(moment: float) -> datetime:
    """Convert epoch seconds to a UTC time. An agent can sleep past the last one that exists."""
    return datetime.fromtimestamp(min(max(moment, _FIRST_TIME), _LAST_TIME), UTC)


def as_datetimes(moments: list[float]) -> list[datetime]:
    """Apply `as_datetime` to many times, more quickly."""
    if moments and not _FIRST_TIME <= min(moments) <= max(moments) <= _LAST_TIME:
        return list(map(as_datetime, moments))
    return list(map(datetime.fromtimestamp, moments, repeat(UTC)))


def format_time(moment: float) -> str:
    """Format epoch seconds in UTC, with milliseconds if there are any: `2026-01-05T08:00:00Z`."""
    time = as_datetime(round(moment, 3)).replace(tzinfo=None)
    return time.isoformat(timespec="milliseconds" if time.microsecond else "seconds") + "Z"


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
