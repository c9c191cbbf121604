"""The fixture with the user's own classes and functions, and with no task file."""

import datetime
import importlib
import sys

import msgspec
import pytest
from attempts import needs_every_guard
from projects import add_task, write

from pytest_nlsense import CaseResult, NlsenseError

HOME = {
    "home/__init__.py": "from .pulse import Sustained as Exported",
    "home/limits.txt": "100",
    "home/.env": "TOKEN=1",
    "secret.txt": "1",
    "home/pulse.py": """
        from datetime import timedelta
        from pathlib import Path

        from chainstream import Agent, create_stream, get_stream
        from chainstream.stream import get_stream_interface

        RUNS = []

        class Sustained(Agent):
            def __init__(self, limit, readings=3, source="vitals"):
                self.limit, self.readings, self.source, self.high = limit, readings, source, 0

            def start(self):
                get_stream(self, self.source).for_each(self.read, get_stream(self, "alerts"))

            def read(self, item):
                self.high = self.high + 1 if item["bpm"] > self.limit else 0
                return item if self.high == self.readings else None

        def high(pairs, limit=100):
            yield from (("alerts", item) for _, item in pairs if item["bpm"] > limit)

        async def high_async(events, *, limit):
            async for _, item in events:
                if item["bpm"] > limit:
                    yield "alerts", item

        class High:
            def __init__(self, limit):
                self.limit = limit

            def __call__(self, events):
                return high(events, self.limit)

        def high_batch(input_streams, limit):
            return {"alerts": [item for item in input_streams["vitals"] if item["bpm"] > limit]}

        def high_stream(is_stop, limit):
            vitals, alerts = get_stream_interface("vitals"), get_stream_interface("alerts")
            while not is_stop.is_set():
                if (item := vitals.get()) and item["bpm"] > limit:
                    alerts.put(item)

        def later(events, wait=timedelta(0)):
            for stream, item in events:
                if stream is None:
                    yield "alerts", item
                else:
                    events.set_timer(wait.total_seconds(), item)

        def echo(events):
            RUNS.append(1)
            yield from ((f"{stream}_{len(RUNS)}", item) for stream, item in events)

        def reads(events, name):
            yield "text", (Path(__file__).parent / name).read_text()

        class Plain:
            pass

        assigned = high
    """,
    "home/broken.py": "def agent(events:\n",
    "loose/inner/rules.py": "def agent(events):\n    yield from (('out', x) for _, x in events)\n",
    "single.py": "from _shared import agent as inner\ndef agent(events): return inner(events)\n",
    "_shared.py": "def agent(events):\n    yield from (('out', x) for _, x in events)\n",
}
READINGS = [
    {"at": f"2026-01-05T08:0{n}:00", "bpm": bpm} for n, bpm in enumerate([110, 120, 130, 70])
]
VITALS = {"vitals": READINGS}


def at(time):
    return f"2026-01-05T08:{time}+00:00"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write(tmp_path, HOME))
    yield tmp_path
    for name in [name for name in sys.modules if name.partition(".")[0] == "home"]:
        del sys.modules[name]


def test_a_class_by_its_import_path_is_not_imported_by_pytest(nlsense, home):
    result = nlsense.run(agent="home.pulse:Sustained", params={"limit": 100}, inputs=VITALS)
    assert result.emitted["alerts"] == ["2026-01-05T08:02:00+00:00"]
    assert (result.status, result.score, result.outputs) == (
        "passed",
        None,
        {"alerts": [READINGS[2]]},
    )
    assert "home" not in sys.modules
    assert isinstance(result, CaseResult) and msgspec.to_builtins(result)["mode"] == "listener"


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("Sustained", "listener"),
        ("high", "function"),
        ("high_async", "function"),
        ("High", "function"),
        ("high_batch", "batch"),
        ("high_stream", "stream"),
    ],
)
def test_a_class_or_a_function_of_each_mode_takes_params(nlsense, home, name, mode):
    agent = getattr(importlib.import_module("home.pulse"), name)
    params = {"limit": 125} | ({"readings": 1} if name == "Sustained" else {})
    result = nlsense.run(agent=agent, params=params, inputs=VITALS, check=True)
    assert (result.mode, result.outputs) == (mode, {"alerts": [READINGS[2]]})


