"""Read a text data file as UTF-8, for the readers of text formats."""

import re

from pytest_nlsense.data.errors import EmptyFileError
from pytest_nlsense.data.file_lookup import DataFile, read_bytes
from pytest_nlsense.decoding import DecodingError, to_utf8
from pytest_nlsense.errors import TaskError

_EXPORT = "Export its data as CSV or JSON."
_OTHER_FORMATS = (
    (b"PK\x03\x04", "a workbook or a zip archive. Give it the suffix .xlsx or .zip."),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook. Give it the suffix .xls."),
    (b"SQLite format 3", "a SQLite database. Give it the suffix .sqlite."),
    (b"PAR1\x15", "a Parquet file. Give it the suffix .parquet."),
    (b"%PDF-", f"a PDF document. {_EXPORT}"),
    (b"{\\rtf", f"rich text. {_EXPORT}"),
    (b"<!DOCTYPE", f"a web page. {_EXPORT}"),
    (b"<!doctype", f"a web page. {_EXPORT}"),
    (b"<html", f"a web page. {_EXPORT}"),
    (b"<?xml", "XML. Give it the suffix .xml."),
    (b"version https://git-lfs", "a Git LFS pointer. Run `git lfs pull`."),
)
_ENCODING_HINT = (
    "Save it as UTF-8, or name its encoding, as in "
    "`source: {use: csv, path: FILE, encoding: shift_jis}`."
)


def read_utf8(file: DataFile, encoding: str | None = None, allow_empty: bool = False) -> bytes:
    """Read a file without its code fence or final padding. Line numbers are preserved."""
    data = read_bytes(file)
    for signature, kind in _OTHER_FORMATS:
        if data.startswith(signature):
            raise TaskError(f"{file} is {kind}")
    try:
        data = to_utf8(data, encoding)
    except LookupError:
        raise TaskError(f"{file}: `encoding` {encoding!r} is not a known encoding.") from None
    except DecodingError as error:
        raise TaskError(f"{file}, line {error.line}: {error}. {_ENCODING_HINT}") from None
    data = _strip_code_fence(data.rstrip(b"\x00\x1a"))
    if not allow_empty and (not data or data.isspace()):
        raise EmptyFileError.of(file)
    return data


def _strip_code_fence(data: bytes) -> bytes:
    if not data[:100].lstrip().startswith(b"```"):
        return data
    data = re.sub(rb"```[^\r\n]*", b"", data, count=1)
    return data.rstrip().removesuffix(b"```")
