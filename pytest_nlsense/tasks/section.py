"""Typed access to one mapping of a task file, with errors that name the file, line and key."""

import math
import re
from collections.abc import Collection, Mapping
from typing import Any, NoReturn

from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.text import shorten

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_QUOTED_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")


class Section:
    def __init__(self, data: Mapping[str, Any], shown: str, path: str = "", line: int = 0) -> None:
        self.data = data
        self._shown = shown
        self._path = path
        self._line = line or getattr(data, "line", 0)

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    def fail(self, key: str | None, problem: str) -> NoReturn:
        line = self._line_of(key)
        place = f"{self._shown}:{line}" if line else self._shown
        path = self._path_of(key)
        raise TaskError(f"{place}: {path}: {problem}" if path else f"{place}: {problem}")

    def wrong(self, key: str, wanted: str, fix: str = "") -> NoReturn:
        value = self.data.get(key)
        found = "empty" if value is None else shorten(repr(value), 60)
        self.fail(key, f"must be {wanted}, but is {found}. {fix}".rstrip())

    def only(self, keys: Collection[str]) -> None:
        for key in self.data:
            if key not in keys:
                hint = did_you_mean(str(key), keys, "keys here")
                if ":" in str(key):
                    hint = "Put a space after the colon."
                self.fail(key, f"unknown key. {hint}")

    def require(self, key: str, example: str) -> None:
        if key not in self:
            self.fail(None, f"the key {key!r} is required. Add `{key}: {example}`.")

    def section(self, key: str, wanted: str = "a mapping") -> "Section":
        value = self.data.get(key)
        if not isinstance(value, Mapping):
            self.wrong(key, wanted)
        return self.nested(key, value)

    def nested(self, key: str, data: Mapping[str, Any]) -> "Section":
        return Section(data, self._shown, self._path_of(key), self._line_of(key))

    def text(self, key: str) -> str | None:
        value = self.data.get(key)
        if type(value) is int:  # a column called 2026
            return str(value)
        if value is not None and not isinstance(value, str):
            self.wrong(key, "text", "Put it in quotes.")
        return value

    def path(self, key: str) -> str | None:
        value = self.text(key)
        if value is not None and re.search(r"[\x00-\x1f\x85\u2028\u2029]", value.rstrip("\n")):
            self.wrong(
                key, "a path", "In double quotes a backslash starts an escape: write / for it."
            )
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.data.get(key)
        if isinstance(value, str) and ", " in value:
            self.wrong(key, "a list", "Put it in brackets: [a, b].")
        values = value if isinstance(value, list | tuple) else [] if value is None else [value]
        if not all(type(each) in (str, int, float) for each in values):
            self.wrong(key, "a list of words or numbers")
        return tuple(map(str, values))

    def flag(self, key: str, default: bool) -> bool:
        value = self.data.get(key, default)
        if isinstance(value, str):
            value = _FLAGS.get(value.lower())
        if not isinstance(value, bool):
            self.wrong(key, "true or false")
        return value

    def choice(self, key: str, choices: Collection[str]) -> Any:
        value = self.data.get(key)
        if isinstance(value, str) and value.lower() in choices:
            return value.lower()
        if value is not None and (not isinstance(value, str) or value not in choices):
            shown = shorten(repr(value), 60)
            self.fail(key, f"{shown} is not valid. {did_you_mean(str(value), choices)}")
        return value

    def number(self, key: str, *, zero: bool = False, most: float = 1e12) -> float | None:
        value = self.data.get(key)
        if value is None:
            return None
        if isinstance(value, str) and _QUOTED_NUMBER.fullmatch(value):
            value = float(value)
        is_number = type(value) in (int, float) and math.isfinite(value)
        if not is_number or value < 0 or value > most or (value == 0 and not zero):
            is_too_large = is_number and value > most
            ceiling = f", at most {most:,.0f}" if most < 1e12 or is_too_large else ""
            self.wrong(key, f"a number {'from' if zero else 'above'} 0{ceiling}", number_fix(value))
        return float(value)

    def whole(self, key: str, *, zero: bool = False, most: float = 1e12) -> int | None:
        value = self.number(key, zero=zero, most=most)
        if value is not None and not value.is_integer():
            self.wrong(key, "a whole number")
        return None if value is None else int(value)

    def _path_of(self, key: str | None) -> str:
        return ".".join(str(part) for part in (self._path, key) if part)

    def _line_of(self, key: str | None) -> int:
        line: int = getattr(self.data, "lines", {}).get(key, self._line)
        return line


def number_fix(value: object) -> str:
    if not isinstance(value, str):
        return ""
    if "," in value:
        return "Write decimals with a point, and thousands with no mark: 1200.5."
    return "Write the number alone, with no unit. Times are in seconds, and memory is in MiB."
