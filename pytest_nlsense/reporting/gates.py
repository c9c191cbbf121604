"""Decide from a finished report whether a CI job passes: by a minimum, or by a paired test."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting.baseline import on_content
from pytest_nlsense.reporting.compare import match_rows, rescored_tasks
from pytest_nlsense.reporting.formatting import format_names, format_p_value, format_score
from pytest_nlsense.reporting.ranking.paired import ALPHA, paired_tests
from pytest_nlsense.reporting.ranking.rows import Row, make_rows
from pytest_nlsense.reporting.ranking.statistics import mean
from pytest_nlsense.reporting.ranking.summary import RANK_FIGURES
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.result import SCORE_EPSILON
from pytest_nlsense.text import count


class GateResult(NamedTuple):
    fails: bool
    lines: list[str]


class Minimum(NamedTuple):
    """The value of `--nlsense-fail-under`. `figure` is None for a bare number."""

    figure: str | None
    value: float

    def __str__(self) -> str:
        return f"{self.figure}={self.value:g}" if self.figure else f"{self.value:g}"


def parse_minimum(text: str) -> Minimum:
    figure, equals, number = (part.strip() for part in text.rpartition("="))
    try:
        value = float(number)
    except ValueError:
        value = None
    if value is None or (equals and figure not in RANK_FIGURES):
        raise NlsenseError(
            f"--nlsense-fail-under must be a number, solved=X or score_all=X, not {text!r}."
        )
    if not 0 <= value <= 1:
        raise NlsenseError(f"--nlsense-fail-under must be from 0 to 1, not {value}.")
    return Minimum(figure or None, value)


def check_minimum(report: Report, minimum: Minimum) -> GateResult:
    """Test each row. A bare number tests each candidate's `score_all` over all of its modes."""
    rows = make_rows(report.run, report.cases, by_mode=None if minimum.figure else ())
    figure = minimum.figure or "score_all"
    under = [
        _name(row, report)
        for row in rows.values()
        if (mean([row.value(figure, task) for task in row.counted]) or 0)
        < minimum.value - SCORE_EPSILON
    ]
    line = f"Under --nlsense-fail-under {minimum}: {', '.join(under) or 'no candidate'}."
    return GateResult(bool(under), [line])


def check_significant_drop(baseline: Report, report: Report) -> GateResult:
    """Fail if a row is significantly worse than in `baseline`, or fails and cannot be compared."""
    pairs, _, unmatched = match_rows(*_on_equal_terms(baseline, report))
    tests = [(new, test) for old, new in pairs for test in paired_tests(old, new)]
    # Only a drop counts, which is half of a two-sided p. The tests share the 5% (Bonferroni).
    limit = min(ALPHA, 2 * ALPHA / max(len(tests), 1))
    lines = [
        f"Significant drop for {_name(row, report)}: {test.task or test.figure} went from "
        f"{format_score(test.a)} to {format_score(test.b)} (p {format_p_value(test.p_value)}, "
        f"{test.worse:,} of {count(test.pairs, test.unit)} down and {test.better:,} up)."
        for row, test in tests
        if test.verdict == "worse" and test.p_value <= limit
    ]
    lines += _not_comparable(baseline, report, [(None, row) for row in unmatched] + [*pairs])
    return GateResult(bool(lines), lines or ["No significant drop from the baseline."])


def _on_equal_terms(*reports: Report) -> list[Report]:
    """Judge a task on content alone if only one of the runs judged its deadlines."""
    first, second = ({case.task for case in each.cases if case.timed} for each in reports)
    retimed = first ^ second
    return [
        replace(each, cases=[on_content(c) if c.task in retimed else c for c in each.cases])
        for each in reports
    ]


def _not_comparable(
    baseline: Report, report: Report, pairs: list[tuple[Row | None, Row]]
) -> Iterator[str]:
    rescored = rescored_tasks(baseline, report)
    for old, new in pairs:
        comparable = {*old.counted} - rescored if old else set()
        failing = {case.task for case in new.cases if case.status not in ("passed", "skipped")}
        if tasks := failing - comparable - new.left_out:
            yield (
                f"{_name(new, report)} fails where the baseline has no result under the same "
                f"metric: {format_names(tasks)}. Fix it, or create the baseline again."
            )


def _name(row: Row, report: Report) -> str:
    has_suites = len({entry.suite for entry in report.summary}) > 1
    return f"{row.key.label} on {row.key.suite}" if has_suites else row.key.label
