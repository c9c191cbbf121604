import pytest
from report_samples import case, report_of

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting.baseline import Baseline
from pytest_nlsense.reporting.report import write_report_json


def excuse(tmp_path, before, now, **keys):
    write_report_json(report_of([before], **keys), tmp_path / "report.json")
    return Baseline(tmp_path).xfail_reason(now)


@pytest.mark.parametrize(
    ("before", "now", "excused"),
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
def test_only_a_failure_that_is_no_worse_is_excused(tmp_path, before, now, excused):
    before, now = (case("t", score, status=status) for status, score in (before, now))
    assert bool(excuse(tmp_path, before, now)) == excused


def test_the_reason_gives_both_verdicts(tmp_path):
    reason = excuse(tmp_path, case("t", 0.25, status="error"), case("t", 0.5))
    assert reason == "no worse than the baseline: mismatch 0.500, was error 0.250"


def test_a_new_case_or_another_metric_is_not_excused(tmp_path):
    assert not excuse(tmp_path, case("t", 0.5), case("new", 0.5))
    assert not excuse(tmp_path, case("t", 0.5), case("t", 0.6, metric="accuracy"))


def test_a_skipped_case_failed_there_only_if_all_were_required(tmp_path):
    skipped = case("t", status="skipped")
    assert not excuse(tmp_path, skipped, skipped)
    assert excuse(tmp_path, skipped, skipped, options={"require_all": True})


def test_a_baseline_that_is_not_there_is_named(tmp_path):
    with pytest.raises(NlsenseError, match=r"gone\.json"):
        Baseline(tmp_path / "gone.json")
