"""No request contains a reference, an expected output, a hidden field or the canary."""

import json
import re
from pathlib import Path

import pytest
from generating import fenced, nlsense, text_of
from model_server import ModelServer
from projects import write

from pytest_nlsense.case.context import open_catalog
from pytest_nlsense.data.practice import load_brief

STRATEGIES = ["zero-shot", "few-shot", "cot", "feedback", "direct"]
# This agent leaks its inputs to the model through both prints and an exception.
LEAKY_AGENT = """\
def process_data(input_streams):
    first = {name: items[:1] for name, items in input_streams.items()}
    print(first)
    raise ValueError(first)
"""
MARKED = """
    # nlsense-canary SECRET
    nlsense: 1
    description: Sort the pictures.
    inputs:
      shots:
        source: SECRET.csv
        time: {field: SECRET_at}
        fields:
          note: {type: text, column: SECRET_column}
          photo: image
          SECRET_at: {type: time, hidden: true}
          SECRET_label: {type: label, hidden: true, description: SECRET}
    outputs:
      computed: {fields: {kind: label}}
      written: {items: [{SECRET: SECRET}]}
      stored: {source: ./SECRET.jsonl}
"""


def requests_of(capsys, strategy, *words):
    with ModelServer(fenced(LEAKY_AGENT)) as server:
        model = ["--model", "m", "--api-url", server.url, "--mode", "batch"]
        rounds = ["--rounds", 1] * (strategy == "feedback")
        result = nlsense(capsys, "generate", *model, "--strategy", strategy, *rounds, *words)
    assert result.code == 0, result.err
    return [text_of(request) for request in server.requests]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_nothing_that_is_marked_secret_is_sent(pytester, capsys, strategy):
    from PIL import Image

    files = {
        "tasks/marked.yaml": MARKED,
        "tasks/SECRET.jsonl": '{"kind": "SECRET"}\n',
        "raw_data/SECRET.csv": "SECRET_column,photo,SECRET_at,SECRET_label\n"
        "plain to see,SECRET.png,2026-01-01,SECRET\n",
        "reference_agents/marked.py": "def process_data(SECRET):\n    return {'computed': []}",
    }
    write(pytester.path, files)
    Image.new("RGB", (2, 2)).save(pytester.path / "raw_data/SECRET.png")
    sent = requests_of(capsys, strategy)
    if strategy == "direct":
        with ModelServer("{}") as server:
            model = ["--nlsense-model", "m", "--nlsense-api-url", server.url]
            pytester.runpytest("--nlsense-agent-dir=gen_out", *model)
        sent = [json.dumps(request.body) for request in server.requests]
        assert "data:image/png" in sent[0]
    assert sent and all("plain to see" in text and "SECRET" not in text for text in sent)


@pytest.fixture(scope="module")
def builtin():
    registry, catalog = open_catalog("builtin")
    tasks = (entry.require() for entry in catalog.tasks(["core"]))
    return registry, {task.name: task for task in tasks if not task.solver}


@pytest.fixture(scope="module")
def answers(builtin):
    """Return each task's expected items on seed 0, formatted as they would be in a prompt."""
    from pytest_nlsense.case.context import open_executor
    from pytest_nlsense.case.prepared import prepare
    from pytest_nlsense.case.reference import run_reference
    from pytest_nlsense.case.settings import Settings

    registry, tasks = builtin
    found = {}
    with open_executor(Settings()) as executor:
        for name, task in tasks.items():
            expected = run_reference(prepare(task, 0, registry, executor.settings), executor)
            items = [x for each in expected.outputs.values() for x in each[:50]]
            inputs = [
                x for stream in load_brief(task, registry.sources).inputs for x in stream.examples
            ]
            # A filter's output may be one of its inputs.
            items = [item for item in items if item not in inputs]
            found[name] = [json.dumps(item, ensure_ascii=False) for item in items]
    return found


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.slow
def test_no_secret_of_the_builtin_pack_is_sent(
    builtin, answers, tmp_path, monkeypatch, capsys, strategy
):
    monkeypatch.chdir(tmp_path)
    sent = requests_of(capsys, strategy)
    if strategy == "direct":  # its prompts are in its agents
        sent = [file.read_text("utf-8") for file in tmp_path.rglob("*.py")]
    tasks, seen = builtin[1], set()
    for text in sent:
        name = re.findall(r"# Task: (\w+)", text)[-1]
        task, own = tasks[name], text[text.rindex("# Task: ") :]
        seen.add(name)
        assert "canary 521be815" not in text
        assert not [item for item in answers[name] if item in text], name
        # The guides and examples share idioms with references, but never three lines in a row.
        lines = Path(task.reference).read_text("utf-8").splitlines() if task.reference else []
        lines = [line for line in lines if line and not line.startswith(("from ", "import "))]
        runs = ("\n".join(lines[at : at + 3]) for at in range(len(lines) - 2))
        assert not [run for run in runs if run in text.replace("\n\n", "\n")], name
        fields = [field for stream in task.inputs for field in stream.fields or ()]
        hidden = {f.name for f in fields if f.hidden} - {f.name for f in fields if not f.hidden}
        inputs_part = re.sub(r"(?s)## Output `.*?## The run", "", own)
        for field in hidden:
            marks = (f"- `{field}` (", f'"{field}":', f"'{field}':")
            assert not any(mark in inputs_part for mark in marks), (name, field)
    assert {tasks[name].agent for name in seen} == {task.agent for task in tasks.values()}
