import csv
import json
import shlex
from pathlib import Path

import pytest
from generating import AGENTS, nlsense
from projects import VITALS, cases_in, write

from pytest_nlsense import run_agent
from pytest_nlsense.cli import main

AWKWARD = r"""
    nlsense: 1
    description: "''' \"\"\" \\N \0 \r process_data get_stream_interface( class A(Agent): {{ x }}"
    inputs:
      class: {items: [{from: 1, "a b": 2}], fields: {from: number, "a b": json}}
      "9 \"x\"": {items: [1]}
      start: {items: [{str: a, b: b}], fields: {str: text, b: text}}
      Start: {items: [{a: 1}], fields: {a: {type: number, description: "one\ntwo"}}}
    outputs:
      温度: {items: [1]}
      list: {items: [1]}
"""
HEADERS = [
    *("Time", "no", "null", "007", "a: b", "#x", '"q"', "it's", "{x}", "- a", "*b", "温度 (°C)"),
    *("a\\b", "two\nlines", "x\xa0y", "a, b", "😀", "\x1b[0m", "%", "<<", "1e3", "long " * 300),
]


def last_command(result):
    return shlex.split(result.out.splitlines()[-1])[1:]


@pytest.mark.parametrize("mode", AGENTS)
@pytest.mark.parametrize("task", ["high_pulse", "awkward", "thermometers_gone_quiet", "image"])
def test_a_starter_agent_runs_cleanly_and_mismatches(project, capsys, task, mode):
    write(project.path, {"tasks/awkward.yaml": AWKWARD})
    packs = ["--pack", ".", "--pack", "builtin"]
    if task == "image":
        listed = json.loads(nlsense(capsys, "list", "--json", *packs).out)
        task = next(each["name"] for each in listed if each["uses_model"] == "image")
    assert nlsense(capsys, "new", "agent", task, "--mode", mode, *packs).code == 0
    result = run_agent(task, path=f"gen_out/{mode}/{task}.py", pack=[".", "builtin"])
    assert (result.status, result.mode) == ("mismatch", mode), result.message


def test_the_next_command_runs_it_and_it_is_never_overwritten(project, capsys):
    result = nlsense(capsys, "new", "agent", "high_pulse")
    project.runpytest(*last_command(result)).assert_outcomes(failed=1)
    path = Path("gen_out/high_pulse.py")
    assert "bpm: float | None" in path.read_text()
    path.write_text(AGENTS["listener"])
    for words in ([], ["--mode", "listener"]):
        again = nlsense(capsys, "new", "agent", "high_pulse", *words)
        assert again.code == 2 and "gen_out/high_pulse.py exists" in again.err
    assert path.read_text() == AGENTS["listener"]


def test_a_new_task_fails_until_its_output_is_stored(project, capsys, monkeypatch):
    monkeypatch.chdir(project.mkdir("mine"))
    Path("vitals.csv").write_text(VITALS)
    result = nlsense(capsys, "new", "task", "pulse", "--data", "vitals.csv", "--output", "alerts")
    project.runpytest("tasks").assert_outcomes(failed=1)
    test = last_command(nlsense(capsys, *last_command(result)))
    red = project.runpytest(*test)
    red.assert_outcomes(errors=1)
    red.stdout.fnmatch_lines(["*--nlsense-update*"])

    Path("gen_out/pulse.py").write_text(AGENTS["listener"])
    project.runpytest(*test, "--nlsense-update").assert_outcomes(passed=1)
    project.runpytest(*test).assert_outcomes(passed=1)
    Path("gen_out/pulse.py").write_text(AGENTS["listener"].replace("<", "<="))
    project.runpytest(*test, "--nlsense-report=report")
    assert [case["status"] for case in cases_in("report").values()] == ["mismatch"]


