"""Edge cases for the `fridge_warm` agent, built in code instead of as one task file each."""

from collections.abc import Iterator
from typing import Any

from pytest_nlsense import CodeTask

# The temperatures, and the indexes of those that must be reported.
_SCENARIOS: dict[str, tuple[list[float], list[int]]] = {
    "exactly_eight": ([5, 8, 8, 8.1], [3]),
    "from_the_start": ([9, 10, 5], [0]),
    "twice": ([5, 9, 9.5, 7, 12], [1, 4]),
}


def scenarios() -> Iterator[CodeTask]:
    for name, (temperatures, reported) in _SCENARIOS.items():
        readings = [
            {"at": f"2026-03-02T08:{minute:02}:00", "fridge": "vaccines", "celsius": celsius}
            for minute, celsius in enumerate(temperatures)
        ]
        fields = {"at": {"type": "time", "key": True}, "fridge": "label", "celsius": "number"}
        declaration: dict[str, Any] = {
            "description": "Report each reading at which a fridge first goes above 8 degrees.",
            "agent": "fridge_warm",
            "inputs": {"readings": {"items": readings, "time": {"field": "at"}}},
            "outputs": {"alerts": {"items": [readings[n] for n in reported], "fields": fields}},
        }
        yield CodeTask(f"fridge_warm_{name}", declaration, domain="cold_chain")
