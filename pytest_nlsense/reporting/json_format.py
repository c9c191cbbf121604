"""Encode strict JSON, and check the format version of stored files."""

import json
import math
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from pytest_nlsense import __version__
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.result import FORMAT
from pytest_nlsense.text import encodable

Record = TypeVar("Record")
_MAX_DEPTH = 100


class _Versioned(msgspec.Struct):
    format: int


def to_strict(value: Any, depth: int = 0) -> Any:
    """Convert `value` to data that any JSON parser accepts: no NaN and no lone surrogate."""
    if isinstance(value, str):
        return encodable(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else json.dumps(value)
    if value is None or isinstance(value, int):
        return value
    if depth > _MAX_DEPTH:
        return "..."
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {encodable(str(key)): to_strict(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_strict(item, depth + 1) for item in value]
    return encodable(str(value))


def ascii_json(data: bytes) -> str:
    """Escape all non-ASCII characters, so that no reader can guess the wrong encoding."""
    if data.isascii():
        return data.decode()
    return re.sub(r"[^\x00-\x7f]+", lambda match: json.dumps(match[0])[1:-1], data.decode())


def json_bytes(value: Any) -> bytes:
    """Encode `value` as strict JSON in UTF-8."""
    try:
        return msgspec.json.encode(value)
    except (UnicodeEncodeError, RecursionError):
        return msgspec.json.encode(to_strict(value))


def to_json(value: Any, indent: int = 0) -> str:
    """Encode `value` as strict ASCII JSON, on one line unless `indent` is given."""
    data = json_bytes(value)
    return ascii_json(msgspec.json.format(data, indent=indent) if indent else data)


def check_format_version(data: bytes | str, source: object) -> None:
    """Raise if `data` is a JSON object in a newer format than this version can read."""
    try:
        version = msgspec.json.decode(data, type=_Versioned).format
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return
    if version > FORMAT:
        raise NlsenseError(
            f"{source} has format {version}, which is newer than pytest-nlsense {__version__} "
            f"reads (format {FORMAT}). Upgrade pytest-nlsense, or use another folder."
        )


def read_json_file(path: Path, record_type: type[Record], name: str) -> Record:
    """Read and validate a JSON file. `name` is its usual file name, for the error message."""
    try:
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    except OSError as error:
        raise NlsenseError(f"Cannot read {path}: {error.strerror}.") from None
    check_format_version(data, path)
    try:
        return msgspec.json.decode(data, type=record_type)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise NlsenseError(
            f"{path} is not the {name} of an nlsense run ({error}). "
            "Name a folder that --nlsense-report wrote; `nlsense report DIR` rebuilds a "
            "damaged report.json."
        ) from None
