"""The hooks. Their imports are lazy, because pytest loads this file in every project."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pytest

    from pytest_nlsense import CaseResult, CodeTask, Generator, Metric, Mode, Source, Submission


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--lab-agents", metavar="FILE", help="test the agents in a JSON Lines file")


def pytest_nlsense_sources() -> list[Source]:
    from nlsense_lab.sqlite_source import SqliteSource

    return [SqliteSource()]


def pytest_nlsense_tasks() -> list[CodeTask | Path]:
    from nlsense_lab.scenarios import scenarios

    return [Path(__file__).with_name("pack"), *scenarios()]


def pytest_nlsense_generators() -> list[Generator]:
    from nlsense_lab.vote import Vote

    return [Vote()]


def pytest_nlsense_modes() -> list[Mode]:
    from nlsense_lab.flow import Flow

    return [Flow()]


def pytest_nlsense_candidates(config: pytest.Config) -> list[Submission]:
    if not (name := config.getoption("lab_agents")):
        return []
    from nlsense_lab.candidates import read_submissions

    return list(read_submissions(config.invocation_params.dir / name))


def pytest_nlsense_metrics() -> list[Metric]:
    from nlsense_lab.event_f1 import EventF1

    return [EventF1()]


def pytest_nlsense_case_finished(result: CaseResult) -> None:
    from nlsense_lab.history import record

    record("cases", [(result.id, result.status, result.score)])


def pytest_nlsense_report(report: Any) -> None:
    from nlsense_lab.history import record

    record("rankings", [(each.candidate, each.rank, each.score_all) for each in report.summary])