@pytest.mark.parametrize("agent", ["loose.inner.rules:agent", "single:agent"])
def test_a_namespace_package_and_a_single_module(nlsense, home, agent):
    nlsense.check(agent=agent, inputs={"a": [1, 2]}, expected={"out": [1, 2]})


def test_a_reexported_class_runs_on_a_task(nlsense, home):
    params = {"limit": 100, "readings": 1}
    result = nlsense.run(add_task(home), agent="home:Exported", params=params)
    assert (result.status, len(result.outputs["alerts"]), len(result.inputs)) == ("passed", 3, 6)


@needs_every_guard
def test_only_the_package_is_readable(nlsense, home):
    def read(name):
        return nlsense.run(agent="home.pulse:reads", params={"name": name}, inputs=VITALS)

    assert read("limits.txt").outputs == {"text": ["100"]}
    assert "PermissionError" in read("../secret.txt").message
    assert "PermissionError" in read(".env").message


def test_a_stream_with_no_output_is_empty(nlsense, home):
    result = nlsense.run(agent="home.pulse:high", params={"limit": 200}, inputs=VITALS)
    assert (result.outputs["alerts"], result.emitted["alerts"], result.outputs) == ([], [], {})


def test_a_misspelled_stream_does_not_hide_the_output(nlsense, home):
    result = nlsense.run(agent="home.pulse:high", inputs=VITALS)
    for streams in (result.outputs, result.emitted):
        with pytest.raises(KeyError, match="nothing on 'alrets', only on 'alerts'"):
            streams["alrets"]
        assert streams.get("log", []) == []


@pytest.mark.parametrize(
    ("stream", "expected", "message"),
    [
        ("alerts", {"alrets": []}, "emitted on 'alerts', but `expected` has only 'alrets'"),
        ("vitals", {"alerts": []}, "'vitals', which is an input"),
        ("vitals", None, "'vitals', which is an input"),
    ],
)
def test_a_run_whose_output_was_all_dropped_does_not_pass(nlsense, stream, expected, message):
    code = f"def agent(events):\n    yield from (({stream!r}, item) for _, item in events)"
    result = nlsense.run(code=code, inputs=VITALS, expected=expected)
    assert result.status == "error" and message in result.message


def test_an_iterator_of_inputs_is_refused_with_the_fix(nlsense):
    with pytest.raises(NlsenseError, match=r"inputs\['a'\] is a zip. .*list\(\.\.\.\)"):
        nlsense.run(code="", inputs={"a": zip([0], [{}], strict=True)})


def test_items_arrive_at_their_times_and_the_result_lists_them(nlsense, home):
    door = [(90, "shut"), (datetime.timedelta(seconds=30), "open")]
    inputs = {"vitals": READINGS[1::-1], "door": door}
    result = nlsense.run(agent="home.pulse:echo", inputs=inputs)
    assert result.inputs == [
        {"stream": "vitals", "item": READINGS[0], "at": at("00:00")},
        {"stream": "door", "item": "open", "at": at("00:30")},
        {"stream": "vitals", "item": READINGS[1], "at": at("01:00")},
        {"stream": "door", "item": "shut", "at": at("01:30")},
    ]
    assert result.emitted["door_1"] == [at("00:30"), at("01:30")]


@pytest.mark.parametrize("has_task", [False, True])
def test_items_can_arrive_out_of_time_order(nlsense, home, has_task):
    task, (first, second, third) = add_task(home) if has_task else None, READINGS[:3]
    inputs = {"vitals": [first, third, second]}
    result = nlsense.run(task, agent="home.pulse:high", inputs=inputs, keep_order=True)
    assert result.outputs["alerts"] == [first, third, second]
    assert result.emitted["alerts"] == [at("00:00"), at("02:00"), at("02:00")]
    result = nlsense.run(task, agent="home.pulse:high", inputs={"vitals": [first, (600, second)]})
    assert (result.outputs["alerts"][1], result.emitted["alerts"][1]) == (second, at("10:00"))


