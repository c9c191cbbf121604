"""Implement `--nlsense-baseline`: distinguish known failures from regressions."""

from pathlib import Path

from pytest_nlsense.reporting.formatting import format_outcome
from pytest_nlsense.reporting.report import load_report
from pytest_nlsense.result import SCORE_EPSILON, CaseResult
from pytest_nlsense.text import encodable

# Running cleanly is better than crashing, which is better than not running.
_STATUS_RANK = {"passed": 3, "mismatch": 2, "error": 1, "limit": 1, "missing": 0, "skipped": 0}


def is_worse(now: CaseResult, before: CaseResult) -> bool:
    """Return whether the status or the score got worse. Neither case may be `broken`."""
    return (
        _STATUS_RANK[now.status] < _STATUS_RANK[before.status]
        or (now.score or 0.0) < (before.score or 0.0) - SCORE_EPSILON
    )


class Baseline:
    """The failed cases of an earlier report, loaded from its folder or its `report.json`."""

    def __init__(self, path: Path | str) -> None:
        report = load_report(path)
        failing = {"mismatch", "error", "limit", "missing"}
        if report.run.options.get("require_all"):
            failing.add("skipped")
        self._failures = {case.id: case for case in report.cases if case.status in failing}

    def xfail_reason(self, result: CaseResult) -> str | None:
        """Return the xfail reason if `result` is a known failure and is no worse, else None."""
        before = self._failures.get(encodable(result.id))
        if before is None or result.status in ("passed", "broken") or is_worse(result, before):
            return None
        if before.score and before.metric != result.metric:
            return None  # scores from different metrics are not comparable
        now, then = (format_outcome(case.status, case.score) for case in (result, before))
        return f"no worse than the baseline: {now}, was {then}"
