"""A folder named `function` was a candidate's in release 0.1, which had no such mode."""

from projects import RIGHT, write

from pytest_nlsense.agents.modes import builtin_modes, reserved_folder_names
from pytest_nlsense.generate.candidate import candidate_name

FUNCTION = "def agent(events):\n    yield from ()\n"


def test_it_is_a_mode_folder_only_if_it_holds_a_function_agent(project):
    files = {
        "function/high_pulse.py": RIGHT,
        "function/listener/high_pulse.py": "",
        "function/function/high_pulse.py": FUNCTION,
        "old/function/heart/high_pulse.py": RIGHT,
        "new/function/high_pulse.1.py": FUNCTION,
        "new/function/high_pulse.2.py": RIGHT,
        "typo/function/heart/high_pulse.py": FUNCTION + "(",
    }
    write(project.path / "gen_out", files)
    lines = project.runpytest("--nlsense-agent-dir=gen_out", "--collect-only", "-q").outlines
    assert sorted(line.partition("[")[2][:-1] for line in lines if "::" in line) == [
        "batch-function",
        "batch-old/function",
        "function-function",
        "function-new-sample1",
        "function-new-sample2",
        "function-typo",
        "listener-function",
    ]


def test_a_generated_candidate_may_still_have_that_name():
    reserved = reserved_folder_names({mode.name: mode for mode in builtin_modes()})
    assert [candidate_name(name, reserved) for name in ("function", "batch")] == [
        "function",
        "batch-agents",
    ]
