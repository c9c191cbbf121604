"""The list of built-in sources, modes and metrics, registered through the hooks like any plugin's.

An extension with the same name replaces a built-in one. The built-in generators need the options
of `nlsense generate`, so that command registers them.
"""

from typing import get_args

import pluggy

from pytest_nlsense.agents.modes import Mode, builtin_modes
from pytest_nlsense.data.datasets.source import public_sources
from pytest_nlsense.data.readers import builtin_sources
from pytest_nlsense.data.source import Source
from pytest_nlsense.evaluation.piqa import PiqaSource
from pytest_nlsense.scoring.metric import Metric
from pytest_nlsense.scoring.metrics.accuracy import AccuracyMetric
from pytest_nlsense.scoring.metrics.aligned import AlignedMetric
from pytest_nlsense.scoring.metrics.chainstream import ChainStreamMetric, Measure, Strictness
from pytest_nlsense.scoring.metrics.f1 import F1Metric

hookimpl = pluggy.HookimplMarker("pytest")


def builtin_metrics() -> list[Metric]:
    chainstream = [
        ChainStreamMetric(strictness, measure)
        for strictness in get_args(Strictness)
        for measure in get_args(Measure)
    ]
    return [AlignedMetric(), AccuracyMetric(), F1Metric(), *chainstream]


@hookimpl(trylast=True)
def pytest_nlsense_sources() -> list[Source]:
    return [*builtin_sources(), PiqaSource(), *public_sources()]


@hookimpl(trylast=True)
def pytest_nlsense_modes() -> list[Mode]:
    return builtin_modes()


@hookimpl(trylast=True)
def pytest_nlsense_metrics() -> list[Metric]:
    return builtin_metrics()
