"""Every extension point. Implement one in a `conftest.py` or an installed pytest plugin."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    import os
    from collections.abc import Iterable

    from pytest_nlsense.agents.modes import Mode
    from pytest_nlsense.agents.source import Submission
    from pytest_nlsense.data.source import Source
    from pytest_nlsense.generate.generator import Generator
    from pytest_nlsense.reporting.report import Report
    from pytest_nlsense.result import CaseResult
    from pytest_nlsense.scoring.metric import Metric
    from pytest_nlsense.tasks.catalog import CodeTask

hookspec = pluggy.HookspecMarker("pytest")


@hookspec
def pytest_nlsense_sources() -> Iterable[Source] | None:
    """Data interfaces, for `source: {use: NAME}` or for files with a new suffix."""


@hookspec
def pytest_nlsense_tasks() -> Iterable[CodeTask | str | os.PathLike[str]] | None:
    """Tasks built in code, and the folders of packs. They join the run's own packs."""


@hookspec
def pytest_nlsense_generators() -> Iterable[Generator] | None:
    """Ways to turn a description into code, for `nlsense generate --strategy NAME`."""


@hookspec
def pytest_nlsense_modes() -> Iterable[Mode] | None:
    """Modes for other agent frameworks. They are tried before the built-in ones."""


@hookspec
def pytest_nlsense_candidates(config: Any) -> Iterable[Submission] | None:
    """Agents from somewhere other than a folder. `config` is pytest's.

    Every xdist worker calls this, and must get the same agents.
    """


@hookspec
def pytest_nlsense_metrics() -> Iterable[Metric] | None:
    """Metrics, for a task's `metric` key or `--nlsense-metric`."""


@hookspec
def pytest_nlsense_case_finished(result: CaseResult) -> None:
    """Called once for each case, in the main process, as it ends."""


@hookspec
def pytest_nlsense_report(report: Report) -> None:
    """Called once, in the main process, with the finished report."""
