"""Divide a run's cases into the rows of its leaderboard."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from pytest_nlsense.reporting.ranking.outcomes import (
    TaskOutcome,
    faulty_tasks,
    group_cases,
    selected_tasks,
    task_outcomes,
)
from pytest_nlsense.reporting.run_info import DeclaredTask, RunInfo
from pytest_nlsense.result import CaseResult


class RowKey(NamedTuple):
    """A candidate on one suite. `mode` is set only if the candidate has a row for each mode."""

    suite: str
    candidate: str
    mode: str | None

    @property
    def label(self) -> str:
        return f"{self.candidate} ({self.mode})" if self.mode else self.candidate


class Row(NamedTuple):
    key: RowKey
    tasks: dict[str, DeclaredTask]  # the suite's selected tasks
    left_out: set[str]  # the faulty ones
    cases: list[CaseResult]
    outcomes: dict[str, TaskOutcome]

    @property
    def counted(self) -> list[str]:
        return [task for task in self.tasks if task not in self.left_out]

    def value(self, figure: str, task: str) -> float:
        """Return `solved` or `score_all` on one task."""
        return getattr(self.outcomes[task], figure) if task in self.outcomes else 0.0


def candidates_in_several_modes(cases: Iterable[CaseResult]) -> set[str]:
    """Name the candidates that have the same sample of some task in more than one mode.

    Samples with different numbers stay together. A file with no valid code has no mode to detect,
    and moving it to a row of its own would raise the figures of the others.
    """
    modes: dict[tuple[str, str, int | None], str] = {}
    return {
        case.candidate
        for case in cases
        if case.status != "missing"
        and modes.setdefault((case.candidate, case.task, case.sample), case.mode) != case.mode
    }


def make_rows(
    run: RunInfo, cases: Sequence[CaseResult], by_mode: Collection[str] | None = None
) -> dict[RowKey, Row]:
    """Return each candidate's rows. `by_mode` overrides which ones get a row for each mode."""
    tasks, faulty = selected_tasks(run, cases), faulty_tasks(run, cases)
    # An invalid task file produces a broken case that belongs to no candidate.
    names = {*run.candidates, *(case.candidate for case in cases if case.status != "broken")}
    rows = {}
    for suite in sorted({task.suite for task in tasks.values()}):
        members = {name: task for name, task in tasks.items() if task.suite == suite}
        in_suite = [case for case in cases if case.task in members]
        split = candidates_in_several_modes(in_suite) if by_mode is None else by_mode
        by_candidate = group_cases(in_suite, lambda case: case.candidate)
        for name in sorted(names):
            own = by_candidate.get(name, [])
            modes = sorted({c.mode for c in own if c.status != "missing"}) if name in split else []
            for key in [RowKey(suite, name, mode) for mode in modes] or [RowKey(suite, name, None)]:
                subset = [c for c in own if key.mode in (None, c.mode) or c.status == "missing"]
                outcomes = task_outcomes(run, subset)
                rows[key] = Row(key, members, faulty & members.keys(), subset, outcomes)
    return rows
