"""Deadlines in checks, mutants, snapshots, baselines and reports."""

import json
from xml.etree import ElementTree

import pytest
from projects import RIGHT, add_task, cases_in, write
from timed import HOLDING, PROMPT, SILENCE, TIMED, delayed, watchdog

from pytest_nlsense.cli import main

AGENTS = "--nlsense-agent-dir=gen_out"
STORED = TIMED.replace("deadline: 30", "deadline: 30\n        source: ./expected.jsonl")


@pytest.fixture
def timed(project):
    add_task(project.path, task=TIMED, reference=PROMPT)
    agents = {"prompt": delayed(20), "holding": HOLDING, "whole": RIGHT}
    write(project.path, {f"gen_out/{name}/high_pulse.py": code for name, code in agents.items()})
    return project


def test_the_check_refuses_deadlines_that_are_idle_or_cannot_be_met(pytester, monkeypatch):
    monkeypatch.setenv("COLUMNS", "400")
    silent = watchdog(1800)
    from_the_past = PROMPT.replace("add_item(item)", "add_item({**item, 'at': '2020-01-01'})")
    tasks = {
        "a_fine": (TIMED, PROMPT),
        "b_fine_with_tick": (SILENCE + "    tick: 30", silent),
        "c_loose": (TIMED.replace(": 30", ": 86400"), PROMPT),
        "d_no_tick": (SILENCE, silent),
        "e_coarse_tick": (SILENCE + "    tick: 31", silent),
        "f_fine_tick": (SILENCE + "    tick: 0.1", silent),
        "g_too_tight": (SILENCE.replace("deadline: 60", "deadline: 0.1"), silent),
        "h_past": (TIMED.replace(": 30", ": 30\n        due: at"), from_the_past),
    }
    for name, (task, reference) in tasks.items():
        add_task(pytester.path, name, task=task, reference=reference)
    result = pytester.runpytest()
    result.assert_outcomes(passed=2, failed=6)
    result.stdout.fnmatch_lines(
        [
            "*the right items only at the end of the run would pass*",
            "*d_no_tick.yaml:15: *due between inputs, at 2026-01-05T08:35:00Z*Set `tick: 30`*",
            "*e_coarse_tick.yaml:18: tick: *Set `tick: 30`*",
            "*f_fine_tick.yaml:18: tick: *at most 100,000 ticks*",
            "*g_too_tight.yaml:15: *over 100,000 ticks in this run of 2 h 58 min*",
            "*h_past.yaml:15: *must be emitted by 2020-01-01T00:00:30Z, and the run starts*",
        ]
    )


def test_mutants_delay_and_hold_the_output(project):
    task = TIMED.replace(": 30", ": 60\n        due: at").replace("10380", "60")
    add_task(project.path, task=task, reference=RIGHT.replace("> 100", "> 90"))
    result = project.runpytest("--nlsense-mutants")
    # The batch reference is late itself, which must not hide its surviving mutants.
    result.stdout.fnmatch_lines(
        ["*> 90 -> *>= 90", "*.py: alerts delayed until the next input", "2 of 5 mutants fail*"]
    )


def test_update_stores_due_times_that_a_later_run_judges(timed):
    file = add_task(timed.path, task=STORED, reference=None).with_name("expected.jsonl")
    refused = timed.runpytest(AGENTS, "--nlsense-update", "-k", "whole")
    refused.stderr.fnmatch_lines(["*emits everything at the end. Use an agent of another mode*"])
    timed.runpytest(AGENTS, "--nlsense-update", "-k", "prompt").assert_outcomes(passed=1)
    first = {"at": "2026-01-05T08:01:00", "bpm": 101, "_due": "2026-01-05T08:01:20+00:00"}
    assert json.loads(file.read_text().splitlines()[0]) == first
    again = timed.runpytest(AGENTS, "--nlsense-update", "-k", "prompt")
    again.stdout.fnmatch_lines(["*expected.jsonl is unchanged."])
    result = timed.runpytest(AGENTS)
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(["*late by 2 h 56 min*"])


