import pytest
from report_samples import case, report_of

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting.baseline import Baseline
from pytest_nlsense.reporting.report import write_report_json


def xfail_reason(tmp_path, before, now, **keys):
    write_report_json(report_of([before], **keys), tmp_path / "report.json")
    return Baseline(tmp_path).xfail_reason(now)


@pytest.mark.parametrize(
    ("before", "now", "is_xfail"),
    [
        (("mismatch", 0.5), ("mismatch", 0.5), True),
        (("mismatch", 0.5), ("mismatch", 0.5 - 1e-12), True),
        (("mismatch", 0.5), ("mismatch", 0.6), True),
        (("mismatch", 0.5), ("mismatch", 0.499), False),
        (("mismatch", 0.5), ("error", 0.5), False),
        (("mismatch", 0.5), ("passed", 1), False),
        (("error", 0.5), ("mismatch", 0.5), True),
        (("error", 0.5), ("mismatch", 0.2), False),
        (("error", 0), ("limit", 0), True),
        (("error", 0), ("broken", 0), False),
        (("error", 0), ("skipped", 0), False),
        (("missing", 0), ("missing", 0), True),
        (("passed", 0.9), ("mismatch", 0.9), False),
        (("broken", 0), ("error", 0), False),
        (("skipped", 0), ("error", 0), False),
    ],
)
def test_only_a_failure_that_is_no_worse_is_an_xfail(tmp_path, before, now, is_xfail):
    before, now = (case("t", score, status=status) for status, score in (before, now))
    assert bool(xfail_reason(tmp_path, before, now)) == is_xfail


def test_the_xfail_reason_has_both_outcomes(tmp_path):
    reason = xfail_reason(tmp_path, case("t", 0.25, status="error"), case("t", 0.5))
    assert reason == "no worse than the baseline: mismatch 0.500, was error 0.250"


def test_a_new_case_or_another_metric_is_not_an_xfail(tmp_path):
    assert not xfail_reason(tmp_path, case("t", 0.5), case("new", 0.5))
    assert not xfail_reason(tmp_path, case("t", 0.5), case("t", 0.6, metric="accuracy"))


def test_a_skipped_case_is_a_baseline_failure_only_with_require_all(tmp_path):
    skipped = case("t", status="skipped")
    assert not xfail_reason(tmp_path, skipped, skipped)
    assert xfail_reason(tmp_path, skipped, skipped, options={"require_all": True})


def test_the_error_names_a_missing_baseline(tmp_path):
    with pytest.raises(NlsenseError, match=r"gone\.json"):
        Baseline(tmp_path / "gone.json")