def test_a_pair_fills_in_the_time_field_of_a_task(nlsense, home):
    inputs, expected = (
        {"vitals": [(5, {"bpm": 120})]},
        {"alerts": [{"at": "2026-01-01T00:00:05", "bpm": 120}]},
    )
    nlsense.check(add_task(home), agent="home.pulse:high", inputs=inputs, expected=expected)


def test_a_tuple_that_was_an_item_in_release_0_1_still_is(nlsense, home):
    task = "nlsense: 1\ndescription: Echo.\ninputs: {a: {items: [1]}}\noutputs: {out: {items: [1]}}"
    items = [(1, 2), (3, {"x": 4})]
    file = add_task(home, task=task, reference=None)
    result = nlsense.check(file, agent="single:agent", inputs={"a": items}, expected={"out": items})
    assert result.outputs["out"] == [[1, 2], [3, {"x": 4}]]


@pytest.mark.parametrize("has_task", [False, True])
@pytest.mark.parametrize("expected", [READINGS[0], (0, READINGS[0])])
def test_a_deadline_fails_a_late_agent(nlsense, home, expected, has_task):
    def check(seconds):
        return nlsense.check(
            add_task(home) if has_task else None,
            agent="home.pulse:later",
            params={"wait": datetime.timedelta(seconds=seconds)},
            inputs={"vitals": READINGS[:1]},
            expected={"alerts": [expected]},
            deadline=60,
            run_on=600,
        )

    assert check(60).latency.max == 60
    with pytest.raises(AssertionError, match="late by 1 min 1 s"):
        check(61)


def test_the_run_ends_after_the_last_deadline(nlsense, home):
    agent = {"agent": "home.pulse:later", "params": {"wait": datetime.timedelta(minutes=5)}}
    inputs = {"door": [(0, {"open": True})]}
    nlsense.check(**agent, inputs=inputs, expected={"alerts": [(300, {"open": True})]}, deadline=1)
    assert nlsense.run(**agent, inputs=inputs).outputs == {}
    holds = "def agent(events):\n    yield from [('alerts', item) for _, item in events]"
    with pytest.raises(AssertionError, match="late by"):
        nlsense.check(code=holds, inputs=inputs, expected={"alerts": inputs["door"]}, deadline=60)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"agent": "home.pulse:high", "inputs": {"vitals": [{}]}}, "home/pulse.py"),
        ({"params": {"limt": 1}}, "`params` does not fit Sustained(limit, "),
        ({"params": {"limit": 1, "source": "vital"}}, "no input 'vital'. The inputs are vitals."),
        ({"agent": "home.pulse:Plain"}, "Plain is not an agent"),
    ],
)
def test_check_fails_the_test_after_a_crash(nlsense, home, arguments, words):
    arguments = {"agent": "home.pulse:Sustained", "inputs": VITALS} | arguments
    assert nlsense.run(**arguments).status == "error"
    with pytest.raises(AssertionError) as caught:
        nlsense.run(**arguments, check=True)
    assert words in str(caught.value) and "pytest_nlsense" not in str(caught.value)


