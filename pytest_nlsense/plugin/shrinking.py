"""Implement `--nlsense-shrink`. The process that ran a case shrinks it; the controller writes."""

import pytest
from msgspec.structs import replace

from pytest_nlsense.atomic import write_text
from pytest_nlsense.case.definition import Case
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.shrink.eligibility import FAILED, why_not_shrinkable
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.plugin import options
from pytest_nlsense.plugin.state import State
from pytest_nlsense.result import CaseResult
from pytest_nlsense.text import count, shown_path

_HINT = "To reduce a failing case to a few input items, add --nlsense-shrink."


class Shrinking:
    def __init__(self, state: State) -> None:
        config = state.config
        self._state = state
        self._is_on: bool = options.value(config, "shrink")
        self._may_call_models: bool = options.value(config, "shrink-models")
        self._max_trials = options.number(config, "shrink-trials", int)
        if self._max_trials is not None and self._max_trials < 1:
            raise NlsenseError(f"--nlsense-shrink-trials must be from 1, not {self._max_trials}.")
        for name in ("shrink-dir", "shrink-trials", "shrink-models"):
            if options.on_command_line(config, name) and not self._is_on:
                raise NlsenseError(f"--nlsense-{name} has no effect without --nlsense-shrink.")
        self._written: set[str] = set()
        self._could_help = False
        self.warnings: list[str] = []

    def shrink(self, case: Case, result: CaseResult) -> tuple[str, list[str]]:
        """Return text to add to a failure's message, and any scenario's file name and text."""
        if not self._is_on or result.status not in FAILED:
            return "", []
        from pytest_nlsense.case.shrink.run import DEFAULT_TRIALS, shrink_case

        state = self._state
        endpoint = state.endpoint if self._may_call_models else None
        executor = Executor(replace(state.settings, update=False), state.sandbox, endpoint)
        trials = self._max_trials or DEFAULT_TRIALS
        shrunk = shrink_case(case, result, state.registry, executor, trials)
        if (scenario := shrunk.scenario) is None:
            return f"\n\n{shrunk.message}", []
        path = shown_path(state.shrink_dir / scenario.file_name)
        return f"\n\n{shrunk.message}\n\nAs a scenario: {path}", [scenario.file_name, scenario.text]

    def record(self, report: pytest.TestReport, case: Case | None, result: CaseResult) -> None:
        """Write the scenario that came with a report. Call this only in the controller."""
        if case and report.failed and result.status in FAILED:
            self._could_help |= why_not_shrinkable(case.task, result) is None
        if scenario := vars(report).pop("nlsense_scenario", None):
            name, text = scenario
            try:
                write_text(self._state.shrink_dir / name, text)
                self._written.add(name)
            except NlsenseError as error:
                self.warnings.append(f"{error} Choose another folder with --nlsense-shrink-dir.")

    def notes(self) -> list[str]:
        """Return the lines for the run's summary."""
        if self._written:
            files = (
                f"{count(len(self._written), 'scenario')} to {shown_path(self._state.shrink_dir)}"
            )
            return [f"Wrote {files}. To keep one as a test, move it into tasks/."]
        return [_HINT] if self._could_help and not self._is_on else []
