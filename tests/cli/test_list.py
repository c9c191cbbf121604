import json

import pytest
from generating import nlsense
from projects import TASK, add_task


def test_json_has_each_task_and_only_json(project, capsys):
    add_task(project.path, "typo", task=TASK + "    difficlty: easy\n")
    result = nlsense(capsys, "list", "--json")
    assert json.loads(result.out) == [
        {
            "name": "high_pulse",
            "suite": "core",
            "domain": "heart",
            "difficulty": "easy",
            "tags": ["filter"],
            "uses_model": None,
            "description": "Report each reading above 100.",
        }
    ]
    assert "typo.yaml" in result.err


def test_a_line_for_each_task_of_each_pack(project, capsys):
    hostile = TASK.replace("Report each reading above 100.", r'"Two\nlines \e[31m[red]"')
    add_task(project.path / "other", "loud", task=hostile)
    lines = nlsense(capsys, "list", "--pack", ".", "--pack", "other").out.splitlines()
    assert [line.split()[0] for line in lines[:3]] == ["name", "high_pulse", "loud"]
    assert lines[2].endswith(r"Two lines \x1b[31m[red]")
    assert lines[-1].startswith("2 tasks")


@pytest.mark.parametrize("command", ["list", "show", "new", "new agent", "new task", "generate"])
def test_help_has_an_example(capsys, command):
    with pytest.raises(SystemExit):
        nlsense(capsys, *command.split(), "--help")
    assert f"example:\n  nlsense {command}" in capsys.readouterr().out
