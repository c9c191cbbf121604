"""`--nlsense-baseline`: telling a known failure from a regression."""

from pathlib import Path

from pytest_nlsense.reporting.leaderboard import verdict
from pytest_nlsense.reporting.report import load_report
from pytest_nlsense.result import SLACK, CaseResult
from pytest_nlsense.text import encodable

# Running cleanly is better than crashing, which is better than not running.
_STANDING = {"passed": 3, "mismatch": 2, "error": 1, "limit": 1, "missing": 0, "skipped": 0}


def is_worse(now: CaseResult, before: CaseResult) -> bool:
    """Whether the status or the score fell. Neither case may be `broken`."""
    return (
        _STANDING[now.status] < _STANDING[before.status]
        or (now.score or 0.0) < (before.score or 0.0) - SLACK
    )


class Baseline:
    """The failures of an earlier report: a folder, or its `report.json`."""

    def __init__(self, path: Path | str) -> None:
        report = load_report(path)
        failing = {"mismatch", "error", "limit", "missing"}
        if report.run.options.get("require_all"):
            failing.add("skipped")
        self._failures = {case.id: case for case in report.cases if case.status in failing}

    def xfail_reason(self, result: CaseResult) -> str | None:
        """The xfail reason, if `result` fails, failed in the baseline too, and is no worse."""
        before = self._failures.get(encodable(result.id))
        if before is None or result.status in ("passed", "broken") or is_worse(result, before):
            return None
        if before.score and before.metric != result.metric:
            return None  # scores under two metrics say nothing about each other
        now, then = (verdict(case.status, case.score) for case in (result, before))
        return f"no worse than the baseline: {now}, was {then}"
