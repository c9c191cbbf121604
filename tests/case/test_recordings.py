"""Tasks with recordings: splits, pooling, modes, budgets, checks and the choice of suites."""

import json

import pytest
from generating import nlsense
from model_server import ModelServer
from projects import RIGHT, ROOT, cases_in, write
from recorded import AGENT, READINGS, REFERENCE, TASK, add_pump_task

from pytest_nlsense import run_agent
from pytest_nlsense.data.recordings import names_of_files

POOLED = (6 / 7 + 8 / 9) / 2


def run(folder, code=AGENT, task=TASK, **arguments):
    write(folder, {"agent.py": code})
    return run_agent(add_pump_task(folder, task), path=folder / "agent.py", **arguments)


def test_the_agent_starts_afresh_on_each_recording_and_counts_are_pooled(tmp_path):
    result = run(tmp_path)
    assert (result.status, result.suite, result.split) == ("passed", "perception", "test")
    assert result.score == pytest.approx(POOLED) and result.timed
    west = pytest.approx((2 / 3 + 4 / 5) / 2)
    assert [(each.name, each.score) for each in result.recordings] == [("south", 1), ("west", west)]
    assert result.recordings_interval == (west, 1)
    assert len(result.outputs["states"]) == len(result.emitted["states"]) == 8
    practice = run(tmp_path, split="practice")
    assert [each.name for each in practice.recordings] == ["north"] and practice.score == 1
    assert practice.fingerprint != result.fingerprint


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        ("> 500", "> 930", "mismatch", ["over 2 recordings", "In recording south:", "differs"]),
        ("number < 4", "item['watts'] != 32", "error", ["in recording west: AssertionError"]),
        ("enumerate(events)", "enumerate(list(events))", "mismatch", ["not on time", "late by"]),
        (AGENT, REFERENCE, "error", ["takes no batch agent, which could see the future"]),
    ],
)
def test_a_failure_says_where_and_why(tmp_path, old, new, status, words):
    result = run(tmp_path, AGENT.replace(old, new))
    assert result.status == status and result.timed  # or it would be ranked apart
    assert [word for word in words if word not in result.message] == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[north]", "[nort]", "names 'nort', which the data lacks. Did you mean 'north'?"),
        ("[north]", "[north, south, west]", "none to test on"),
        ("by: site", "by: sight", "has no column 'sight'"),
        ("watts: number", "site: label", "an agent may not see the column 'site'"),
        ("metric:", "modes: [batch]\n    metric:", "takes no batch agent"),
        ("metric:", "modes: [functoin]\n    metric:", "Did you mean 'function'?"),
        ("due: at", "due: at\n        items: [{at: 0, state: a}]", "does not name its recording"),
    ],
)
def test_an_invalid_task(tmp_path, old, new, message):
    result = run(tmp_path, task=TASK.replace(old, new))
    assert result.status == "broken" and message in result.message


def test_recordings_by_file_share_a_table_and_restart_the_clock(tmp_path):
    task = """
        nlsense: 1
        description: Scale each reading.
        recordings: {by: file, practice: [a.csv]}
        inputs:
          scale: {items: [{by: 10}], sample: false}
          walk: {source: "walks/*.csv", time: {every: 5}, fields: {x: number}}
        outputs:
          out: {items: [{file: b, x: 20}, {file: c, x: 30}, {file: c, x: 45}, {file: a, x: 10}]}
    """
    code = """
        import time
        def agent(events):
            for stream, item in events:
                if stream == "scale":
                    by = item["by"]
                else:
                    yield "out", {"x": item["x"] * by + time.time() - 1_767_225_600}
    """
    walks = {"a": "x\n1\n", "b": "x\n2\n", "c": "x\n3\n4\n"}
    write(tmp_path, {f"raw_data/walks/{name}.csv": text for name, text in walks.items()})
    result = run(tmp_path, code, task)
    assert result.status == "passed", result.message
    assert [each.name for each in result.recordings] == ["b", "c"]


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["/d/day.1.csv.gz", "/d/day.2.csv"], ["day.1", "day.2"]),
        (["/d/a/0.csv", "/d/a/1.csv", "/d/b/0.csv"], ["a/0", "a/1", "b/0"]),
        (["/d/a/gyro.csv", "/d/b/gyro.csv"], ["a", "b"]),
        (["/d/only.csv"], ["only"]),
    ],
)
def test_a_file_is_named_by_what_tells_it_apart(paths, names):
    assert names_of_files(paths) == names


