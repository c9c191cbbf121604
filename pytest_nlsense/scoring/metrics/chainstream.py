"""The six metrics that reproduce ChainStream's evaluator, for comparison with published figures."""

from collections.abc import Sequence
from typing import Any, Literal

from pytest_nlsense.errors import TaskError
from pytest_nlsense.scoring.budget import MAX_PAIRS, WorkBudget
from pytest_nlsense.scoring.field_comparison import indel_ratio
from pytest_nlsense.scoring.metric import Metric
from pytest_nlsense.scoring.values import type_name
from pytest_nlsense.tasks.task import Output, Streams

Strictness = Literal["hard", "soft", "str"]
Measure = Literal["ed", "bleu"]
_Texts = list[str | None]  # an item's fields, with None for a missing one


class ChainStreamMetric(Metric):
    def __init__(self, strictness: Strictness, measure: Measure) -> None:
        self.name = f"chainstream-{strictness}-{measure}"
        self._strictness, self._measure = strictness, measure

    def score(self, expected: Streams, actual: Streams, outputs: Sequence[Output]) -> float:
        names = list(dict.fromkeys([*expected, *(output.name for output in outputs)]))
        total = sum(
            self._score_stream(name, expected.get(name, []), actual.get(name)) for name in names
        )
        return total / len(names) if names else 0.0

    def _score_stream(self, name: str, expected: list[Any], actual: list[Any] | None) -> float:
        if not expected:
            return 0.0
        if self._strictness != "str" and not isinstance(expected[0], dict):
            raise TaskError(
                f"The metric {self.name} takes its fields from the first expected item of "
                f"{name!r}, which is {type_name(expected[0])}, not a dict. Emit dicts, or use "
                "the metric `aligned`."
            )
        if actual is None:
            return 0.0
        budget = WorkBudget(name)
        if self._strictness == "str":
            return self._score_text(
                _stream_text(expected, budget), _stream_text(actual, budget), budget
            )
        fields = list(expected[0])
        if not fields:
            return 0.0
        wanted, got = (_field_texts(items, fields, budget) for items in (expected, actual))
        return self._best_total(wanted, got, budget) / len(expected)

    def _score_text(self, expected: str, actual: str, budget: WorkBudget) -> float:
        if expected == actual:
            return 1.0
        if self._measure == "bleu":
            from pytest_nlsense.scoring.metrics.bleu import BleuScores

            return float(BleuScores([expected], [actual], budget).rows(0, 1)[0, 0])
        budget.check_text(max(expected, actual, key=len))
        return indel_ratio(expected, actual, budget)

    def _best_total(
        self, expected: list[_Texts], actual: list[_Texts], budget: WorkBudget
    ) -> float:
        matched = 0
        for _ in range(2):  # equal tails, then equal heads
            while expected and actual and expected[-1] == actual[-1] and None not in actual[-1]:
                del expected[-1], actual[-1]
                matched += 1
            expected, actual = expected[::-1], actual[::-1]
        if not expected or not actual:
            return matched
        budget.check_pairs(len(expected), len(actual), MAX_PAIRS)
        return matched + self._exhaustive_total(expected, actual, budget)

    def _exhaustive_total(
        self, expected: list[_Texts], actual: list[_Texts], budget: WorkBudget
    ) -> float:
        import numpy as np

        from pytest_nlsense.scoring.alignment.exhaustive import Floats, best_ordered
        from pytest_nlsense.scoring.alignment.matrix import IndelRatios
        from pytest_nlsense.scoring.metrics.bleu import BleuScores

        for item in (*expected, *actual):
            budget.check_text(max(filter(None, item), key=len, default=""))
        measure = IndelRatios if self._measure == "ed" else BleuScores
        sides = zip(zip(*expected, strict=True), zip(*actual, strict=True), strict=True)
        columns = [measure(wanted, got, budget) for wanted, got in sides]
        needed = np.array([[text is not None for text in item] for item in expected])
        missing = np.array([[text is None for text in item] for item in actual]).T

        def rows(start: int, stop: int) -> Floats:
            totals = np.zeros((stop - start, len(actual)))
            for column in columns:
                totals += column.rows(start, stop)
            if self._strictness == "hard" and missing.any():
                totals[needed[start:stop] @ missing] = 0
            return totals / len(columns)

        return best_ordered(rows, len(expected), len(actual)).total


def _field_texts(items: list[Any], fields: list[str], budget: WorkBudget) -> list[_Texts]:
    dicts = (item if isinstance(item, dict) else {} for item in items)
    return [[_to_str(item[f], budget) if f in item else None for f in fields] for item in dicts]


def _stream_text(items: list[Any], budget: WorkBudget) -> str:
    converted = [
        {name: _to_str(value, budget) for name, value in item.items()}
        if isinstance(item, dict)
        else item
        for item in items
    ]
    return _to_str(converted, budget)


def _to_str(value: Any, budget: WorkBudget) -> str:
    try:
        return str(value)
    except ValueError:
        cause = "it holds an integer with too many digits to write as text"
        raise budget.error(cause, "Emit smaller numbers") from None
