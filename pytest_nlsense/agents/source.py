"""Define a submitted agent, and read its source."""

import ast
import codecs
import functools
import importlib.util
import os
import warnings

from msgspec import Struct

from pytest_nlsense.decoding import decode_text
from pytest_nlsense.text import encodable

_MAX_BYTES = 4 << 20


class Submission(Struct, frozen=True, kw_only=True):
    """One candidate's agent for a task, as a `path` or as `code`.

    `task` is matched to tasks like a file's stem. With no `mode`, the mode is detected.
    """

    task: str
    candidate: str
    path: str | os.PathLike[str] | None = None
    code: str | None = None
    mode: str | None = None
    sample: int | None = None


class UnreadableSource(Exception):
    """A Python file cannot be read or decoded. The message says why."""


def read_source(path: str | os.PathLike[str]) -> str:
    """Read a Python file as Python would. UTF-16, as PowerShell's `>` writes, is accepted too."""
    try:
        with open(path, "rb", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            data = file.read() if size <= _MAX_BYTES else None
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
    """Remove a byte-order mark and lone surrogates, so that the source can be encoded."""
    return encodable(code.removeprefix("\ufeff"))


def source_of(submission: Submission) -> str:
    if submission.code is not None:
        return as_text(submission.code)
    return read_source(submission.path or "")


def siblings_of(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """List the `_*` files and packages next to a program, which it may read and import."""
    folder = os.path.dirname(os.path.abspath(path))
    try:
        return _siblings(folder, os.stat(folder).st_mtime_ns)
    except OSError:
        return ()


@functools.lru_cache(maxsize=256)
def _siblings(folder: str, mtime_ns: int) -> tuple[str, ...]:
    # Skip symlinks: in an untrusted folder, `_key` might point into the home folder.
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
    """Parse source, or return None. Syntax warnings, such as for a bad escape, are hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
