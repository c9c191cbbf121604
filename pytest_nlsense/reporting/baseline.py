"""Implement `--nlsense-baseline`: distinguish known failures from regressions."""

from pathlib import Path

from msgspec.structs import replace

from pytest_nlsense.reporting.formatting import format_outcome
from pytest_nlsense.reporting.report import load_report
from pytest_nlsense.result import SCORE_EPSILON, CaseResult
from pytest_nlsense.text import count, encodable

# Running cleanly is better than crashing, which is better than not running.
_STATUS_RANK = {"passed": 3, "mismatch": 2, "error": 1, "limit": 1, "missing": 0, "skipped": 0}


def is_worse(now: CaseResult, before: CaseResult) -> bool:
    """Return whether the status or the score got worse. Neither case may be `broken`."""
    return (
        _STATUS_RANK[now.status] < _STATUS_RANK[before.status]
        or (now.score or 0.0) < (before.score or 0.0) - SCORE_EPSILON
    )


def on_content(case: CaseResult) -> CaseResult:
    """Return the result that a case would have had if time were not judged."""
    if case.content_score is None:
        return case
    passes = case.content_score >= (case.threshold or 0.0) - SCORE_EPSILON
    status = "passed" if passes and case.status == "mismatch" else case.status
    return replace(case, status=status, score=case.content_score)


class Baseline:
    """The cases of an earlier report, loaded from its folder or its `report.json`."""

    def __init__(self, path: Path | str) -> None:
        report = self.report = load_report(path)
        known = {"passed", "mismatch", "error", "limit", "missing"}
        if report.run.options.get("require_all"):
            known.add("skipped")
        self._cases = {case.id: case for case in report.cases if case.status in known}
        self._only_content: set[str] = set()

    def xfail_reason(self, result: CaseResult) -> str | None:
        """Return the xfail reason if `result` is a known failure and is no worse, else None."""
        before = self._cases.get(encodable(result.id))
        if before is None or result.status in ("passed", "broken"):
            return None
        basis = ""
        if before.timed != result.timed and before.metric == result.metric:
            if result.timed and before.score is not None:
                self._only_content.add(result.id)
            result, before, basis = on_content(result), on_content(before), " on content alone"
        if is_worse(result, before):
            return None
        if before.score and before.metric != result.metric:
            return None  # scores from different metrics are not comparable
        now, then = (format_outcome(case.status, case.score) for case in (result, before))
        return f"no worse than the baseline{basis}: {now}, was {then}"

    def notes(self) -> list[str]:
        """Return the lines for the terminal summary."""
        if not self._only_content:
            return []
        return [
            f"{count(len(self._only_content), 'failing case')} compared with the baseline on "
            "content alone, because the baseline did not judge deadlines. To have a late agent "
            "fail the job, renew the baseline from a new --nlsense-report."
        ]
