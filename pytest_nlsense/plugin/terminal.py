"""Write the nlsense section of pytest's terminal summary."""

import shutil
from collections.abc import Container, Generator, Iterator
from pathlib import Path

import pytest

from pytest_nlsense.reporting.formats.captions import tasks_with_no_agent
from pytest_nlsense.reporting.formats.terminal import summary_lines
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.text import count, printable, shown_path

_MAX_WARNINGS = 20
_MAX_NAMED_TASKS = 8


class ErrorGrouper:
    """Shows each cause of broken cases once. A dead endpoint may break thousands of them."""

    def __init__(self, case_ids: Container[str]) -> None:
        self._case_ids = case_ids

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(
        self, terminalreporter: "pytest.TerminalReporter"
    ) -> Generator[None, object, object]:
        errors = terminalreporter.stats.get("error", [])
        by_cause: dict[object, list[pytest.TestReport]] = {}
        for report in errors:
            cause = report.longreprtext if report.nodeid in self._case_ids else id(report)
            by_cause.setdefault(cause, []).append(report)
        for first, *others in by_cause.values():
            if others:
                note = f"The same cause breaks {count(len(others), 'more case')}."
                first.sections.append(("nlsense", note))
        all_errors, errors[:] = errors[:], [reports[0] for reports in by_cause.values()]
        try:
            return (yield)
        finally:
            errors[:] = all_errors  # pytest's final line must count them all


def write_summary(
    terminal: "pytest.TerminalReporter",
    report: Report | None,
    notes: list[str],
    warnings: list[str],
    errors: list[str],
    folder: Path | None,
) -> None:
    if not (report or warnings or errors):
        return
    terminal.section("nlsense")
    for warning in warnings[:_MAX_WARNINGS]:
        terminal.write_line(f"warning: {printable(warning)}", yellow=True)
    if len(warnings) > _MAX_WARNINGS:
        terminal.write_line(f"... and {len(warnings) - _MAX_WARNINGS:,} more", yellow=True)
    lines = summary_lines(report, shutil.get_terminal_size().columns) if report else []
    lines += _advice(report) if report else []
    if folder:
        notes = [*notes, f"Report: {shown_path(folder / 'report.html')}"]
    for line in lines + notes:
        terminal.write_line(printable(line))
    for error in errors:
        terminal.write_line(f"ERROR: {printable(error)}", red=True)


def _advice(report: Report) -> Iterator[str]:
    """Name the options that rank only the attempted tasks, and that show a pass's mistakes."""
    absent = set().union(*tasks_with_no_agent(report).values())
    attempted = sorted({case.task for case in report.cases} - absent)
    if absent and attempted:
        option = f'-k "{" or ".join(attempted)}"'
        how = f"add {option}" if len(attempted) <= _MAX_NAMED_TASKS else "select them with -k"
        yield f"To rank only the tasks that have an agent, {how}"
    # Studying the mistakes on the test recordings would spoil them as a test.
    passed = (case for case in report.cases if case.status == "passed" and case.split != "test")
    if imperfect := sum(case.score is not None and case.score < 1 for case in passed):
        yield (
            f"{count(imperfect, 'case')} passed with a score below 1. "
            "To see the mistakes, add --nlsense-threshold 1"
        )