def test_reports_show_latency_and_untimed_cases(timed, capsys):
    result = timed.runpytest(AGENTS, "--nlsense-report=out", "--junitxml=junit.xml")
    result.stdout.fnmatch_lines(
        ["1 *prompt * 20 s (20 s)*", "2 *holding * 2 h 55 min (2 h 57 min)*", "1 *whole * untimed"]
    )
    properties = [
        {each.get("name"): each.get("value") for each in case.iter("property")}
        for case in ElementTree.parse("junit.xml").iter("testcase")
    ]
    assert {p["candidate"]: (p["timing"], p["latency_max"]) for p in properties} == {
        "holding": ("timed", "10620.0"),
        "prompt": ("timed", "20.0"),
        "whole": ("untimed", ""),
    }
    late = "high_pulse[listener-holding]"
    assert cases_in("out")[late]["latency"] == {"median": 10500, "max": 10620}

    assert main(["report", "out", "--metric", "accuracy"]) == 0
    assert (cases_in("out")[late]["status"], cases_in("out")[late]["timed"]) == ("passed", False)


def test_rescoring_and_resuming_take_times_into_account(timed):
    late = "high_pulse[listener-holding]"
    timed.runpytest(AGENTS, "--nlsense-report=out", "--nlsense-metric=accuracy")
    assert main(["report", "out", "--metric", "aligned"]) == 0
    cases = cases_in("out")
    assert [case["id"] for case in cases.values() if case["status"] != "passed"] == [late]
    assert cases[late]["message"].endswith("3 items are late by up to 2 h 57 min")

    resume = (AGENTS, "--nlsense-report=out", "--nlsense-resume")
    result = timed.runpytest(*resume, "--nlsense-deadlines=off")
    result.assert_outcomes(passed=3)
    result.stdout.fnmatch_lines(["3 cases untimed, * (deadlines are off)."])
    timed.runpytest(*resume).assert_outcomes(passed=2, failed=1)
    add_task(timed.path, task=TIMED.replace(": 30", ": 10"), reference=PROMPT)
    timed.runpytest(*resume).assert_outcomes(passed=1, failed=2)


def test_a_baseline_from_before_deadlines_is_compared_on_content(timed):
    add_task(timed.path, task=TIMED.replace("deadline: 30", ""), reference=PROMPT)
    timed.runpytest(AGENTS, "--nlsense-report=old").assert_outcomes(passed=3)
    add_task(timed.path, task=TIMED, reference=PROMPT)
    result = timed.runpytest(AGENTS, "--nlsense-baseline=old", "--nlsense-report=new")
    result.assert_outcomes(passed=2, xfailed=1)
    result.stdout.fnmatch_lines(["1 failing case compared with the baseline on content alone*"])

    wrong = HOLDING.replace("> 100", "> 101")
    write(
        timed.path,
        {"gen_out/prompt/high_pulse.py": HOLDING, "gen_out/holding/high_pulse.py": wrong},
    )
    for baseline, worse in (("old", "holding"), ("new", "prompt")):
        result = timed.runpytest(AGENTS, f"--nlsense-baseline={baseline}")
        result.assert_outcomes(passed=1, xfailed=1, failed=1)
        result.stdout.fnmatch_lines([f"FAILED *listener-{worse}*"])


def test_the_flag_takes_on_or_off(timed):
    result = timed.runpytest(AGENTS, "--nlsense-deadlines=no")
    result.stderr.fnmatch_lines(["*--nlsense-deadlines must be on or off, not 'no'."])


def test_the_fixture_judges_time_where_it_has_due_times(timed):
    tests = f"""
        HOLDING = {HOLDING!r}
        ITEM = dict(at="2026-01-05T08:00:00", bpm=120)

        def test_it(nlsense):
            def status(**arguments):
                inputs = dict(vitals=[ITEM])
                return nlsense.run("high_pulse", code=HOLDING, inputs=inputs, **arguments).status
            assert status() == "mismatch"
            assert status(deadlines=False) == "passed"
            assert status(expected=dict(alerts=[ITEM])) == "passed"
            assert status(expected=dict(alerts=[dict(ITEM, _due=ITEM["at"])])) == "mismatch"
    """
    write(timed.path, {"test_it.py": tests})
    timed.runpytest("test_it.py").assert_outcomes(passed=1)
