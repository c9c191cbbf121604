import pytest

from pytest_nlsense import Metric
from pytest_nlsense.scoring.verdict import Emitted, PassRule


def grade(score, threshold):
    class Fixed(Metric):
        name = "fixed"

        def score(self, expected, actual, outputs):
            return score

    return PassRule(Fixed(), threshold, []).grade(Emitted({}), Emitted({}))


@pytest.mark.parametrize(
    ("score", "threshold", "passed"),
    [(0.8, 0.8, True), (0.1 + 0.7, 0.8, True), (0.8 - 1e-6, 0.8, False), (0, 0, True)],
)
def test_a_score_passes_at_the_threshold_despite_rounding_error(score, threshold, passed):
    assert grade(score, threshold).passed is passed


@pytest.mark.parametrize(("score", "shown"), [(6 / 7, "0.857"), (0.99996, "0.99996")])
def test_a_failing_score_is_never_rounded_up_to_the_threshold(score, shown):
    assert grade(score, 1).format_mismatch() == f"mismatch: score {shown} < threshold 1 (fixed)"
