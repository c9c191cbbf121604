"""What makes a built-in perception task fair, and the tools that measure it."""

import json
import math
import re
import sys
from pathlib import Path

import pytest
from generating import nlsense
from msgspec.structs import replace
from projects import ROOT, write
from recorded import AGENT, TASK, add_pump_task

from pytest_nlsense import run_agent
from pytest_nlsense.data import timeline
from pytest_nlsense.errors import DataUnavailable
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.packs import builtin_pack

sys.path.append(str(ROOT / "tools/perception"))
from labelled import LabelledTask
from lazy_answers import lazy_scores
from score_stored import score_file

TASKS = [entry.require() for entry in Catalog([builtin_pack()]).tasks(["perception"])]
CANARY = "# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c"
ROUNDING = 0.00501


def each(tasks):
    return pytest.mark.parametrize("task", tasks, ids=lambda task: task.name)


def labelled_or_skip(task):
    labelled = LabelledTask(task.file)
    try:
        assert labelled.practice
    except DataUnavailable as error:
        pytest.skip(str(error))
    return labelled


@each(TASKS)
def test_is_declared_in_full_and_has_its_row_in_the_manual(task):
    for path in (task.file, task.reference):
        assert Path(path).read_text("utf-8").startswith(CANARY)
    assert task.domain.startswith("perception/") and task.difficulty and task.tags
    assert task.recordings and all(output.deadline is not None for output in task.outputs)
    assert all(stream.description for stream in (*task.inputs, *task.outputs))
    assert (ROOT / f"examples/perception/{task.name}.py").is_file()
    lazy, solution = task.baselines["lazy"], task.baselines["solution"]
    assert lazy + 0.15 - 1e-9 <= solution <= 0.95 and lazy < task.threshold
    figures = (lazy, task.baselines.get("published"), solution, task.threshold)
    cells = "|".join(" " if figure is None else f" {figure:.2f} " for figure in figures)
    row = rf"(?m)^\| `{task.name}` \| [^|]+ \|{re.escape(cells)}\| [^|]+ \|$"
    assert re.search(row, (ROOT / "docs/benchmark.md").read_text("utf-8")), f"Write: |{cells}|"


def test_difficulty_and_the_headline_follow_the_blind_scores():
    page = (ROOT / "docs/benchmark.md").read_text("utf-8")
    blind = dict(re.findall(r"(?m)^\| `(\w+)` \|.* \| (\d\.\d\d) \|$", page))
    scores = [float(blind[task.name]) for task in TASKS]
    passed = [task for task, score in zip(TASKS, scores, strict=True) if score >= task.threshold]
    assert passed == [task for task in TASKS if task.difficulty == "easy"]
    mean = f"{sum(scores) / len(scores):.2f} on average"
    assert f"{mean}, and pass {len(passed)} of the {len(TASKS)} tasks" in page
    assert mean in (ROOT / "README.md").read_text("utf-8")


def test_the_readmes_figures_are_the_suites():
    readme = (ROOT / "README.md").read_text("utf-8")
    scores = [task.baselines["solution"] for task in TASKS]
    assert f"suite has {len(TASKS)} tasks that" in readme
    assert f"from {min(scores):.2f} to {max(scores):.2f}" in readme


@pytest.mark.parametrize(
    "folder", sorted((builtin_pack().raw_data / "perception").iterdir()), ids=lambda path: path.name
)
def test_a_data_set_has_a_card_a_script_and_a_use(folder):
    facts = dict(re.findall(r"(?m)^\| (\w[\w ]*) \| (.*) \|$", (folder / "README.md").read_text()))
    assert all(facts.get(key) for key in ("Kind", "Source", "Licence", "Credit"))
    assert (ROOT / re.search(r"tools/data/\w+\.py", facts["Made by"])[0]).is_file()
    assert any(folder in Path(s.path or "").parents for task in TASKS for s in task.inputs)


@each(TASKS)
@pytest.mark.slow
def test_lazy_answers_fail(task):
    best = max(each.test for each in lazy_scores(labelled_or_skip(task)))
    assert best < task.threshold and best == pytest.approx(task.baselines["lazy"], abs=ROUNDING)


@each([task for task in TASKS if not task.uses_model])
@pytest.mark.slow
def test_the_solution_sets_the_threshold(task):
    result = run_agent(task.file, path=ROOT / f"examples/perception/{task.name}.py")
    if result.status == "skipped":
        pytest.skip(result.message)
    assert result.status == "passed", result.message
    assert result.score == pytest.approx(task.baselines["solution"], abs=ROUNDING)
    assert task.threshold == math.floor(95 * result.score) / 100


@each(TASKS)
@pytest.mark.slow
def test_no_test_row_reaches_a_brief_a_prompt_or_a_workspace(task, pytester, capsys, monkeypatch):
    def shown(name):
        if "not downloaded" in (result := nlsense(capsys, "workspace", name, task.name)).err:
            pytest.skip(result.err)
        files = (path for path in Path(name).rglob("*") if path.is_file())
        prompts = nlsense(capsys, "generate", "--dry-run", task.name)
        assert result.code == prompts.code == 0
        return prompts.out, {path.relative_to(name): path.read_bytes() for path in files}

    def blanked(stream):
        if stream.recordings is None:
            return stream
        kept = [name in task.recordings.practice for name in stream.recordings]
        assert any(kept) and not all(kept)
        columns = [
            [cell if keep else None for cell, keep in zip(cells, kept, strict=True)]
            for cells in stream.columns
        ]
        return replace(stream, columns=columns)

    def load_blanked(*arguments, **keywords):
        streams, files = load(*arguments, **keywords)
        return list(map(blanked, streams)), files

    original, load = shown("one"), timeline.load_inputs
    monkeypatch.setattr(timeline, "load_inputs", load_blanked)
    assert shown("two") == original


def by_row(states):
    return {site: [(1, state) for state in states] for site in ("north", "south", "west")}


def test_the_tool_finds_labels_that_the_row_number_gives_away(tmp_path):
    file = add_pump_task(tmp_path, readings=by_row(["off"] * 7 + ["on"] * 3))
    scores = {each.family: each.test for each in lazy_scores(LabelledTask(str(file)))}
    assert scores["silence"] == 0 and scores["clock or row"] == 1
    assert scores["constant"] == pytest.approx(14 / 17 / 2)


def test_the_tools_on_events(tmp_path):
    task = TASK.replace("metric: f1", "metric: aligned").replace("30", "30\n        early: 0")
    task = task.replace("key: true}, state: label}", "hidden: true}}")
    file = add_pump_task(tmp_path, task, by_row(["off"] * 6 + ["on"] + ["off"] * 3))
    reference = """
        def process_data(inputs):
            return {"states": [{"at": x["at"]} for x in inputs["power"] if x["state"] == "on"]}
    """
    alarms = {"south": ["2026-01-05 08:06:10", "2026-01-05 08:06:20"], "west.csv": []}
    files = {
        "reference_agents/pumps/pump_on.py": reference,
        "alarms.json": json.dumps({"detector": alarms}),
        "device.py": AGENT.replace(
            AGENT.splitlines()[3].strip(), "if item['state'] == 'off': continue"
        ),
    }
    write(tmp_path, files)
    labelled = LabelledTask(str(file))
    scores = {each.family: each.test for each in lazy_scores(labelled)}
    assert scores["clock or row"] == 1 and scores["constant"] == pytest.approx(2 / 11)
    assert score_file(labelled, tmp_path / "alarms.json")["detector"][0] == 0.5
    assert score_file(labelled, tmp_path / "device.py")["device"][0] == 1
