"""Turning a text file, however it was saved, into plain UTF-8."""

import codecs
import re

from pytest_nlsense.errors import TaskError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
# Bytes that Windows-1252 lacks; whole words of high bytes, as Cyrillic and East Asian code pages
# give; and the accents of Mac Roman and DOS, which land on capitals and signs inside words.
_NOT_WESTERN = (
    rb"[\x81\x8d\x8f\x90\x9d]|[\x80-\xff]{4}|\x83.\x83|[A-Za-z][\x82-\x84\x86-\x8a\x8e\x9f][a-z]"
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
    if encoding := encoding or _wide_encoding(data):
        try:
            data = data.decode(encoding).encode()
        except LookupError:
            raise TaskError(f"{name}: `encoding` {encoding!r} is not a known encoding.") from None
        except UnicodeError as error:
            raise TaskError(f"{name} is not valid {encoding}: {error}. {_FIX}") from None
    if not data.isascii():
        # Files that were joined end to end have a mark at the start of each.
        data = data.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
        try:
            data.decode()
        except UnicodeDecodeError:
            lines = enumerate(data.splitlines(keepends=True), 1)
            data = b"".join(_from_windows(line, number, name) for number, line in lines)
    return _unfenced(data.rstrip(b"\x00\x1a"))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows as a zero in every other byte.
    head = data[:200]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > min(even, odd) * 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _from_windows(line: bytes, number: int, name: str) -> bytes:
    """Line by line, because rows that another program appended can be in another encoding."""
    try:
        line.decode()
    except UnicodeDecodeError:
        if re.search(_NOT_WESTERN, line):
            raise TaskError(
                f"{name}, line {number}: the text is neither UTF-8 nor Windows-1252. {_FIX}"
            ) from None
        return line.decode("cp1252").encode()
    return line


def _unfenced(data: bytes) -> bytes:
    if not data[:100].lstrip().startswith(b"```"):
        return data
    data = re.sub(rb"```[^\r\n]*", b"", data, count=1)
    return data.rstrip().removesuffix(b"```")
