"""Describe and re-score the cases that ran on several recordings."""

from collections.abc import Iterator

from msgspec.structs import replace

from pytest_nlsense.reporting.report import Report
from pytest_nlsense.result import CaseResult, Trace
from pytest_nlsense.scoring import pooling
from pytest_nlsense.scoring.assessment import Assessment
from pytest_nlsense.scoring.metric import TimedMetric
from pytest_nlsense.scoring.tally import score_of
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.text import count

_MAX_LINES = 60


def score_lines(report: Report) -> Iterator[str]:
    """Yield each such case's score, since here the score is the result, passed or not."""
    tasks = {task.name: task for task in report.run.tasks}
    cases = [case for case in report.cases if case.recordings]
    for case in cases[:_MAX_LINES]:
        line = f"{case.id}: {case.score:.3f}"
        if case.recordings_interval:
            line += " [{:.2f}, {:.2f}]".format(*case.recordings_interval)
        line += f" on {count(len(case.recordings), f'{case.split} recording')}"
        task = tasks[case.task]
        if task.baselines and case.split == "test" and case.metric == task.metric:
            line += "; " + ", ".join(f"{name} {x:.2f}" for name, x in task.baselines.items())
        yield line
    if len(cases) > _MAX_LINES:
        yield f"... and {len(cases) - _MAX_LINES:,} more, in a report"


def rescore_recordings(
    case: CaseResult, full: CaseResult, rule: PassRule
) -> tuple[CaseResult, Assessment]:
    """Return `case` with new scores for its recordings, and its new pooled grade."""
    trace = full.trace or Trace()
    expected = Emitted(full.expected, trace.expected, trace.windows)
    actual = Emitted(full.outputs, trace.actual)
    tallies = pooling.tally_stored(rule, expected, actual, full.recordings)
    timed = bool(trace.windows) and isinstance(rule.metric, TimedMetric)
    pairs = zip(full.recordings, tallies, strict=True)
    case = replace(
        case,
        recordings=tuple(replace(each, score=score_of([own])) for each, own in pairs),
        recordings_interval=pooling.interval(tallies),
    )
    grade = pooling.pooled_grade(rule, tallies)
    headline = "" if grade.passed else grade.format_mismatch()
    if not timed:
        return case, Assessment(grade, headline)
    content = pooling.tally_stored(rule, expected, Emitted(full.outputs), full.recordings)
    return case, Assessment(grade, headline, True, full.latency, score_of(content))
