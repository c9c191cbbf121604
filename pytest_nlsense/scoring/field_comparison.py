"""Compare one expected item with one actual item, field by field."""

from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from typing import Any

from msgspec import Struct

from pytest_nlsense.scoring import values
from pytest_nlsense.scoring.budget import WorkBudget
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.tasks.task import TYPE_BY_VALUE, FieldType, Output, Streams

_SCALARS = frozenset({str, int, float, bool, type(None)})
_DEFAULT_TOLERANCE = 1e-9
_ROUNDING = 1e-15  # in floats, 1.1 is a little over 0.1 from 1.0
_HALF_MICROSECOND = 5e-7
_WHOLE_MARGIN = 0.25  # allows for rounding, and never reaches the next whole number
_EXACT_FLOATS = 2**53  # floats cannot tell larger integers apart


class Absent(Enum):
    """A placeholder for the value of a field that an item does not have."""

    FIELD = "the dict lacks the field"
    DICT = "the item is not a dict"


class FieldRule(Struct, frozen=True):
    """How to compare one field. With no name, the rule applies to the whole item."""

    name: str | None
    type: FieldType
    key: bool = False
    tolerance: float | None = None
    relative: bool = False
    exact: bool = False

    @property
    def partial_credit(self) -> bool:
        """Whether a value can earn partial credit. A key cannot."""
        return self.type == "text" and not self.key

    @property
    def ranged(self) -> bool:
        """Whether a range of numbers matches, rather than one value."""
        return self.type == "time" or (self.type == "number" and self.tolerance != 0)

    def is_long_integer(self, value: object) -> bool:
        """Check whether a parsed value, such as a 64-bit id, needs an exact comparison."""
        is_exact = self.type == "number" and not self.tolerance
        return is_exact and type(value) is int and abs(value) >= _EXACT_FLOATS

    def bounds(self, expected: float) -> tuple[float, float]:
        """Return the lowest and highest matching values of a `ranged` field."""
        size = abs(float(expected))
        margin = (self.tolerance or 0.0) * (size if self.relative else 1)
        if self.type == "time":
            margin += _HALF_MICROSECOND
        elif self.tolerance is None:
            margin = _DEFAULT_TOLERANCE * (size if size > 1 else 1)
            if isinstance(expected, int) or (size < _EXACT_FLOATS and expected.is_integer()):
                margin = min(margin, _WHOLE_MARGIN)
        else:
            margin += size * _ROUNDING + margin * _ROUNDING
        return expected - margin, expected + margin


def streams_to_score(
    expected: Streams, actual: Streams, outputs: Sequence[Output]
) -> Iterable[tuple[Output, list[Any], list[Any]]]:
    """Yield each output with its expected and actual items. With no outputs, use every stream."""
    for output in outputs or [Output(name) for name in expected | actual]:
        yield output, expected.get(output.name, []), actual.get(output.name, [])


class Comparer:
    """Compares the items of one stream."""

    def __init__(self, output: Output, budget: WorkBudget | None = None) -> None:
        self.budget = budget or WorkBudget(output.name)
        self.declared = tuple(
            FieldRule(
                field.name, field.type, field.key, field.tolerance, field.relative, field.exact
            )
            for field in output.fields or ()
        )
        # If every field is hidden, only time tells items apart.
        self.compares_nothing = output.fields == ()
        if self.compares_nothing:
            self.declared = (FieldRule(None, "json"),)
        self._named = {rule.name: rule for rule in self.declared}
        self._normalized: dict[str, str] = {}

    def rules(self, expected: Any) -> Sequence[FieldRule]:
        """Return the rules for comparing against an expected item. There is at least one."""
        if len(self.declared) == 1 or (self.declared and isinstance(expected, dict)):
            return self.declared
        if expected and isinstance(expected, dict):
            return [_infer_rule(name, value) for name, value in expected.items()]
        return [_infer_rule(None, expected)]

    def value(self, rule: FieldRule, item: Any) -> Any:
        if self.compares_nothing:
            return None
        if isinstance(item, dict):
            # As a whole item, a dict has only extra fields, and those are ignored.
            return {} if rule.name is None else item.get(rule.name, Absent.FIELD)
        return item if rule.name is None or len(self.declared) == 1 else Absent.DICT

    def parse(self, rule: FieldRule, value: Any) -> Any:
        """Parse `value` as the rule's type. None means that it matches only an equal value."""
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
            if rule.exact:
                self.budget.check_text(value)
                return value
            if (normalized := self._normalized.get(value)) is None:
                normalized = self._normalized[value] = values.normalize_text(value, self.budget)
            return normalized
        return None

    def equality_key(self, rule: FieldRule, value: Any) -> Hashable:
        """Return a key that matching values share. It ignores the tolerance of a `ranged` field."""
        parsed = self.parse(rule, value)
        return (values.freeze(value),) if parsed is None else parsed

    def values_match(self, rule: FieldRule, expected: Any, actual: Any) -> bool:
        """Return whether two values have a similarity of 1."""
        if type(expected) is str and expected == actual:
            return True
        wanted, got = self.parse(rule, expected), self.parse(rule, actual)
        if wanted is None or got is None:
            return wanted is got and values.same_json(expected, actual)
        if rule.ranged and not (rule.is_long_integer(wanted) and rule.is_long_integer(got)):
            low, high = rule.bounds(wanted)
            return low <= float(got) <= high
        return bool(wanted == got)

    def differing(self, expected: Any, actual: Any) -> list[FieldRule]:
        return [
            rule
            for rule in self.rules(expected)
            if not self.values_match(rule, self.value(rule, expected), self.value(rule, actual))
        ]

    def matches(self, expected: Any, actual: Any) -> bool:
        """Return whether two items have a similarity of 1."""
        return self.matching_run([expected], [actual], [(0, 0)]) == 1

    def matching_run(
        self,
        expected: Sequence[Any],
        actual: Sequence[Any],
        pairs: Iterable[tuple[int, int]],
        timing: Timing | None = None,
    ) -> int:
        """Count the index pairs that match before the first mismatch. This is the hot loop."""
        named, missing, length = self._named, Absent.FIELD, 0
        for i, j in pairs if timing is None else timing.while_on_time(pairs):
            wanted, got = expected[i], actual[j]
            if type(wanted) is dict and type(got) is dict:
                for name in named or wanted:
                    x, y = wanted.get(name, missing), got.get(name, missing)
                    if type(x) is type(y) and type(x) in _SCALARS and x == y:
                        continue
                    if not self.values_match(named[name] if named else _infer_rule(name, x), x, y):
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
            if self.values_match(rule, x, y):
                total += 1
            elif rule.key:
                return 0.0
            elif rule.partial_credit and isinstance(x, str) and isinstance(y, str):
                texts.append((self.parse(rule, x), self.parse(rule, y)))
        for x, y in texts:
            total += indel_ratio(x, y, self.budget)
        return total / len(rules)


def indel_ratio(one: str, other: str, budget: WorkBudget) -> float:
    import rapidfuzz.distance

    shorter, longer = sorted((len(one), len(other)))
    budget.spend((shorter // 64 + 20) * longer)  # the 20 is for indexing the longer text
    return rapidfuzz.distance.Indel.normalized_similarity(one, other)


def _infer_rule(name: str | None, expected: Any) -> FieldRule:
    return FieldRule(name, TYPE_BY_VALUE.get(type(expected), "json"))
