"""The metrics that come with the plugin."""

from typing import get_args

from pytest_nlsense.scoring.metric import Metric
from pytest_nlsense.scoring.metrics.accuracy import AccuracyMetric
from pytest_nlsense.scoring.metrics.aligned import AlignedMetric
from pytest_nlsense.scoring.metrics.chainstream import ChainStreamMetric, Measure, Strictness


def builtin_metrics() -> list[Metric]:
    chainstream = [
        ChainStreamMetric(strictness, measure)
        for strictness in get_args(Strictness)
        for measure in get_args(Measure)
    ]
    return [AlignedMetric(), AccuracyMetric(), *chainstream]
