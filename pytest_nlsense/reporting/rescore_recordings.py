"""Re-score the cases that ran on several recordings."""

from msgspec.structs import replace

from pytest_nlsense.result import CaseResult, Trace
from pytest_nlsense.scoring import pooling
from pytest_nlsense.scoring.assessment import Assessment
from pytest_nlsense.scoring.metric import TimedMetric
from pytest_nlsense.scoring.tally import score_of
from pytest_nlsense.scoring.verdict import Emitted, PassRule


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
