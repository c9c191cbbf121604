"""Agents that emit the right items at the wrong time, on two built-in tasks."""

import re

import pytest
from projects import ROOT

from pytest_nlsense import run_agent
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.packs import builtin_pack

REMINDER = """
import time
from chainstream import Agent, create_stream, get_stream

class Reminder(Agent):
    def start(self):
        self.out, self.queue = create_stream(self, "remind_rest"), []
        get_stream(self, "all_health").for_each(self.on_beat)

    def on_beat(self, beat):
        if (rate := beat["HeartRate"]) > 75:
            self.queue.append({"reminder": f"Heart rate is {rate}! Remember to rest yourself!"})
            FLUSH

    def stop(self):
        self.out.add_item(self.queue)
"""
WATCHDOG = """
from datetime import datetime, timedelta
from threading import Timer
from chainstream import Agent, create_stream, get_stream

class Watchdog(Agent):
    timer = None

    def start(self):
        self.out = create_stream(self, "warnings")
        get_stream(self, "readings").for_each(self.restart)

    def restart(self, reading):
        if self.timer is not None:
            self.timer.cancel()
        at = datetime.fromisoformat(reading["at"]) + timedelta(minutes=90)
        warning = {"at": at, "last_flow": reading["flow"]}
        self.timer = Timer(60 * MINUTES, self.out.add_item, [warning])
        self.timer.start()
"""
SEND = "self.out.add_item(self.queue.pop())"
NO_TIMER = (ROOT / "examples/buggy/late_warning/flow_meter_silence.py").read_text()


@pytest.mark.parametrize(
    ("task", "code", "amount"),
    [
        ("rest_reminder", REMINDER.replace("FLUSH", "pass"), r"late by up to \d+ min"),
        ("rest_reminder", REMINDER.replace("FLUSH", f"time.sleep(3600); {SEND}"), r"up to \d+ d"),
        ("flow_meter_silence", WATCHDOG.replace("MINUTES", "65"), "early by 25 min$"),
        ("flow_meter_silence", WATCHDOG.replace("MINUTES", "110"), "late by 20 min$"),
        ("flow_meter_silence", NO_TIMER, r"late by up to \d+ [dh]"),
    ],
    ids=["held", "sleeping", "short timer", "long timer", "no timer"],
)
def test_it_fails_on_time_alone_and_says_by_how_much(task, code, amount):
    result = run_agent(task, code=code, pack="builtin")
    assert result.status == "mismatch"
    assert re.search(f"the content passes, but .*{amount}", result.message.splitlines()[0])
    assert run_agent(task, code=code, pack="builtin", deadlines=False).status == "passed"


def test_the_same_agents_pass_when_they_are_on_time():
    for task, code in (
        ("rest_reminder", REMINDER.replace("FLUSH", SEND)),
        ("flow_meter_silence", WATCHDOG.replace("MINUTES", "90")),
    ):
        result = run_agent(task, code=code, pack="builtin")
        assert (result.status, result.latency.max) == ("passed", 0)


# Added to a solution, this holds back every item until the run is over.
HOLD = """
import copy as _copy
from pytest_nlsense.runtime.chainstream import Api as _Api
_session, _held = _Api.current._session, []
def _holding(emit):
    return lambda item: _held.append((emit, _copy.deepcopy(item)))
for _name, _emit in list(_session.emitters.items()):
    _session.emitters[_name] = _Api.current.streams[_name]._emit = _holding(_emit)
def _release(report_done=_session.report_done):
    for emit, item in _held:
        emit(item)
    report_done()
_session.report_done = _release
"""


@pytest.mark.slow
def test_no_solution_passes_a_deadline_if_it_emits_only_at_the_end():
    outcomes = {}
    for task in (entry.require() for entry in Catalog([builtin_pack()])):
        if task.uses_model or all(output.deadline is None for output in task.outputs):
            continue
        for path in ROOT.glob(f"examples/gen_out/*/{task.name}.py"):
            if (mode := path.parent.name) != "batch":
                code = path.read_text("utf-8") + HOLD
                result = run_agent(task.name, code=code, mode=mode, pack="builtin")
                outcomes[result.id] = result.status, result.content_score
    assert len(outcomes) > 50
    assert {name: found for name, found in outcomes.items() if found != ("mismatch", 1)} == {}
