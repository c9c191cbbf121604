"""The hook specifications. Implement a hook in a `conftest.py` or an installed pytest plugin."""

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
    """Return data sources, for `source: {use: NAME}` or for files with a new suffix."""


@hookspec
def pytest_nlsense_tasks() -> Iterable[CodeTask | str | os.PathLike[str]] | None:
    """Return tasks built in code, or pack folders, to add to the run."""


@hookspec
def pytest_nlsense_generators() -> Iterable[Generator] | None:
    """Return agent generators, for `nlsense generate --strategy NAME`."""


@hookspec
def pytest_nlsense_modes() -> Iterable[Mode] | None:
    """Return modes for other agent frameworks. They are tried before the built-in ones."""


@hookspec
def pytest_nlsense_candidates(config: Any) -> Iterable[Submission] | None:
    """Return agents that do not come from an agent folder. `config` is the pytest config.

    Every xdist worker calls this, and must get the same agents.
    """


@hookspec
def pytest_nlsense_metrics() -> Iterable[Metric] | None:
    """Return metrics, for a task's `metric` key or `--nlsense-metric`."""


@hookspec
def pytest_nlsense_case_finished(result: CaseResult) -> None:
    """Receive each case's result when the case ends. Runs in the main process."""


@hookspec
def pytest_nlsense_report(report: Report) -> None:
    """Receive the finished report. Runs once, in the main process."""
