import json

import pytest
from projects import RIGHT, TASK, WRONG, add_task, write

AGENTS = "--nlsense-agent-dir=gen_out"
A_HIGH, B_HIGH, A_HOT = "high_pulse[batch-a]", "high_pulse[batch-b]", "hot_room[batch-a]"
ALL = [A_HIGH, B_HIGH, A_HOT]


@pytest.fixture
def project(project):
    other = TASK.replace("easy", "hard").replace("filter", "geofence") + "    uses_model: text"
    add_task(project.path, "hot_room", "indoors", task=other)
    add_task(project.path, "untried", "indoors")
    agents = {"a/high_pulse": RIGHT, "b/high_pulse": WRONG, "a/hot_room": RIGHT}
    write(project.path, {f"gen_out/{name}.py": code for name, code in agents.items()})
    write(project.path, {"tests/test_own.py": "def test_own(): assert 1"})
    return project


def collected(project, *arguments):
    result = project.runpytest(*arguments, "--collect-only", "-q")
    return [line.partition("::")[2] for line in result.outlines if "::" in line]


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ([], ALL),
        (["tasks"], ALL),
        (["tasks/indoors"], [A_HOT]),
        (["tasks/heart/high_pulse.yaml"], [A_HIGH, B_HIGH]),
        ([f"tasks/heart/high_pulse.yaml::{B_HIGH}", "tasks/indoors"], [B_HIGH, A_HOT]),
        (["gen_out/a"], [A_HIGH, A_HOT]),
        (["--ignore=tasks/heart"], [A_HOT]),
        (["--ignore=gen_out/b", "--ignore-glob=*/hot_*.yaml"], [A_HIGH]),
        (["tests"], ["test_own", *ALL]),
        (["."], ["test_own", *ALL]),
        (["-k", "indoors"], [A_HOT]),
        (["-k", "geofence"], [A_HOT]),
        (["-k", "not hard"], [A_HIGH, B_HIGH]),
        (["-m", "nlsense_model", "--strict-markers"], [A_HOT]),
        (["--nlsense-mode=stream"], []),
        (["--nlsense-mode=stream,batch"], ALL),
    ],
)
def test_selecting(project, arguments, names):
    assert collected(project, AGENTS, *arguments) == names


@pytest.mark.parametrize(
    "selector",
    ["tasks/heart/high_pulse.yaml::high_pulse[batch-c]", "tasks/indoors/untried.yaml", "tasks/no"],
)
def test_a_selector_that_matches_nothing_is_an_error(project, selector):
    result = project.runpytest(AGENTS, selector)
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert selector in result.stderr.str()


def test_node_ids_of_an_external_pack_work_as_arguments(project, monkeypatch):
    elsewhere = project.mkdir("elsewhere")
    monkeypatch.chdir(elsewhere)
    node = f"tasks/heart/high_pulse.yaml::{B_HIGH}"
    arguments = ["--nlsense-agent-dir=../gen_out", "--nlsense-pack=.."]
    assert node in project.runpytest(*arguments, "--collect-only", "-q").outlines
    project.runpytest(*arguments, node).assert_outcomes(failed=1)
    project.runpytest(*arguments).assert_outcomes(passed=2, failed=1)
    project.runpytest(*arguments, "--lf").assert_outcomes(failed=1, deselected=2)


def test_lf_reruns_just_the_failures_and_x_stops(project):
    project.runpytest(AGENTS, "-x").assert_outcomes(passed=1, failed=1)
    project.runpytest(AGENTS, "--lf").assert_outcomes(failed=1, deselected=2)
    write(project.path, {"gen_out/b/high_pulse.py": RIGHT})
    project.runpytest(AGENTS, "--lf").assert_outcomes(passed=1, deselected=2)
    project.runpytest(AGENTS, "--lf").assert_outcomes(passed=3)


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        ([], 3),
        (["-k", "indoors"], 2),
        (["-k", "easy"], 2),
        (["tasks/heart"], 1),
        (["gen_out/b"], 1),
    ],
)
def test_a_selected_task_with_no_agent_still_counts(project, arguments, total):
    project.runpytest(AGENTS, "--nlsense-report=report", *arguments)
    summary = json.loads((project.path / "report/report.json").read_text())["summary"]
    assert {entry["tasks_total"] for entry in summary} == {total}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pytest.ini", "[pytest]\nnlsense_agent_dir = gen_out\nnlsense_threshold = 0.8"),
        (
            "pyproject.toml",
            "[tool.pytest.ini_options]\nnlsense_agent_dir = 'gen_out'\nnlsense_threshold = 0.8",
        ),
        pytest.param(
            "pyproject.toml",
            "[tool.pytest]\nnlsense_agent_dir = 'gen_out'\nnlsense_threshold = 0.8",
            marks=pytest.mark.skipif(pytest.version_tuple < (9,), reason="new in pytest 9"),
        ),
    ],
)
def test_ini_keys_add_the_cases_to_the_usual_collection(project, monkeypatch, name, text):
    write(project.path, {name: text})
    project.runpytest().assert_outcomes(passed=4)
    assert collected(project, "tests/test_own.py") == ["test_own"]
    assert collected(project, "tasks/indoors") == [A_HOT]
    monkeypatch.chdir("tests")
    project.runpytest("--nlsense-threshold=1").assert_outcomes(passed=3, failed=1)


def test_two_packs_may_not_share_a_name(project):
    add_task(project.path / "second")
    result = project.runpytest(AGENTS, "--nlsense-pack=.", "--nlsense-pack=second")
    result.stderr.fnmatch_lines(["*Two tasks are named 'high_pulse'*"])


def test_a_file_named_after_a_task_that_shares_an_agent_gets_a_hint(project):
    add_task(project.path, "scenario", task=TASK + "    agent: high_pulse")
    write(project.path, {"gen_out/a/scenario.py": RIGHT})
    assert "scenario has `agent: high_pulse`" in project.runpytest(AGENTS).stdout.str()
