"""A run on the practice recordings is never compared or mixed with one on the test recordings."""

import pytest
from projects import write
from recorded import AGENT, add_pump_task
from report_samples import case, report_of, task, write_folder

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting.compare import compare_reports
from pytest_nlsense.reporting.report import load_report, read_folder


def test_compare_refuses_a_task_that_ran_on_both_splits():
    test, practice = ([case("walk", split=split), case("t")] for split in ("test", "practice"))
    with pytest.raises(NlsenseError, match="A has the test split of walk, and run B has the pract"):
        compare_reports(report_of(test), report_of(practice))
    core_only = report_of([case("t")], options={"split": "practice"})
    assert compare_reports(report_of(test), core_only).unchanged == 1


def test_a_killed_resume_does_not_show_the_other_splits_cases(tmp_path):
    earlier = [case("walk", split="test"), case("run", split="test"), case("t")]
    tasks = write_folder(tmp_path, earlier, options={"split": "test"}).run.tasks
    keys = {"resume": True, "finish": False, "options": {"split": "practice"}}
    write_folder(tmp_path, [case("run", split="practice")], [task(t.name) for t in tasks], **keys)
    found = sorted((entry.case.task, entry.case.split) for entry in read_folder(tmp_path)[1])
    assert found == [("run", "practice"), ("t", None)]


def test_a_baseline_of_the_other_split_is_refused_and_a_resume_runs_again(pytester):
    name = add_pump_task(pytester.path).stem
    write(pytester.path, {f"gen/{name}.py": AGENT})
    options = ("--nlsense-agent-dir=gen", "--nlsense-report=out")
    pytester.runpytest(*options, "--nlsense-split=practice").assert_outcomes(passed=1)
    refused = pytester.runpytest(*options, "--nlsense-baseline=out")
    assert refused.ret == pytest.ExitCode.USAGE_ERROR
    assert f"baseline has the practice split of {name}" in refused.stderr.str()
    assert load_report("out").cases[0].split == "practice"
    pytester.runpytest(*options, "--nlsense-resume").assert_outcomes(passed=1)
    assert [(each.split, each.resumed) for each in load_report("out").cases] == [("test", False)]
