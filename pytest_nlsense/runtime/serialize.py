"""Serialize emitted items as JSON, or explain why a value cannot be serialized."""

import datetime
import math
import numbers
import os
from collections import deque
from collections.abc import Mapping, MappingView
from typing import Any

import msgspec

from pytest_nlsense.runtime.buffer import Buffer


class NotData(TypeError):
    """An emitted value has no form as data."""


def _as_data(value: Any) -> Any:
    kind = type(value)
    package = kind.__module__.partition(".")[0]
    if package == "pandas" and kind.__name__ in ("NAType", "NaTType"):
        return None
    if package == "numpy" and hasattr(value, "tolist"):
        if value.dtype.kind == "M":
            value = value.astype("datetime64[us]")
        return (value.astype(float) if value.dtype.kind == "f" else value).tolist()
    if package == "PIL" and hasattr(value, "tobytes"):
        import hashlib

        shape = f"{value.mode} {value.size}".encode()
        return "sha256:" + hashlib.sha256(shape + value.tobytes()).hexdigest()
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return datetime.timedelta(seconds=value.total_seconds())
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, deque | Buffer | MappingView | range):
        return list(value)  # type: ignore[arg-type]
    if hasattr(kind, "model_dump"):
        return value.model_dump()
    raise NotData(
        f"an output item holds a {kind.__name__}, which is not data. "
        "Emit dicts, lists, strings, numbers, booleans or None."
    )


# A Decimal is sent as text, which scores as its number. A bare NaN would not be valid JSON.
encode = msgspec.json.Encoder(enc_hook=_as_data).encode


def encode_item(value: Any) -> bytes:
    """Encode an infinity as text. `encode` makes it null, which would match a missing value."""
    line = encode(value)
    if b"null" not in line:
        return line
    data = msgspec.to_builtins(value, enc_hook=_as_data)
    return encode(_spell_infinities(data)) if _has_infinity(data) else line


def _has_infinity(value: Any) -> bool:
    if isinstance(value, dict | list | tuple):
        return any(map(_has_infinity, value.values() if isinstance(value, dict) else value))
    return isinstance(value, float) and math.isinf(value)


def _spell_infinities(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _spell_infinities(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_spell_infinities, value))
    if isinstance(value, float) and math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return value


def encode_slowly(value: Any) -> bytes:
    """Encode what `encode` rejects: lone surrogates and keys that are not strings."""
    try:
        return encode_item(_normalize(value))
    except RecursionError:
        raise NotData("an output item holds itself or is nested too deeply to be data.") from None
    except (TypeError, ValueError, OverflowError) as error:
        if isinstance(error, NotData):
            raise
        raise NotData(f"an output item is not data: {error}") from None


def _normalize(value: Any) -> Any:
    if isinstance(value, str):
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, dict):
        return {_normalize(str(key)): _normalize(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_normalize(inner) for inner in value]
    if isinstance(value, msgspec.Struct):
        return _normalize(msgspec.to_builtins(value))
    return value
