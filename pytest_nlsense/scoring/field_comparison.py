"""How one expected item compares with one actual item, field by field."""

from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from typing import Any

from msgspec import Struct

from pytest_nlsense.scoring import values
from pytest_nlsense.scoring.budget import Budget
from pytest_nlsense.tasks.task import FieldType, Output, Streams

_SCALARS = frozenset({str, int, float, bool, type(None)})
_TYPE_BY_VALUE: dict[type, FieldType] = {
    str: "text",
    int: "number",
    float: "number",
    bool: "bool",
}
_DEFAULT_TOLERANCE = 1e-9
_ROUNDING = 1e-15  # in floats, 1.1 is a little over 0.1 from 1.0
_HALF_MICROSECOND = 5e-7


class Absent(Enum):
    """Stands for the value of a field that an item does not have."""

    FIELD = "the dict lacks the field"
    DICT = "the item is not a dict"


class Rule(Struct, frozen=True):
    """How to compare one field. With no name, the field is the whole of an item."""

    name: str | None
    type: FieldType
    key: bool = False
    tolerance: float | None = None
    relative: bool = False

    @property
    def graded(self) -> bool:
        """Whether a value can be partly right. A key cannot."""
        return self.type == "text" and not self.key

    @property
    def ranged(self) -> bool:
        """Whether the right values are a range of numbers, not just one."""
        return self.type == "time" or (self.type == "number" and self.tolerance != 0)

    def bounds(self, expected: float) -> tuple[float, float]:
        """The least and the greatest right value of a `ranged` field."""
        size = abs(expected)
        margin = (self.tolerance or 0.0) * (size if self.relative else 1)
        if self.type == "time":
            margin += _HALF_MICROSECOND
        elif self.tolerance is None:
            margin = _DEFAULT_TOLERANCE * (size if size > 1 else 1)
        else:
            margin += size * _ROUNDING + margin * _ROUNDING
        return expected - margin, expected + margin


def streams_to_score(
    expected: Streams, actual: Streams, outputs: Sequence[Output]
) -> Iterable[tuple[Output, list[Any], list[Any]]]:
    """Each output with its expected and actual items. With none declared, every stream counts."""
    for output in outputs or [Output(name) for name in expected | actual]:
        yield output, expected.get(output.name, []), actual.get(output.name, [])


class Comparer:
    """Compares the items of one stream."""

    def __init__(self, output: Output, budget: Budget | None = None) -> None:
        self.budget = budget or Budget(output.name)
        self.declared = tuple(
            Rule(field.name, field.type, field.key, field.tolerance, field.relative)
            for field in output.fields or ()
        )
        self._named = {rule.name: rule for rule in self.declared}
        self._cleaned: dict[str, str] = {}

    def rules(self, expected: Any) -> Sequence[Rule]:
        """The fields by which an expected item is compared. There is at least one."""
        if len(self.declared) == 1 or (self.declared and isinstance(expected, dict)):
            return self.declared
        if expected and isinstance(expected, dict):
            return [_untyped(name, value) for name, value in expected.items()]
        return [_untyped(None, expected)]

    def value(self, rule: Rule, item: Any) -> Any:
        if isinstance(item, dict):
            # As a whole item, a dict has only extra fields, and those are ignored.
            return {} if rule.name is None else item.get(rule.name, Absent.FIELD)
        return item if rule.name is None or len(self.declared) == 1 else Absent.DICT

    def read(self, rule: Rule, value: Any) -> Any:
        """`value` as the rule's type. If it is None, the value matches only its equal."""
        kind = rule.type
        if kind == "number":
            return values.read_number(value)
        if kind == "time":
            return values.read_time(value)
        if kind == "bool":
            return values.read_bool(value)
        if kind == "label" and type(value) is int and values.read_number(value) is not None:
            return str(value)
        if kind in ("text", "label") and isinstance(value, str):
            if (cleaned := self._cleaned.get(value)) is None:
                cleaned = self._cleaned[value] = values.clean(value, self.budget)
            return cleaned
        return None

    def identity(self, rule: Rule, value: Any) -> Hashable:
        """A key that the agreeing values of a field share, unless it is `ranged`."""
        read = self.read(rule, value)
        return (values.freeze(value),) if read is None else read

    def agree(self, rule: Rule, expected: Any, actual: Any) -> bool:
        """Whether two values have a similarity of 1."""
        if type(expected) is str and expected == actual:
            return True
        wanted, got = self.read(rule, expected), self.read(rule, actual)
        if wanted is None or got is None:
            return wanted is got and values.same_json(expected, actual)
        if rule.ranged:
            low, high = rule.bounds(float(wanted))
            return low <= float(got) <= high
        return bool(wanted == got)

    def differing(self, expected: Any, actual: Any) -> list[Rule]:
        return [
            rule
            for rule in self.rules(expected)
            if not self.agree(rule, self.value(rule, expected), self.value(rule, actual))
        ]

    def matches(self, expected: Any, actual: Any) -> bool:
        """Whether two items have a similarity of 1."""
        return self.matching_run([expected], [actual], [(0, 0)]) == 1

    def matching_run(
        self, expected: Sequence[Any], actual: Sequence[Any], pairs: Iterable[tuple[int, int]]
    ) -> int:
        """How many pairs of indexes match before one does not. All right answers take this loop."""
        named, lacking, length = self._named, Absent.FIELD, 0
        for i, j in pairs:
            wanted, got = expected[i], actual[j]
            if type(wanted) is dict and type(got) is dict:
                for name in named or wanted:
                    x, y = wanted.get(name, lacking), got.get(name, lacking)
                    if type(x) is type(y) and type(x) in _SCALARS and x == y:
                        continue
                    if not self.agree(named[name] if named else _untyped(name, x), x, y):
                        return length
            elif self.differing(wanted, got):
                return length
            length += 1
        return length

    def similarity(self, expected: Any, actual: Any) -> float:
        rules = self.rules(expected)
        total, texts = 0.0, []
        for rule in rules:
            x, y = self.value(rule, expected), self.value(rule, actual)
            if self.agree(rule, x, y):
                total += 1
            elif rule.key:
                return 0.0
            elif rule.graded and isinstance(x, str) and isinstance(y, str):
                texts.append((self.read(rule, x), self.read(rule, y)))
        for x, y in texts:
            total += indel_ratio(x, y, self.budget)
        return total / len(rules)


def indel_ratio(one: str, other: str, budget: Budget) -> float:
    import rapidfuzz.distance

    shorter, longer = sorted((len(one), len(other)))
    budget.spend((shorter // 64 + 20) * longer)  # the 20 is for indexing the longer text
    return rapidfuzz.distance.Indel.normalized_similarity(one, other)


def _untyped(name: str | None, expected: Any) -> Rule:
    return Rule(name, _TYPE_BY_VALUE.get(type(expected), "json"))
