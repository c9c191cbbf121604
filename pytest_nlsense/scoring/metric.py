"""The base class of all metrics, including those that `pytest_nlsense_metrics` returns."""

from collections.abc import Mapping, Sequence

from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.tasks.task import Output, Streams


class Metric:
    """Scores an agent's output against the expected one."""

    name: str

    def score(self, expected: Streams, actual: Streams, outputs: Sequence[Output]) -> float:
        """Return a score from 0 to 1. `outputs` declares the streams; `actual` may lack some."""
        raise NotImplementedError


class TimedMetric(Metric):
    """A built-in metric that also judges when items were emitted."""

    def score(self, expected: Streams, actual: Streams, outputs: Sequence[Output]) -> float:
        return self.score_timed(expected, actual, outputs, {})

    def score_timed(
        self,
        expected: Streams,
        actual: Streams,
        outputs: Sequence[Output],
        timings: Mapping[str, Timing],
    ) -> float:
        """Return a score from 0 to 1. A stream with no timing is judged on content alone."""
        raise NotImplementedError
