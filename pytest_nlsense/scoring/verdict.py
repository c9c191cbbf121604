"""The pass rule. Cases, task checks, mutants and re-scoring all decide pass or fail here."""

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct

from pytest_nlsense.errors import ExtensionError, extension_errors, name_of
from pytest_nlsense.result import SCORE_EPSILON, Windows
from pytest_nlsense.scoring.metric import Metric, TimedMetric
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.tasks.task import Output, Streams


class Emitted(Struct, frozen=True):
    """One side of a comparison: each stream's items and, if known, when they were emitted.

    Time is judged on a stream that has `windows` on the expected side and `times` on the other.
    """

    outputs: Streams
    times: dict[str, list[float]] = {}
    windows: dict[str, Windows] = {}


class Grade(Struct, frozen=True):
    """A score and the threshold that it has to reach."""

    score: float
    threshold: float
    metric: str
    timings: dict[str, Timing] = {}  # of the streams on which time was judged

    @property
    def passed(self) -> bool:
        return self.score >= self.threshold - SCORE_EPSILON

    def format_score(self) -> str:
        """Use three decimals, or more if a failing score would round up to the threshold."""
        digits = 3 if self.passed else max(3, math.ceil(-math.log10(self.threshold - self.score)))
        return f"{self.score:.{digits}f}"

    def format_mismatch(self) -> str:
        """Return the first line of a `mismatch` message."""
        score = self.format_score()
        return f"mismatch: score {score} < threshold {self.threshold:g} ({self.metric})"


class PassRule(Struct, frozen=True):
    """What it takes to pass a task with these output streams."""

    metric: Metric
    threshold: float
    outputs: Sequence[Output]

    def grade(self, expected: Emitted, actual: Emitted) -> Grade:
        """Score `actual` against `expected`. May raise TooLargeToScore."""
        timings = self.timings(expected, actual)
        score = checked_score(self.metric, expected.outputs, actual.outputs, self.outputs, timings)
        return Grade(score, self.threshold, self.metric.name, timings)

    def timings(self, expected: Emitted, actual: Emitted) -> dict[str, Timing]:
        """Return the times of each stream on which time is judged."""
        return {
            name: Timing.of(windows, actual.times[name])
            for name, windows in expected.windows.items()
            if isinstance(self.metric, TimedMetric) and name in actual.times
        }


def checked_score(
    metric: Metric,
    expected: Streams,
    actual: Streams,
    outputs: Sequence[Output],
    timings: Mapping[str, Timing] | None = None,
) -> float:
    """Call a metric, and raise ExtensionError if it fails or returns a value outside 0 to 1."""
    with extension_errors(f"The metric {name_of(metric)}"):
        if timings and isinstance(metric, TimedMetric):
            score = metric.score_timed(expected, actual, outputs, timings)
        else:
            score = float(metric.score(expected, actual, outputs))
    if not -SCORE_EPSILON <= score <= 1 + SCORE_EPSILON:
        raise ExtensionError(
            f"The metric {name_of(metric)} returned {score}, not a score from 0 to 1."
        )
    return min(max(score, 0.0), 1.0)
