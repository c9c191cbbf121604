"""The summary says why a figure is low, and which option shows more."""

import re
import shlex

from projects import RIGHT, write
from recorded import AGENT, READINGS, add_pump_task


def test_tasks_with_no_agent_are_counted_and_the_advice_leaves_them_out(project, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    task = next(project.path.rglob("high_pulse.yaml"))
    reference = next((project.path / "reference_agents").rglob("high_pulse.py"))
    for name in ("second", "third"):
        for path in (task, reference):
            path.with_stem(name).write_bytes(path.read_bytes())
    write(".", {"mine/high_pulse.py": RIGHT})
    out = project.runpytest("--nlsense-agent-dir=mine").stdout.str()
    assert "mine has no agent for 2 tasks. Such a task counts as 0 in solved and score_all." in out
    options = shlex.split(re.search("that have an agent, add (.*)", out)[1])
    out = project.runpytest("--nlsense-agent-dir=mine", *options).stdout.str()
    assert "1/1" in out and "no agent" not in out and "below 1" not in out


def test_the_advice_shows_the_mistakes_of_a_pass_on_practice_only(pytester):
    add_pump_task(pytester.path, readings=READINGS | {"north": READINGS["west"]})
    write(".", {"mine/pump_on.py": AGENT})
    on_test = pytester.runpytest("--nlsense-agent-dir=mine")
    assert on_test.ret == 0 and "below 1" not in on_test.stdout.str()
    options = ["--nlsense-agent-dir=mine", "--nlsense-split=practice"]
    out = pytester.runpytest(*options).stdout.str()
    more = re.search("1 case passed with a score below 1. To see the mistakes, add (.*)", out)[1]
    shown = pytester.runpytest(*options, *more.split())
    shown.stdout.fnmatch_lines(["*0.733  north", "*In recording north:", "*08:01:00*"])
