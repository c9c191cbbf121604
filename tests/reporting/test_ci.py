"""The exit code in CI, and the files that CI services read."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from report_samples import HOSTILE, strict_json

DOCS = Path(__file__).parents[2] / "docs"
# What junit-10.xsd of Jenkins's xUnit plugin allows: children, needed attributes, other attributes.
XUNIT_RULES = {
    "testsuites": ("testsuite", "", "name time tests failures errors"),
    "testsuite": (
        "testsuite properties testcase system-out system-err",
        "name tests failures errors",
        "group time skipped timestamp hostname id package file log url version",
    ),
    "testcase": ("skipped error failure system-out system-err", "name", "time classname group"),
    "properties": ("property", "", ""),
    "property": ("", "name value", ""),
    **dict.fromkeys(("skipped", "error", "failure"), ("", "", "type message")),
    **dict.fromkeys(("system-out", "system-err"), ("", "", "")),
}


def test_a_baseline_fails_only_on_regressions(project):
    project.agent("above_60")
    project.agent("above_70", cut=2)
    project.agent("above_80", first="raise ValueError")
    assert project.run().returncode == 1

    project.agent("above_70", cut=1)
    done = project.run("--nlsense-baseline=out", "-rx")
    assert done.returncode == 0 and "1 passed, 2 xfailed" in done.stdout
    assert "no worse than the baseline" in done.stdout
    assert project.cases("status")["above_70[batch-gen_out]"] == "mismatch"

    project.agent("above_60", cut=1)
    project.agent("above_70", cut=2)
    done = project.run("--nlsense-baseline=out/report.json", "-n1")
    assert done.returncode == 1 and "2 failed, 1 xfailed" in done.stdout


def test_a_baseline_that_is_not_a_report_is_a_usage_error(project):
    project.agent("above_60")
    done = project.run("--nlsense-baseline=raw_data/vitals.csv")
    assert done.returncode == 4 and "vitals.csv is not the report.json" in done.stdout


def test_fail_under_uses_score_all_and_broken_still_fails(project):
    project.agent("above_60")
    project.agent("above_70", cut=1)
    assert project.run("--nlsense-fail-under=0.6").returncode == 0
    assert project.run("--nlsense-fail-under=0.7").returncode == 1
    assert project.run("--nlsense-fail-under=0.7", "-k", "above_60").returncode == 0
    project.write("reference_agents/health/above_70.py", "raise ValueError")
    assert project.run("--nlsense-fail-under=0.1").returncode == 1
    assert project.report()["summary"][0]["left_out"] == ["above_70"]


@pytest.fixture
def hostile(project):
    """Write agents for five statuses, with hostile text in prints, errors, outputs and a name."""
    folder = "=<b>&\"'\x1b\udcff"
    emit = f"print({HOSTILE!a}); return {{'alerts': [{HOSTILE!a}, {{'bpm': float('nan')}}]}}"
    project.agent(f"{folder}/above_60", first=emit)
    project.agent(f"{folder}/above_70", first=f"raise ValueError({HOSTILE!a})")
    project.agent("plain/above_60")
    project.agent("plain/above_70", first="import chainstream.llm as m; m.get_model().query('?')")
    project.agent("plain/above_80")
    project.write("reference_agents/health/above_80.py", "raise ValueError")
    return project


@pytest.mark.parametrize("workers", [[], ["-n1"]])
def test_hostile_text_leaves_every_file_valid(hostile, workers):
    done = hostile.run("--junitxml=junit.xml", "-o", "junit_logging=all", *workers)
    assert "\x1b" not in done.stdout
    statuses = sorted(hostile.cases("status").values())
    assert statuses == ["broken", "error", "mismatch", "passed", "skipped"]
    out = hostile.path / "out"
    documents = [(out / name).read_text() for name in ("run.json", "report.json")]
    for text in documents + (out / "cases.jsonl").read_text().splitlines():
        strict_json(text)
    with (out / "cases.csv").open(encoding="utf-8", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")]
    page = (out / "report.html").read_text(encoding="utf-8")
    assert "<b>&" not in page and "<img" not in page

    cases = ElementTree.parse(hostile.path / "junit.xml").findall(".//testcase")
    assert len(cases) == 5
    for case in cases:
        names = [each.get("name") for each in case.iter("property")]
        assert names == ["task", "mode", "candidate", "status", "score", "threshold"]


def test_junit_conforms_to_the_xunit_plugin_schema(hostile):
    settings = ["-o", "junit_logging=all", "-o", "nlsense_junit_properties=false"]
    hostile.run("--junitxml=junit.xml", *settings)
    root = ElementTree.parse(hostile.path / "junit.xml").getroot()
    assert {"failure", "error", "skipped"} <= {element.tag for element in root.iter()}
    for element in root.iter():
        children, needed, others = (set(words.split()) for words in XUNIT_RULES[element.tag])
        assert {child.tag for child in element} <= children
        assert needed <= element.attrib.keys() <= needed | others
        assert re.fullmatch(r"\d+\.\d{1,3}", element.get("time", "0.0"))


def example(name):
    text = (DOCS / "ci.md").read_text(encoding="utf-8")
    return yaml.safe_load(re.search(rf'```yaml title="{name}"\n(.*?)```', text, re.DOTALL)[1])


@pytest.mark.parametrize("service", ["github", "gitlab"])
@pytest.mark.slow
def test_the_examples_in_the_docs_run(project, service):
    if service == "github":
        steps = example(".github/workflows/agents.yml")["jobs"]["agents"]["steps"]
        commands = [step["run"] for step in steps if "run" in step]
        kept = steps[-1]["with"]["path"].split()
    else:
        job = example(".gitlab-ci.yml")["agents"]
        commands = job["script"] + job["after_script"]
        kept = [*job["artifacts"]["paths"], job["artifacts"]["reports"]["junit"]]
    project.agent("above_60", cut=1)
    project.run()
    (project.path / "out" / "report.json").rename(project.path / "baseline.json")
    summary = project.path / "summary.md"
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "GITHUB_STEP_SUMMARY": str(summary)}

    def exit_codes():
        return [
            subprocess.run(["bash", "-ec", command], cwd=project.path, env=environment).returncode
            for command in commands
            if not command.startswith("pip install")
        ]

    assert exit_codes() == [0, 0]
    project.agent("above_60", cut=2)
    assert exit_codes() == [1, 0]
    assert all((project.path / name).exists() for name in kept)
    if service == "github":
        assert "| regressed | above_60" in summary.read_text()


def test_fail_under_never_passes_a_run_stopped_by_exitfirst(project):
    project.agent("above_80.1", cut=1)
    project.agent("above_80.2", cut=99)
    gate = ("--nlsense-fail-under=0.9", "tasks/health/above_80.yaml")
    assert [project.run(*gate, *more).returncode for more in ([], ["-x"])] == [1, 1]


def test_resuming_notices_a_changed_data_file_under_nlsense_path(project):
    project.agent("above_60", first=f"assert open({str(project.path / 'cfg/on')!r}).read()")
    codes = []
    for text in ("yes", ""):
        project.write("cfg/on", text)
        codes.append(project.run("--nlsense-path=cfg", "--nlsense-resume").returncode)
    assert codes == [0, 1]
