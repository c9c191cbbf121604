"""The `aligned` metric, which scores the best matching of each stream's items."""

from collections.abc import Mapping, Sequence
from typing import Any

from pytest_nlsense.scoring.alignment.align import align
from pytest_nlsense.scoring.alignment.matching import Matching
from pytest_nlsense.scoring.field_comparison import streams_to_score
from pytest_nlsense.scoring.metric import TimedMetric
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.tasks.task import Output, Streams


class AlignedMetric(TimedMetric):
    name = "aligned"

    def score_timed(
        self,
        expected: Streams,
        actual: Streams,
        outputs: Sequence[Output],
        timings: Mapping[str, Timing],
    ) -> float:
        scores = [
            stream_score(align(output, wanted, got, timings.get(output.name)), wanted, got)
            for output, wanted, got in streams_to_score(expected, actual, outputs)
            if wanted or got
        ]
        return sum(scores) / len(scores) if scores else 1.0


def stream_score(matching: Matching, expected: list[Any], actual: list[Any]) -> float:
    """Return one stream's score. A missing item and an extra item cost the same."""
    return 2 * matching.total / (len(expected) + len(actual)) if expected or actual else 1.0
