"""Parse and normalize JSON values for comparison. Each `read_*` returns None for invalid input."""

import marshal
import re
import unicodedata
from collections.abc import Hashable
from datetime import UTC, datetime
from typing import Any

from pytest_nlsense.scoring.budget import WorkBudget

_NUMERAL = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_MAX_SCALAR_LENGTH = 400  # characters; a longer string is not a number, a time or a bool
_MAX_NUMBER = 1.7e308  # floats end about here; larger integers are compared as they are
_EPOCH = datetime(1970, 1, 1)
_UTC_EPOCH = _EPOCH.replace(tzinfo=UTC)
# Matches every combining mark. Normalizing a run of marks takes time quadratic in its length.
_RUN_OF_MARKS = r"((?:[^\w\s\x00-\x7f]|[\uff9e\uff9f]){64})"
_STEPS_TO_NORMALIZE = 1000  # for a character
_PLAIN = {str, int, float, type(None)}


def normalize_text(text: str, budget: WorkBudget) -> str:
    """Apply NFKC and case folding, and collapse white space."""
    budget.check_text(text)
    if not text.isascii():
        pieces = re.split(_RUN_OF_MARKS, text) if len(text) > 128 else [text]
        text = "".join([unicodedata.normalize("NFKC", piece) for piece in pieces])
        budget.check_text(text)
        budget.spend(len(text) * _STEPS_TO_NORMALIZE)
    return " ".join(text.casefold().split())


def read_number(value: Any) -> float | None:
    if isinstance(value, str):
        if len(value) > _MAX_SCALAR_LENGTH or not re.fullmatch(_NUMERAL, value := value.strip()):
            return None
        value = int(value) if value.lstrip("+-").isdigit() else float(value)
    elif isinstance(value, bool) or not isinstance(value, (int, float)):
        return None
    return value if -_MAX_NUMBER < value < _MAX_NUMBER else None


def read_bool(value: Any) -> bool | None:
    if isinstance(value, str) and len(value) <= _MAX_SCALAR_LENGTH:
        return {"true": True, "false": False}.get(value.strip().lower())
    return value if isinstance(value, bool) else None


def read_time(value: Any) -> float | None:
    """Return epoch seconds. A time with no offset is in UTC."""
    if not isinstance(value, str) or len(value) > _MAX_SCALAR_LENGTH:
        return read_number(value)
    text = value.strip().upper()
    # Eight digits are a date (20260105). Other numerals are seconds, though some parse as dates.
    if len(text) != 8 and text.replace(".", "", 1).isdigit():
        return read_number(text)
    try:
        parsed = datetime.fromisoformat(text)
    except ValueError:
        return read_number(text)
    return (parsed - (_EPOCH if parsed.tzinfo is None else _UTC_EPOCH)).total_seconds()


def same_json(one: Any, other: Any) -> bool:
    """Compare as JSON values: 1 equals 1.0, but not true."""
    if one != other:
        return False
    if isinstance(one, (dict, list)):
        return exact_key(one) == exact_key(other) or freeze(one) == freeze(other)
    return isinstance(one, bool) == isinstance(other, bool)


def freeze(value: Any) -> Hashable:
    """Return a hashable key that two values share when they are `same_json`."""
    if isinstance(value, list):
        plain = _PLAIN.issuperset(map(type, value))
        return tuple(value if plain else map(freeze, value))
    if isinstance(value, dict):
        return frozenset(zip(value, map(freeze, value.values()), strict=True))
    if isinstance(value, bool):
        return b"true" if value else b"false"
    key: Hashable = value
    return key


def exact_key(value: Any) -> Hashable:
    """Return a fast key that only identical values share. Dict key order changes it."""
    try:
        return marshal.dumps(value, 2)  # later versions also record which objects are shared
    except ValueError:  # not plain data, so it equals nothing else
        return object()


def type_name(value: Any) -> str:
    """Describe a value's type, for a message."""
    kinds = {bool: "a bool", int: "a number", float: "a number", str: "text", list: "a list"}
    return "null" if value is None else kinds.get(type(value), f"a {type(value).__name__}")
