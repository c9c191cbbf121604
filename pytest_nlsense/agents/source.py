"""An agent: its code, and whose it is."""

import ast
import codecs
import functools
import importlib.util
import os
import warnings

from msgspec import Struct

from pytest_nlsense.decoding import decode_text
from pytest_nlsense.text import encodable

MOST_BYTES = 4 << 20


class Submission(Struct, frozen=True, kw_only=True):
    """One candidate's agent for a task, as a `path` or as `code`.

    `task` is matched as a file's stem is. With no `mode`, it is read from the source.
    """

    task: str
    candidate: str
    path: str | os.PathLike[str] | None = None
    code: str | None = None
    mode: str | None = None
    sample: int | None = None


class UnreadableSource(Exception):
    """A program's file cannot be turned into text. The message says why."""


def read_source(path: str | os.PathLike[str]) -> str:
    """A Python file as Python would read it, or as PowerShell's `>` saved it."""
    try:
        with open(path, "rb", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            data = file.read() if size <= MOST_BYTES else None
    except OSError as error:
        raise UnreadableSource(f"it cannot be read: {error.strerror}.") from None
    if data is None:
        raise UnreadableSource("it is over 4 MiB. Keep data in a `_*` file beside it.")
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return decode_text(data).replace("\r\n", "\n")
        return as_text(importlib.util.decode_source(data))  # tokenize finds a declared encoding
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise UnreadableSource(
            f"it is not text in its declared encoding ({error}). Save it as UTF-8."
        ) from None


def as_text(code: str) -> str:
    """Source that can be sent: no byte-order mark, and no lone surrogate."""
    return encodable(code.removeprefix("\ufeff"))


def source_of(submission: Submission) -> str:
    if submission.code is not None:
        return as_text(submission.code)
    return read_source(submission.path or "")


def siblings_of(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """The `_*` files and packages beside a program, which it may read and import."""
    folder = os.path.dirname(os.path.abspath(path))
    try:
        return _siblings(folder, os.stat(folder).st_mtime_ns)
    except OSError:
        return ()


@functools.lru_cache(maxsize=256)
def _siblings(folder: str, changed: int) -> tuple[str, ...]:
    # Not through links: in a stranger's folder, `_key` might point into the home folder.
    with os.scandir(folder) as entries:
        found = [
            entry.path
            for entry in entries
            if entry.name.startswith("_")
            and as_text(entry.path) == entry.path
            and not entry.is_symlink()
            and (entry.is_file() or os.path.isfile(os.path.join(entry.path, "__init__.py")))
        ]
    return tuple(sorted(found))


def syntax_tree(source: str) -> ast.Module | None:
    """None if it does not parse. Its warnings, as of a bad escape, are not ours to give."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
