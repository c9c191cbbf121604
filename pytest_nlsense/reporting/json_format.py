"""Strict JSON, and the format number that every stored file carries."""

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

Stored = TypeVar("Stored")
_MAX_DEPTH = 100


class _Versioned(msgspec.Struct):
    format: int


def strict(value: Any, depth: int = 0) -> Any:
    """`value` as plain data that any JSON parser reads: no NaN, no lone surrogate."""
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
        return {encodable(str(key)): strict(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [strict(item, depth + 1) for item in value]
    return encodable(str(value))


def ascii_json(data: bytes) -> str:
    """JSON text with all but ASCII escaped, so that no reader can guess its encoding wrong."""
    if data.isascii():
        return data.decode()
    return re.sub(r"[^\x00-\x7f]+", lambda found: json.dumps(found[0])[1:-1], data.decode())


def json_bytes(value: Any) -> bytes:
    """Strict JSON in UTF-8."""
    try:
        return msgspec.json.encode(value)
    except (UnicodeEncodeError, RecursionError):
        return msgspec.json.encode(strict(value))


def to_json(value: Any, indent: int = 0) -> str:
    """Strict ASCII JSON, on one line unless `indent` is given."""
    data = json_bytes(value)
    return ascii_json(msgspec.json.format(data, indent=indent) if indent else data)


def refuse_newer(data: bytes | str, source: object) -> None:
    """Raise if `data` is a JSON object of a later format than this version knows."""
    try:
        found = msgspec.json.decode(data, type=_Versioned).format
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return
    if found > FORMAT:
        raise NlsenseError(
            f"{source} has format {found}, which is newer than pytest-nlsense {__version__} "
            f"reads (format {FORMAT}). Upgrade pytest-nlsense, or use another folder."
        )


def read_stored(path: Path, kind: type[Stored], name: str) -> Stored:
    """The record in the JSON file at `path`."""
    try:
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    except OSError as error:
        raise NlsenseError(f"Cannot read {path}: {error.strerror}.") from None
    refuse_newer(data, path)
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise NlsenseError(
            f"{path} is not the {name} of an nlsense run ({error}). "
            "Name a folder that --nlsense-report wrote; `nlsense report DIR` rebuilds a "
            "damaged report.json."
        ) from None
