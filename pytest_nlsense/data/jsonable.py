"""Convert the values that a source returns to JSON data."""

import math
import os
from collections.abc import Mapping
from datetime import date, time, timedelta
from enum import Enum
from typing import Any

from pytest_nlsense.data.errors import CastError

_MAX_DEPTH = 100


def to_jsonable(value: Any, depth: int = 0) -> Any:
    """Convert to None, bool, int, finite float, valid str, list or dict with str keys."""
    kind = type(value)
    if value is None or kind is bool or kind is int:
        return value
    if kind is str:
        return value if value.isascii() else _replace_surrogates(value)
    if kind is float:
        if math.isinf(value):
            raise CastError("is not finite. List it under `missing` to read it as None.")
        return None if math.isnan(value) else value
    if depth > _MAX_DEPTH:
        raise CastError(f"is nested more than {_MAX_DEPTH} deep, or contains itself.")
    if isinstance(value := as_mapping(value), dict | Mapping):
        return {
            str(to_jsonable(key, depth + 1)): to_jsonable(inner, depth + 1)
            for key, inner in value.items()
        }
    if isinstance(value, list | tuple):
        return [to_jsonable(inner, depth + 1) for inner in value]
    if isinstance(value, set | frozenset):
        return sorted((to_jsonable(inner, depth + 1) for inner in value), key=repr)
    return to_jsonable(_simplify(value), depth + 1)


def as_mapping(row: Any) -> Any:
    """Convert a named tuple, dataclass, struct or database row to a dict. Leave the rest."""
    if isinstance(row, dict | Mapping | str | list | int | float | type):
        return row
    for attribute in ("_fields", "__struct_fields__", "__dataclass_fields__"):
        if (names := getattr(row, attribute, None)) is not None:
            return {name: getattr(row, name) for name in names}
    if callable(keys := getattr(row, "keys", None)):
        return {name: row[name] for name in keys()}
    if names := getattr(getattr(row, "dtype", None), "names", None):
        return row if row.shape else {name: row[name] for name in names}
    return row


def _replace_surrogates(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _simplify(value: Any) -> Any:
    from decimal import Decimal
    from numbers import Real
    from uuid import UUID

    if type(value).__name__ in ("NaTType", "NAType"):  # pandas' missing values
        return None
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return value.total_seconds()
    if hasattr(value, "tolist"):
        return _from_numpy(value)
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value.as_tuple().exponent == 0 else float(value)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, UUID):
        return str(value)
    raise CastError(
        f"is not JSON data: it holds a {type(value).__name__}. "
        "Convert it in the source, or leave it out of `fields`."
    )


def _from_numpy(value: Any) -> Any:
    dtype = getattr(value, "dtype", None)
    kind = getattr(dtype, "kind", "")
    if kind in ("M", "m"):  # in nanoseconds, these would come out as bare integers
        return value.astype(f"{kind}8[us]").tolist()
    if kind == "f" and getattr(dtype, "itemsize", 8) != 8:  # so that 0.1 stays 0.1
        return value.astype(str).astype(float).tolist()
    return value.tolist()
