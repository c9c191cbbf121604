"""`nlsense workspace`, and that nothing of the test split reaches an agent's author."""

import re
import shutil
import subprocess
import sys
import wave
from pathlib import Path

import pytest
from generating import fenced, nlsense, text_of
from model_server import ModelServer
from projects import RIGHT, ROOT, cases_in, write
from recorded import AGENT, READINGS, TASK, add_pump_task

from pytest_nlsense.data.datasets.source import public_sources
from pytest_nlsense.scaffold.credits import credit_files
from pytest_nlsense.scaffold.task_notes import task_notes
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.packs import builtin_pack
from pytest_nlsense.tasks.parser import read_document

PRINTS_ITS_INPUT = "def agent(events):\n    raise ValueError(list(events))\n    yield\n"


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def test_pytest_works_inside_and_the_agents_are_judged_outside(project, capsys, monkeypatch):
    add_pump_task(project.path)
    result = nlsense(capsys, "workspace", "work", "--suite", "all")
    assert result.code == 0 and "For 1 of them" in result.out
    files = contents("work")
    assert {"README.md", "briefs/pump_on.md", "guides/listener.md"} <= files.keys()
    assert [name for name in files if name.endswith(".py") and "gen_out" not in name] == []
    assert '"state": "on", "_recording": "north"' in files["raw_data/pump_on/input_power.jsonl"]
    assert not [name for name, text in files.items() if "south" in text or "921" in text]

    monkeypatch.chdir("work")
    project.runpytest().assert_outcomes(failed=2)
    write(".", {"gen_out/pump_on.py": AGENT, "gen_out/high_pulse.py": RIGHT})
    project.runpytest().assert_outcomes(passed=2)
    monkeypatch.chdir(project.path)
    project.runpytest("--nlsense-agent-dir", "work/gen_out", "--nlsense-report=out")
    assert cases_in("out")["pump_on[function-gen_out]"]["split"] == "test"

    before = contents("work")
    assert nlsense(capsys, "workspace", "work", "--suite", "all").code == 0
    assert contents("work") == before


def test_changing_the_test_split_changes_no_brief_prompt_or_workspace(pytester, capsys):
    def shown(name, readings):
        add_pump_task(pytester.path, readings=readings)
        nlsense(capsys, "workspace", name, "pump_on")
        with ModelServer(fenced(PRINTS_ITS_INPUT)) as server:
            model = ["--model", "m", "--api-url", server.url, "--out", f"{name}_agents"]
            options = ["--strategy", "feedback", "--rounds", 1, "--mode", "function"]
            nlsense(capsys, "generate", "--suite", "perception", *model, *options)
        prompts = [text_of(request) for request in server.requests]
        assert "ValueError: [('power'" in prompts[1]
        return nlsense(capsys, "show", "pump_on").out, prompts, contents(name)

    original = shown("a", READINGS)
    other = [(7, "broken"), (8, "on")]
    assert shown("b", READINGS | {"south": other, "east": other}) == original
    changed = shown("c", READINGS | {"north": other})
    assert all(one != two for one, two in zip(changed, original, strict=True))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["."], "is not empty, and is not a workspace"),
        (["raw_data/vitals.csv"], "cannot be used"),
        (["work", "high_puls"], "Did you mean 'high_pulse'?"),
        (["work", "--suite", "perception"], "no task in the perception suite"),
    ],
)
def test_a_refusal_writes_nothing(project, capsys, words, message):
    before = contents(".")
    result = nlsense(capsys, "workspace", *words)
    assert result.code == 2 and message in result.err and contents(".") == before


def test_a_task_without_its_data_is_left_out_with_advice(pytester, capsys, monkeypatch):
    for name in ("NLSENSE_DATA_DIR", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(pytester.path / "empty"))
    result = nlsense(capsys, "workspace", "work", "alarm_for_each_incident", "room_of_a_visitor")
    assert result.code == 1 and "nlsense download nab" in result.err
    assert [path.stem for path in Path("work/gen_out").iterdir()] == ["room_of_a_visitor"]
    assert "Rajen Bhatt" in Path("work/credits/wifi_walks.md").read_text()


def test_the_notes_have_the_figures_and_the_hidden_fields_but_the_brief_does_not(pytester, capsys):
    add_pump_task(pytester.path, TASK.replace("hidden: true", "hidden: true, description: TRUTH"))
    nlsense(capsys, "workspace", "work", "pump_on")
    files = contents("work")
    for fact in ("A score of 0.7 or more passes", "`lazy`: 0.33", "- `state` (label): TRUTH"):
        assert fact in files["notes/pump_on.md"]
    assert "TRUTH" not in files["briefs/pump_on.md"] + files["gen_out/pump_on.py"]
    assert "1 GiB of memory, for each recording" in files["guides/function.md"]


def test_every_hidden_field_of_the_perception_suite_is_described():
    for entry in Catalog([builtin_pack()]).tasks(["perception"]):
        notes = task_notes(entry.require(), read_document(entry.file))
        assert "## Hidden fields" in notes and "not described" not in notes, entry.name


def test_the_credits_name_no_file_of_ours_that_is_not_beside_them():
    sources, files = {source.name: source for source in public_sources()}, {}
    for entry in Catalog([builtin_pack()]).tasks():
        files |= credit_files(entry.require(), sources)
    assert re.search(rb"SKAB, at commit [0-9a-f]{40} ", files["credits/skab.md"])
    assert "credits/wrist_patients/LICENSE" in files
    for path in (path for path in files if path.endswith(".md")):
        for name in re.findall(r"`(\w+\.toml|LICENSE|COPYING)`", files[path].decode()):
            assert Path(path).with_name(name).as_posix() in files


def test_a_failure_in_pytest_names_a_clips_file_but_a_prompt_does_not(pytester, capsys):
    task = """
        nlsense: 1
        description: Name each sound.
        inputs: {clips: {source: clips.csv, fields: {clip: audio}}}
        outputs: {names: {items: [{name: dog}], fields: {name: label}}}
    """
    fails = "def agent(events):\n    for _ in events:\n        yield 1 / 0\n"
    files = {"tasks/sound.yaml": task, "raw_data/clips.csv": "clip\nSECRET.wav\n"}
    write(".", files | {"mine/sound.py": fails})
    with wave.open("raw_data/SECRET.wav", "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(160))
    shown = pytester.runpytest("--nlsense-agent-dir=mine").stdout.str()
    assert f"clip is {Path('raw_data/SECRET.wav')}" in shown
    with ModelServer(fenced(fails)) as server:
        model = ["--model", "m", "--api-url", server.url, "--out", "agents", "--mode", "function"]
        nlsense(capsys, "generate", *model, "--strategy", "feedback", "--rounds", 1)
    feedback = text_of(server.requests[1])
    assert '{"clip": "<audio>"}' in feedback and "SECRET" not in feedback


@pytest.mark.slow
def test_every_model_free_core_solution_passes_in_a_workspace(pytester, capsys):
    assert nlsense(capsys, "workspace", "work").code == 0
    shutil.rmtree("work/gen_out")
    shutil.copytree(ROOT / "examples/gen_out", "work/gen_out")
    command = [sys.executable, "-m", "pytest", "-m", "not nlsense_model", "--nlsense-report=../out"]
    subprocess.run(command, cwd="work", capture_output=True)
    cases = cases_in("out").values()
    assert [(case["id"], case["message"]) for case in cases if case["status"] != "passed"] == []
    tasks = [entry.require() for entry in Catalog([builtin_pack()]).tasks(["core"])]
    assert len(cases) == sum(not task.uses_model for task in tasks)
