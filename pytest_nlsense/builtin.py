"""The built-in sources, modes and metrics, registered as any plugin's are."""

import pluggy

from pytest_nlsense.agents.modes import Mode, builtin_modes
from pytest_nlsense.data.readers.file_source import builtin_sources
from pytest_nlsense.data.source import Source
from pytest_nlsense.evaluation.piqa import PiqaSource
from pytest_nlsense.scoring.builtin import builtin_metrics
from pytest_nlsense.scoring.metric import Metric

hookimpl = pluggy.HookimplMarker("pytest")


@hookimpl(trylast=True)
def pytest_nlsense_sources() -> list[Source]:
    return [*builtin_sources(), PiqaSource()]


@hookimpl(trylast=True)
def pytest_nlsense_modes() -> list[Mode]:
    return builtin_modes()


@hookimpl(trylast=True)
def pytest_nlsense_metrics() -> list[Metric]:
    return builtin_metrics()