def test_any_header_gives_a_task_that_reads_every_column(project, capsys):
    values = list(range(100, 99 + len(HEADERS)))
    with open("it's: #1 [a].csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([HEADERS, *[[f"2026-01-0{n} 08:00", *values] for n in "123"]])
    words = ["--data", "it's: #1 [a].csv", "--describe", 'a: "b"\n#c', "--output", "null"]
    result = nlsense(capsys, "new", "task", "odd/odd", *words)
    assert result.code == 0, result.err
    brief = json.loads(nlsense(capsys, "show", "odd", "--json").out)
    assert (brief["description"], brief["outputs"][0]["name"]) == ('a: "b"\n#c', "null")
    assert list(brief["inputs"][0]["examples"][0].values()) == ["2026-01-01T08:00:00", *values]


def test_several_files_of_several_kinds(project, capsys, tmp_path):
    files = {
        "limits.txt": "who,limit\nme,100\nyou,90\n",
        "a.json": '{"data": {"rows": [{"ts": 1767225600}]}}',
    }
    write(tmp_path, files)
    data = [tmp_path / "limits.txt", f"phone={tmp_path / 'a.json'}", "raw_data/vitals.csv"]
    nlsense(capsys, "new", "task", "many", *[word for x in data for word in ("--data", x)])
    assert "source: vitals.csv" in Path("tasks/many.yaml").read_text()
    inputs = json.loads(nlsense(capsys, "show", "many", "--json").out)["inputs"]
    assert [(each["name"], each["size"], each["time_field"], each["every"]) for each in inputs] == [
        ("limits", 2, None, None),
        ("phone", 1, "ts", None),
        ("vitals", 6, "at", None),
    ]


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("High-Pulse --data raw_data/vitals.csv", "high_pulse.yaml exists"),
        ("../up --data raw_data/vitals.csv", "cannot name a file"),
        ("x --data raw_data/vital.csv", "vitals.csv"),
        ("x --data results=raw_data/vitals.csv", "Two streams"),
    ],
)
def test_a_usage_error_writes_nothing(project, capsys, words, problem):
    result = nlsense(capsys, "new", "task", *words.split())
    assert result.code == 2 and problem in result.err
    assert [path.name for path in project.path.rglob("*.yaml")] == ["high_pulse.yaml"]


@pytest.mark.parametrize(("day", "kind"), [("25/01/2026", "time"), ("03/04/2026", "text")])
def test_date_and_time_columns_become_one_field(project, capsys, day, kind):
    Path("plug.csv").write_text(f"Date,Time,n\n{day},08:00,1\n{day},08:01,2\n")
    assert nlsense(capsys, "new", "task", "heater", "--data", "plug.csv").code == 0
    text = Path("tasks/heater.yaml").read_text()
    assert f"time: {{type: {kind}, column: [Date, Time]" in text
    assert ("time: {field: time}" in text) == (kind == "time")


def test_a_unit_is_written_into_the_task(project, capsys):
    Path("plug.csv").write_text("n,power\n1,42.0 W\n2,42.0 W\n")
    assert nlsense(capsys, "new", "task", "heater", "--data", "plug.csv").code == 0
    assert "power: {type: number, unit: W}" in Path("tasks/heater.yaml").read_text()


def test_a_glob_that_the_shell_expanded_asks_for_quotes(project, capsys):
    write(project.path, {"export/a.csv": "n\n1\n", "export/b.csv": "n\n2\n"})
    for extra, message in [("export/b.csv", '--data "export/*.csv"'), ("--odd", "unrecognized")]:
        with pytest.raises(SystemExit, match="2"):
            main(["new", "task", "heater", "--data", "export/a.csv", extra])
        assert message in capsys.readouterr().err


def test_a_new_task_takes_a_deadline_and_the_starter_states_it(project, capsys):
    new = ("new", "task", "pulse", "--data", "raw_data/vitals.csv", "--deadline")
    assert "--deadline must be a number of seconds from 0" in nlsense(capsys, *new, "-5").err
    assert nlsense(capsys, *new, "90").code == 0
    assert nlsense(capsys, "new", "agent", "pulse").code == 0
    starter = Path("gen_out/pulse.py").read_text().replace("\n# ", " ")
    assert "It must be emitted within 90 s after that" in starter
