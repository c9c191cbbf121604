"""Turning a text file, however it was saved, into plain UTF-8."""

import re

from pytest_nlsense.decoding import DecodingError, to_utf8
from pytest_nlsense.errors import TaskError

_NOT_TEXT = (
    (b"PK\x03\x04", "a workbook or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook"),
    (b"SQLite format 3", "a SQLite database"),
    (b"PAR1\x15", "a Parquet file"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "rich text"),
    (b"<!DOCTYPE", "a web page"),
    (b"<!doctype", "a web page"),
    (b"<html", "a web page"),
    (b"<?xml", "XML"),
    (b"version https://git-lfs", "a Git LFS pointer (run `git lfs pull`)"),
)
_FIX = (
    "Save it as UTF-8, or name its encoding, as in "
    "`source: {use: csv, path: FILE, encoding: shift_jis}`."
)


def as_utf8(data: bytes, name: str, encoding: str | None = None) -> bytes:
    """`data` with no byte-order mark, code fence or final padding. Lines keep their numbers."""
    for start, kind in _NOT_TEXT:
        if data.startswith(start):
            raise TaskError(f"{name} is {kind}. `source` needs CSV, TSV, JSON or JSON Lines.")
    try:
        data = to_utf8(data, encoding)
    except LookupError:
        raise TaskError(f"{name}: `encoding` {encoding!r} is not a known encoding.") from None
    except DecodingError as error:
        raise TaskError(f"{name}, line {error.line}: {error}. {_FIX}") from None
    return _unfenced(data.rstrip(b"\x00\x1a"))


def _unfenced(data: bytes) -> bytes:
    if not data[:100].lstrip().startswith(b"```"):
        return data
    data = re.sub(rb"```[^\r\n]*", b"", data, count=1)
    return data.rstrip().removesuffix(b"```")
