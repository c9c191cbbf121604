"""The base class of all metrics, including those that `pytest_nlsense_metrics` returns."""

from collections.abc import Sequence

from pytest_nlsense.tasks.task import Output, Streams


class Metric:
    """Scores an agent's output against the expected one."""

    name: str

    def score(self, expected: Streams, actual: Streams, outputs: Sequence[Output]) -> float:
        """Return a score from 0 to 1. `outputs` declares the streams; `actual` may lack some."""
        raise NotImplementedError
