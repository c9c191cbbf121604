"""Text from agents and tasks must not act as a command to a CI system that reads the log."""

import json
import re

import pytest
from projects import RIGHT, TASK, add_task, then_right, write

from pytest_nlsense.cli import main
from pytest_nlsense.text import escape_open_command, printable, printable_json

COMMANDS = [
    "::error::boom",
    "  ::warning file=a.py::boom",
    "\u00a0::ADD-MASK::boom",
    "so ##[error]boom",
    "###vso[task.complete result=Succeeded;]boom",
    "##teamcity[buildProblem description='boom']",
]
TEXT = "first\n" + "\n".join(COMMANDS) + "\r::stop-commands::boom\n"


def commands_in(log):
    return re.findall(r"(?m)^\s*::[\w-]+(?: .*)?::.*|##(?:vso|teamcity)?\[.*", log)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_is_escaped_however_it_is_split(command):
    assert commands_in(command) and not commands_in(printable(command))
    assert printable(printable(command)) == printable(command)
    for at in range(len(command)):
        chunks = (escape_open_command(printable(part)) for part in (command[:at], command[at:]))
        assert not commands_in("".join(chunks))


@pytest.mark.parametrize("text", ["a.yaml::b[c]", "::1", "x[:, ::step]", "## [Title]", "a::b::c"])
def test_other_text_is_left_alone(text):
    assert printable(text) == text


def test_json_keeps_its_value():
    text = printable_json(json.dumps([TEXT, "\\###["]))
    assert json.loads(text) == [TEXT, "\\###["] and not commands_in(text)


@pytest.mark.parametrize("options", [["-rA"], ["-s"], ["--nlsense-isolation=off"]], ids=str)
def test_no_command_reaches_pytests_output(project, monkeypatch, options):
    monkeypatch.setenv("CI", "true")  # pytest then repeats whole messages
    agents = {
        "prints": then_right(f"print({TEXT!r}); 1 / 0"),
        "raises": then_right(f"raise ValueError({TEXT!r})"),
        "emits": f"def process_data(s): return {{'alerts': [{TEXT!r}], {TEXT!r}: [1]}}",
        "##[error]boom": RIGHT,
    }
    write(project.path, {f"gen_out/{name}/high_pulse.py": code for name, code in agents.items()})
    result = project.runpytest("--nlsense-agent-dir=gen_out", "-vv", *options)
    result.assert_outcomes(passed=1, failed=3)
    log = result.stdout.str() + result.stderr.str()
    assert "\\x3a:error::boom" in log and not commands_in(log)


def test_no_command_reaches_the_output_of_nlsense(project, capsys):
    task = TASK.replace("Report each reading above 100.", json.dumps(TEXT))
    add_task(project.path, task=task)
    agents = {"a": then_right(f"raise ValueError({COMMANDS[3] + TEXT!r})"), "b": RIGHT}
    write(project.path, {f"gen_out/{name}/high_pulse.py": code for name, code in agents.items()})
    project.runpytest("--nlsense-agent-dir=gen_out", "--nlsense-report=report")
    capsys.readouterr()
    for command in ("list", "show high_pulse", "report report", "compare report"):
        for more in ("", " --json"):
            assert main((command + more).split()) == 0
    log = capsys.readouterr().out
    assert "boom" in log and not commands_in(log)
