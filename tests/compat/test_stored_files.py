"""What users stored with release 0.1.0 opens, whole."""

import json
import shutil
from pathlib import Path

import pytest
from added_keys import assert_contains
from projects import cases_in

from pytest_nlsense import run_agent
from pytest_nlsense.cli import main

RELEASED = Path(__file__).parent / "release_0_1/project"
MODEL = ("--nlsense-agent-dir=gen_out", "--nlsense-model=scripted")


@pytest.fixture
def project(pytester):
    shutil.copytree(RELEASED, pytester.path, dirs_exist_ok=True)
    return pytester


def verdicts(folder):
    return {name: (case["status"], case["score"]) for name, case in cases_in(folder).items()}


def json_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_a_task_with_stored_output(project):
    result = run_agent("high_pulse", path="gen_out/right/high_pulse.py")
    assert result.status == "passed"
    stored = json_lines(RELEASED / "raw_data/high_pulse.expected.jsonl")
    assert result.expected == {"alerts": stored}
    assert len(stored) == 3


def test_a_report_folder_is_rebuilt_from_its_journal(project):
    Path("report/report.json").unlink()
    assert main(["report", "report"]) == 0
    old, new = (
        json.loads((folder / "report/report.json").read_text("utf-8"))
        for folder in (RELEASED, project.path)
    )
    assert_contains(new, old)
    assert json_lines(Path("report/cases.jsonl")) == json_lines(RELEASED / "report/cases.jsonl")
    assert "high_pulse[batch-wrong]" in Path("report/report.html").read_text("utf-8")


def test_a_report_is_a_baseline_and_compares_with_a_new_run(project, capsys):
    arguments = (
        "--nlsense-cache=cache.sqlite",
        "--nlsense-baseline=report",
        "--nlsense-report=new",
    )
    assert project.runpytest(*MODEL, *arguments).ret == 0
    assert main(["compare", "report", "new"]) == 0
    assert "4 unchanged" in capsys.readouterr().out


@pytest.mark.parametrize("cache", ["cache.sqlite", "report/replies.sqlite"])
def test_stored_replies_are_replayed_with_no_endpoint(project, cache):
    project.runpytest(*MODEL, f"--nlsense-cache={cache}", "--nlsense-report=new")
    assert verdicts("new") == verdicts(RELEASED / "report")
    usage = cases_in("new")["high_pulse[batch-asks]"]["usage"]
    assert (usage["calls"], usage["stored"]) == (6, 6)


def test_a_run_is_resumed(project):
    project.runpytest(
        *MODEL, "--nlsense-cache=cache.sqlite", "--nlsense-report=report", "--nlsense-resume"
    )
    assert verdicts("report") == verdicts(RELEASED / "report")