def test_check_accepts_a_clean_run_with_other_output(nlsense, home):
    result = nlsense.run(
        agent="home.pulse:high", inputs=VITALS, expected={"alerts": []}, check=True
    )
    assert result.status == "mismatch"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"agent": "home/pulse.py"}, "not an import path"),
        ({"agent": "home.puls:high"}, "no module home.puls"),
        ({"agent": "hom.pulse:high"}, "no module hom.pulse"),
        ({"agent": "home.pulse:Sustaned"}, "Did you mean 'Sustained'?"),
        ({"agent": "home.broken:agent"}, "line 1"),
        ({"agent": "home.pulse:assigned"}, "Pass mode="),
        ({"agent": lambda events: events}, "has no import path"),
        ({"agent": object()}, "Give its arguments as params"),
        ({"code": ""}, "in one way"),
        ({"agent": None}, "in one way"),
        ({"agent": None, "code": "", "params": {}}, "Name it with agent="),
        ({"params": {"limit": lambda: 1}}, "cannot be copied"),
        ({"params": [1]}, "must be a dict"),
        ({"inputs": None}, "Name a task"),
        ({"inputs": READINGS}, "must map names to lists"),
        (
            {"inputs": {"vitals": [READINGS[0], {"bpm": 1}]}},
            "inputs['vitals'][1] has no valid time",
        ),
        ({"inputs": {"vitals": [(float("nan"), {})]}}, "inputs['vitals'][0] has no valid time"),
        ({"deadline": 5}, "Add expected="),
        ({"expected": {"alerts": []}, "deadline": "5"}, "number of seconds"),
        ({"expected": {"alerts": [{"bpm": 1}]}, "deadline": 5}, "expected['alerts'][0] has no"),
        ({"expected": {"alerts": [(1, {"bpm": 1})]}}, "Add deadline=SECONDS"),
        ({"expected": {"vitals": []}}, "both inputs and expected"),
        ({"agent": "home.pulse:high_batch", "expected": {"a": []}, "deadline": 5}, "batch agent"),
    ],
)
def test_a_mistake_gets_a_message(nlsense, home, arguments, words):
    with pytest.raises(NlsenseError) as caught:
        nlsense.run(**{"agent": "home.pulse:high", "inputs": VITALS} | arguments)
    assert words in str(caught.value)


def test_check_needs_something_to_compare(nlsense, home):
    with pytest.raises(NlsenseError, match="nothing to compare"):
        nlsense.check(agent="home.pulse:high", inputs=VITALS)


def test_without_isolation_each_run_imports_the_package_afresh(pytester):
    test = """
        import sys
        from home import pulse

        def test(nlsense):
            for _ in range(2):
                assert nlsense.run(agent=pulse.echo, inputs={"a": [1]}).outputs == {"a_1": [1]}
            empty = {"vitals": []}
            nlsense.run(agent=pulse.Sustained, params={"limit": 1}, inputs=empty, check=True)
            assert sys.modules["home.pulse"] is pulse and pulse.RUNS == []
    """
    write(pytester.path, HOME | {"test_home.py": test})
    pytester.runpytest_subprocess("--nlsense-isolation", "off").assert_outcomes(passed=1)


def test_a_real_chainstream_is_not_shadowed(pytester):
    test = "import chainstream\ndef test(): assert chainstream.IS_REAL\n"
    write(pytester.path, {"chainstream/__init__.py": "IS_REAL = True", "test_real.py": test})
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_hypothesis_finds_a_counterexample_with_every_health_check_on(pytester, monkeypatch):
    test = """
        from hypothesis import given, settings, strategies as st

        @settings(max_examples=20, deadline=None, derandomize=True, database=None)
        @given(bpm=st.sampled_from([70, 101, 130]))
        def test(nlsense, bpm):
            result = nlsense.run(agent="home.pulse:high", inputs={"a": [{"bpm": bpm}]}, check=True)
            assert result.outputs["alerts"] == []
    """
    write(pytester.path, HOME | {"tests/test_property.py": test})
    monkeypatch.delenv("PYTEST_ADDOPTS")  # it turns off Hypothesis's plugin, which makes the check
    result = pytester.runpytest_subprocess("-p", "no:langsmith_plugin")
    result.assert_outcomes(failed=1)
    assert "bpm=101" in result.stdout.str() and "HealthCheck" not in result.stdout.str()


def test_each_test_reads_a_tasks_data_again(project):
    test = r"""
        import pathlib, pytest

        @pytest.mark.parametrize("bpm", [110, 1200])
        def test(nlsense, bpm):
            pathlib.Path("raw_data/vitals.csv").write_text(f"at,bpm\n2026-01-05,{bpm}\n")
            assert nlsense.run("high_pulse", code="").inputs[0]["item"]["bpm"] == bpm
    """
    write(project.path, {"test_data.py": test})
    project.runpytest("test_data.py").assert_outcomes(passed=2)
