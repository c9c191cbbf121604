"""The code that prompts show to a model has to work."""

import re

import pytest
from generating import AGENTS, nlsense
from model_server import ModelServer
from projects import TASK, add_task, write

from pytest_nlsense import run_agent
from pytest_nlsense.generate.few_shot import SOLVED, solution_path

GUIDE_TASK = """
    nlsense: 1
    description: Report overheating.
    uses_model: text
    inputs:
      settings: {sample: false, items: [{limit: 90}]}
      readings: {items: [{at: a, celsius: 95}, {at: b, celsius: null}, {at: c, celsius: 90}]}
    outputs:
      alerts: {items: [{at: a, celsius: 95}]}
      totals: {items: [{alerts: 1}]}
"""


@pytest.mark.parametrize("mode", AGENTS)
@pytest.mark.parametrize("task", [file.stem for file in SOLVED.task_files()])
def test_each_solved_task_is_solved(task, mode):
    code = solution_path(task, mode).read_text("utf-8")
    with ModelServer(lambda request: "Yes." if "cold" in request.prompt else "No.") as server:
        result = run_agent(task, pack=SOLVED.root, code=code, model="m", api_url=server.url)
    assert (result.status, result.score, result.mode) == ("passed", 1, mode), result.message


@pytest.mark.parametrize("mode", AGENTS)
@pytest.mark.parametrize("framework", ["python", "langchain"])
def test_the_code_in_each_guide_runs(tmp_path, capsys, mode, framework):
    task = write(tmp_path, {"tasks/oven.yaml": GUIDE_TASK}) / "tasks/oven.yaml"
    options = ["--dry-run", "--mode", mode, "--framework", framework]
    prompt = nlsense(capsys, "generate", *options, task).out
    agent, model_call = re.findall(r"(?s)```python\n(.*?)```", prompt)
    assert ("ChatOpenAI" in model_call) == (framework == "langchain")
    code = f"item = {{'text': 'Why?'}}\n{model_call}\nassert is_yes\n{agent}"
    with ModelServer("Yes") as server:
        result = run_agent(task, code=code, model="m", api_url=server.url)
    assert (result.status, result.score, result.mode) == ("passed", 1, mode), result.message


def tasks_in_prompt(capsys, *words):
    result = nlsense(capsys, "generate", "--dry-run", "--strategy", "few-shot", *words)
    return re.findall(r"(?m)^# Task: (\w+)", result.out), result


@pytest.mark.parametrize("mode", AGENTS)
def test_examples_are_in_the_requested_mode(project, capsys, mode):
    names, result = tasks_in_prompt(capsys, "--mode", mode, "--shots", 3)
    assert len(names) == 4 and names[-1] == "high_pulse"
    assert all(solution_path(name, mode).read_text("utf-8") in result.out for name in names[:-1])


def test_examples_are_from_other_domains(project, capsys):
    add_task(project.path, "dry_lawn", "garden")
    assert "thirsty_beds" in tasks_in_prompt(capsys, "--shots", 4, "high_pulse")[0]
    assert "thirsty_beds" not in tasks_in_prompt(capsys, "--shots", 4, "dry_lawn")[0]
    assert "there are 4 solved tasks" in tasks_in_prompt(capsys, "--shots", 5, "dry_lawn")[1].err


def test_a_task_that_uses_a_model_gets_an_example_that_does(project, capsys):
    add_task(project.path, "moods", task=TASK + "    uses_model: text\n")
    assert tasks_in_prompt(capsys, "--shots", 1, "moods")[0] == ["guest_complaints", "moods"]
    assert "guest_complaints" not in tasks_in_prompt(capsys, "--shots", 4, "high_pulse")[0]
