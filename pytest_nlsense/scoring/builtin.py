"""The metrics that come with the plugin."""

from typing import get_args

from pytest_nlsense.scoring.alignment.align import Aligned
from pytest_nlsense.scoring.metric import Metric
from pytest_nlsense.scoring.metrics.accuracy import Accuracy
from pytest_nlsense.scoring.metrics.chainstream import ChainStream, Measure, Strictness


def builtin_metrics() -> list[Metric]:
    chainstream = [
        ChainStream(strictness, measure)
        for strictness in get_args(Strictness)
        for measure in get_args(Measure)
    ]
    return [Aligned(), Accuracy(), *chainstream]