@pytest.mark.parametrize(("asked", "status"), [(2, "passed"), (3, "limit")])
def test_a_budget_of_model_calls_is_stated_and_holds_for_each_recording(
    tmp_path, capsys, asked, status
):
    task = TASK + "    uses_model: text\n    limits: {model_calls: 2}\n"
    ask = f"if number < {asked}: get_model('text').query(str(item))\n            yield"
    code = "    from chainstream.llm import get_model" + AGENT.replace("yield", ask)
    with ModelServer() as server:
        result = run(tmp_path, code, task, model="m", api_url=server.url)
    assert (result.status, result.usage.calls) == (status, 4 if status == "passed" else 2)
    brief = nlsense(capsys, "show", tmp_path / "tasks/pumps/pump_on.yaml").out
    assert "Limits, for each recording: 2 model calls." in brief


def test_the_fixture_runs_on_given_items_in_place_of_the_recordings(pytester):
    add_pump_task(pytester.path)
    test = """
        def test_one_reading(nlsense):
            reading = {"at": "2026-01-05T08:00:00", "watts": 900, "state": "on"}
            result = nlsense.run("pump_on", path="agent.py", inputs={"power": [reading]})
            assert (result.score, result.recordings) == (1, ())
    """
    write(pytester.path, {"agent.py": AGENT, "test_pump.py": test})
    pytester.runpytest("test_pump.py").assert_outcomes(passed=1)


def test_checks(pytester):
    silent = {site: own for site, own in READINGS.items() if site != "west"}
    add_pump_task(pytester.path, readings=silent)
    shared = TASK + "    reference: pumps/pump_on.py\n"
    files = {
        "tasks/no_hurry.yaml": shared.replace("deadline: 30", "deadline: 600"),
        "tasks/no_bar.yaml": shared.replace("0.7", "0"),
        "tasks/no_events.yaml": TASK,
        "reference_agents/no_events.py": REFERENCE.replace('"]]}', '"] if x["watts"] == 11]}'),
    }
    write(pytester.path, files)
    result = pytester.runpytest("tasks", "--nlsense-mutants")
    result.assert_outcomes(passed=1, failed=3)
    for words in ("nothing would pass", "No test recording expects", "only at the end would pass"):
        assert words in result.stdout.str()
    assert "mutants that still pass" not in result.stdout.str()


def test_a_run_counts_the_suites_that_have_an_agent(project, capsys):
    add_pump_task(project.path)
    write(project.path, {"core/high_pulse.py": RIGHT, "mine/pump_on.py": AGENT})

    def tasks(*words):
        result = project.runpytest(*words, "--nlsense-report=out")
        run = json.loads((project.path / "out/run.json").read_text())
        return {task["name"]: task["suite"] for task in run["tasks"]}, result

    core, perception = {"high_pulse": "core"}, {"pump_on": "perception"}
    assert tasks("--nlsense-agent-dir=core")[0] == core
    assert tasks("--nlsense-agent-dir=core", "--nlsense-suite=all")[0] == core | perception
    both = ("--nlsense-agent-dir=core", "--nlsense-agent-dir=mine")
    assert tasks(*both, "--nlsense-suite=core")[0] == core
    found, result = tasks("--nlsense-agent-dir=mine")
    assert found == perception
    result.stdout.fnmatch_lines(
        ["Scores on the test recordings*", "task * lazy", "pump_on  0.873 ?0.7??, 1.000?  0.33"]
    )

    assert nlsense(capsys, "report", "out", "--metric", "accuracy").code == 0
    (case,) = cases_in("out").values()
    assert case["score"] == 7 / 8 and [each["score"] for each in case["recordings"]] == [1, 0.75]

    result = project.runpytest("--nlsense-agent-dir=core", "--nlsense-suite=perception")
    result.stderr.fnmatch_lines(["*No agent is for a task of the perception suite*"])
    capsys.readouterr()
    for words, names in (([], core), (["--suite", "all"], core | perception)):
        listed = json.loads(nlsense(capsys, "list", "--json", *words).out)
        assert {task["name"]: task["suite"] for task in listed} == names
    batch = nlsense(capsys, "generate", "--dry-run", "--suite", "perception", "--mode", "batch")
    assert batch.code == 2 and "takes no batch agent" in batch.err


def test_tasks_with_no_data_are_skipped_with_one_line_and_count_as_0(pytester, monkeypatch):
    for name in ("NLSENSE_DATA_DIR", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(pytester.path / "empty"))
    names = ("alarm_for_each_incident", "room_of_a_visitor")
    options = (f"--nlsense-agent-dir={ROOT}/examples/perception", "--nlsense-report=out")
    result = pytester.runpytest(*options, "-k", " or ".join(names))
    outcomes = result.parseoutcomes()
    assert (outcomes["passed"], outcomes["skipped"]) == (1, 1)
    assert result.stdout.str().count("Run: nlsense download --suite perception") == 1
    report = json.loads((pytester.path / "out/report.json").read_text())
    assert report["summary"][0]["score_all"] == pytest.approx(report["cases"][1]["score"] / 2)
