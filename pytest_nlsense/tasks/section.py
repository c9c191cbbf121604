"""Typed access to one mapping of a task file, with errors that name the file, line and key."""

import math
import re
from collections.abc import Collection, Mapping
from typing import Any, NoReturn

from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.text import shorten

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_QUOTED_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_MAX_NUMBER = 1e12


class Section:
    def __init__(
        self, data: Mapping[str, Any], file_name: str, path: str = "", line: int = 0
    ) -> None:
        self.data = data
        self._file_name = file_name
        self._path = path
        self._line = line or getattr(data, "line", 0)

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    def fail(self, key: str | None, problem: str) -> NoReturn:
        line = self._key_line(key)
        location = f"{self._file_name}:{line}" if line else self._file_name
        path = self._key_path(key)
        raise TaskError(f"{location}: {path}: {problem}" if path else f"{location}: {problem}")

    def fail_expected(self, key: str, wanted: str, fix: str = "") -> NoReturn:
        """Raise an error that says what the value must be, and what it is."""
        value = self.data.get(key)
        found = "empty" if value is None else shorten(repr(value), 60)
        self.fail(key, f"must be {wanted}, but is {found}. {fix}".rstrip())

    def check_keys(self, keys: Collection[str]) -> None:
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
            self.fail_expected(key, wanted)
        return self.nested(key, value)

    def nested(self, key: str, data: Mapping[str, Any]) -> "Section":
        return Section(data, self._file_name, self._key_path(key), self._key_line(key))

    def text(self, key: str) -> str | None:
        value = self.data.get(key)
        if type(value) is int:  # such as a column named 2026
            return str(value)
        if value is not None and not isinstance(value, str):
            self.fail_expected(key, "text", "Put it in quotes.")
        return value

    def path(self, key: str) -> str | None:
        value = self.text(key)
        if value is not None and re.search(r"[\x00-\x1f\x85\u2028\u2029]", value.rstrip("\n")):
            self.fail_expected(
                key, "a path", "In double quotes a backslash starts an escape: write / for it."
            )
        return value

    def text_list(self, key: str) -> tuple[str, ...]:
        value = self.data.get(key)
        if isinstance(value, str) and ", " in value:
            self.fail_expected(key, "a list", "Put it in brackets: [a, b].")
        values = value if isinstance(value, list | tuple) else [] if value is None else [value]
        if not all(type(each) in (str, int, float) for each in values):
            self.fail_expected(key, "a list of words or numbers")
        return tuple(map(str, values))

    def boolean(self, key: str, default: bool) -> bool:
        value = self.data.get(key, default)
        if isinstance(value, str):
            value = _BOOLEANS.get(value.lower())
        if not isinstance(value, bool):
            self.fail_expected(key, "true or false")
        return value

    def choice(self, key: str, choices: Collection[str]) -> Any:
        value = self.data.get(key)
        if isinstance(value, str) and value.lower() in choices:
            return value.lower()
        if value is not None and (not isinstance(value, str) or value not in choices):
            found = shorten(repr(value), 60)
            self.fail(key, f"{found} is not valid. {did_you_mean(str(value), choices)}")
        return value

    def number(
        self, key: str, *, allow_zero: bool = False, maximum: float = _MAX_NUMBER
    ) -> float | None:
        value = self.data.get(key)
        if value is None:
            return None
        if isinstance(value, str) and _QUOTED_NUMBER.fullmatch(value):
            value = float(value)
        is_number = type(value) in (int, float) and math.isfinite(value)
        if not is_number or value < 0 or value > maximum or (value == 0 and not allow_zero):
            is_too_large = is_number and value > maximum
            ceiling = f", at most {maximum:,.0f}" if maximum < _MAX_NUMBER or is_too_large else ""
            floor = "from 0" if allow_zero else "above 0"
            self.fail_expected(key, f"a number {floor}{ceiling}", number_fix(value))
        return float(value)

    def integer(
        self, key: str, *, allow_zero: bool = False, maximum: float = _MAX_NUMBER
    ) -> int | None:
        value = self.number(key, allow_zero=allow_zero, maximum=maximum)
        if value is not None and not value.is_integer():
            self.fail_expected(key, "a whole number")
        return None if value is None else int(value)

    def _key_path(self, key: str | None) -> str:
        return ".".join(str(part) for part in (self._path, key) if part)

    def _key_line(self, key: str | None) -> int:
        line: int = getattr(self.data, "lines", {}).get(key, self._line)
        return line


def number_fix(value: object) -> str:
    """Suggest how to fix text that should have been a number."""
    if not isinstance(value, str):
        return ""
    if "," in value:
        return "Write decimals with a point, and thousands with no separator: 1200.5."
    return "Write the number alone, with no unit. Times are in seconds, and memory is in MiB."
