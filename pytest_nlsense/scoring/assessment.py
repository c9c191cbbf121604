"""Grade an output, and measure its latency and content score. Cases and re-scoring share this."""

from msgspec import Struct

from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.result import Latency
from pytest_nlsense.scoring.latency import measure_latency, off_time_summary, rough_off_time_summary
from pytest_nlsense.scoring.verdict import Emitted, Grade, PassRule


class Assessment(Struct, frozen=True):
    grade: Grade
    headline: str = ""  # the first line of the message, if the grade fails
    timed: bool = False
    latency: Latency | None = None
    content_score: float | None = None


def assess(rule: PassRule, expected: Emitted, actual: Emitted) -> Assessment:
    """Score `actual` against `expected`. May raise TooLargeToScore."""
    grade = _grade(rule, expected, actual)
    headline = "" if grade.passed else grade.format_mismatch()
    if not grade.timings:
        return Assessment(grade, headline)
    sides = expected.outputs, actual.outputs, rule.outputs, grade.timings
    try:
        content = grade if grade.score == 1 else rule.grade(expected, Emitted(actual.outputs))
        if content.passed and not grade.passed:
            headline += f": {off_time_summary(*sides)}"
    except TooLargeToScore:
        return Assessment(grade, headline, timed=True)
    return Assessment(grade, headline, True, measure_latency(*sides), content.score)


def _grade(rule: PassRule, expected: Emitted, actual: Emitted) -> Grade:
    """Grade an output. If only its timing makes it too large to score, say that in the error."""
    try:
        return rule.grade(expected, actual)
    except TooLargeToScore as error:
        timings = rule.timings(expected, actual)
        if not timings or not rule.grade(expected, Emitted(actual.outputs)).passed:
            raise
        summary = rough_off_time_summary(expected.outputs, actual.outputs, rule.outputs, timings)
        raise TooLargeToScore(
            f"{summary}.\n{error} A `key` field that tells the items apart avoids this limit."
        ) from None
