"""Remember which runs met a model outage, so that a run with a dead endpoint ends quickly."""

import threading
from collections.abc import Hashable

from cachetools import LRUCache

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.proxy import ModelUse
from pytest_nlsense.sandbox.execution import Execution
from pytest_nlsense.tasks.task import Task

_MAX_FAILED_RUNS = 16  # the cases of one task and agent are consecutive
_MAX_IN_A_ROW = 25


class Outages:
    """The runs that met an outage. Threads can share it."""

    def __init__(self) -> None:
        self._runs: LRUCache[Hashable, tuple[Execution, ModelUse]] = LRUCache(_MAX_FAILED_RUNS)
        self._streaks: dict[Hashable, tuple[int, str | None]] = {}  # the length, and the fault
        self._lock = threading.Lock()

    def earlier_run(self, key: Hashable) -> tuple[Execution, ModelUse] | None:
        """Return a failed run of the same program on the same data: it would make the same call."""
        with self._lock:
            return self._runs.get(key)

    def check(self, task: Task) -> None:
        """Raise NlsenseError if so many agents have met the outage that no more are tried."""
        with self._lock:
            length, fault = self._streaks.get(_group(task), (0, None))
        if length >= _MAX_IN_A_ROW:
            raise NlsenseError(
                f"{fault}\nThe agent was not run, as this broke {_MAX_IN_A_ROW} agents in a row."
            )

    def record_run(self, key: Hashable, execution: Execution, use: ModelUse) -> None:
        if use.outage:
            with self._lock:
                self._runs[key] = execution, use

    def record_agent(self, task: Task, use: ModelUse) -> None:
        with self._lock:
            length, _ = self._streaks.pop(_group(task), (0, None))
            if use.outage:
                self._streaks[_group(task)] = length + 1, use.fault

    def clear(self) -> None:
        with self._lock:
            self._runs.clear()
            self._streaks.clear()


def _group(task: Task) -> Hashable:
    """Group the tasks that need the same kind of model. Any other task is a group of its own."""
    return ("model", task.uses_model) if task.uses_model else ("task", task.name)
