import datetime
import json

import numpy as np
import pytest
from projects import RIGHT, TASK, add_task, then_right, write
from replay import listener

import pytest_nlsense
from pytest_nlsense import NlsenseError, run_agent, similarity


def test_a_task_by_name_or_path_and_an_agent_as_code_or_path(tmp_path):
    file = add_task(tmp_path)
    write(tmp_path, {"mine/agent.py": RIGHT})
    by_name = run_agent("high_pulse", pack=tmp_path, code=then_right(""))
    by_path = run_agent(file, path=tmp_path / "mine/agent.py", report=tmp_path / "report.json")
    assert (by_name.status, by_name.score, by_name.message) == ("passed", 1, "")
    assert by_name.outputs == by_name.expected == by_path.outputs
    report = json.loads((tmp_path / "report.json").read_text())
    assert [case["id"] for case in report["cases"]] == ["high_pulse[batch-mine]"]
    assert report["summary"][0]["score_all"] == 1


@pytest.mark.parametrize(
    ("task", "reference", "words"),
    [
        (TASK + "        items: [{at: 0, bmp: 1}]", None, 'lacks the field "bpm" (it has "bmp")'),
        (TASK + "        items: [{at: 0, bpm: high}]", None, "text, not a number"),
        (TASK, RIGHT.replace("[item for", "[{'at': item['at']} for"), 'lacks the field "bpm"'),
        (TASK, RIGHT.replace('"alerts"', '"alert"'), "Did you mean 'alerts'?"),
        (TASK, RIGHT.replace('"alerts"', '"out"'), "The outputs are alerts."),
    ],
)
def test_invalid_expected_output_makes_the_case_broken(tmp_path, task, reference, words):
    result = run_agent(add_task(tmp_path, task=task, reference=reference), code=then_right(""))
    assert result.status == "broken" and words in result.message


def test_a_reference_may_emit_to_an_undeclared_stream(tmp_path):
    file = add_task(tmp_path, reference=RIGHT.replace('{"alerts"', '{"debug": [1], "alerts"'))
    assert run_agent(file, code=then_right("")).status == "passed"


def test_a_diff_omits_hidden_fields_that_the_reference_copies(tmp_path):
    hidden = "bpm: number, truth: {type: text, column: bpm, hidden: true}}"
    file = add_task(tmp_path, task=TASK.replace("bpm: number}", hidden))
    result = run_agent(file, code="def process_data(input_streams): return {}")
    assert '"bpm": 101}' in result.message and "truth" not in result.message


def test_modifying_a_result_does_not_affect_later_runs(tmp_path):
    file = add_task(tmp_path)
    run_agent(file, code=then_right("")).expected["alerts"][0]["bpm"] = 0
    assert run_agent(file, code=then_right("")).status == "passed"


def test_an_edited_reference_is_run_again(tmp_path):
    assert run_agent(add_task(tmp_path), code=then_right("")).status == "passed"
    file = add_task(tmp_path, reference=RIGHT.replace("100", "120"))
    assert run_agent(file, code=then_right("")).status == "mismatch"


def test_start_only_feeds_nothing_and_gives_no_score(tmp_path):
    file = add_task(tmp_path, task=TASK.replace("vitals:", "a:").replace("alerts:", "out:"))
    result = run_agent(file, code=listener("source.for_each(lambda _: 1 / 0)"), start_only=True)
    assert (result.status, result.score) == ("passed", None)
    result = run_agent(file, code=listener("1 / 0"), start_only=True)
    assert (result.status, result.score) == ("error", None)


def test_an_invalid_task_returns_a_broken_result(tmp_path):
    result = run_agent(add_task(tmp_path, task=TASK + "    tick: soon"), code="")
    assert (result.status, result.score) == ("broken", None)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"task": "rest_remindr", "code": ""}, "Did you mean 'rest_reminder'?"),
        ({"task": "absent.yaml", "code": ""}, "no task file absent.yaml"),
        ({}, "either code=SOURCE or path=FILE"),
        ({"path": "absent.py"}, "no agent file absent.py"),
        ({"code": b""}, "not a bytes"),
        ({"code": "", "mode": "steam"}, "Did you mean 'stream'?"),
        ({"code": "", "seed": "1"}, "whole number"),
    ],
)
def test_invalid_arguments_raise_a_helpful_error(arguments, words):
    with pytest.raises(NlsenseError) as caught:
        run_agent(**{"task": "rest_reminder", "pack": "builtin", **arguments})
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ("import no_such_package", "no_such_package is not installed"),
        ("import chainstream.memory", "chainstream has Agent"),
        ("```python\nx = 1\n```", "Markdown fence"),
        ("x = 1", "fits no mode"),
        ("raise SyntaxError", "SyntaxError while loading"),
        ("def process_data(i): return {}['bpm']", "this dict is not one of them."),
        ("def process_data(i): return i['vital']", "Did you mean 'vitals'?"),
        ("def process_data(i): return i['vitals'][0]['BPM']", "Did you mean 'bpm'?"),
        (
            "def process_data(i): return i['vitals'][1]['at'] - i['vitals'][0]['at']",
            "ISO 8601 text",
        ),
        ("def process_data(i): return {'alert': [1]}", "'alert' was not scored"),
        ("import chainstream as c\nclass A(c.Agent):\n def __init__(s, x): ...", "no arguments"),
        (
            "import chainstream as c\nclass A(c.Agent):\n def start(s): c.get_stream(s, 'vital')",
            "The inputs are vitals; the outputs are alerts.",
        ),
    ],
)
def test_common_mistakes_get_a_hint_and_no_internal_frames(tmp_path, code, hint):
    message = run_agent(add_task(tmp_path), code=code).message
    assert hint in message
    assert "pytest_nlsense" not in message


def test_similarity():
    letters = [{"at": {"letter": each}} for each in "abc"]
    assert similarity({"out": letters}, {"out": letters[::2]}) == pytest.approx(0.8)
    moment = datetime.datetime(2026, 1, 5)
    emitted = {"out": [{"n": np.float64(2), "at": moment, "gap": float("nan")}]}
    assert similarity({"out": [{"n": 2, "at": moment.isoformat(), "gap": None}]}, emitted) == 1
    with pytest.raises(NlsenseError, match="must map names to lists"):
        similarity(letters, {})
    with pytest.raises(NlsenseError, match="no metric 'nearly'"):
        similarity({}, {}, metric="nearly")


def test_every_public_name_exists():
    assert all(getattr(pytest_nlsense, name).__doc__ for name in pytest_nlsense.__all__)


@pytest.mark.parametrize(
    ("fields", "expected", "words"),
    [
        ("", "2026-01-05 08:01", "the same instant: to compare it as one, declare it `time`"),
        ("fields: {at: time, bpm: number}", "1767600060000", "epoch seconds, not milliseconds"),
    ],
)
def test_a_diff_explains_a_time_in_two_formats(tmp_path, fields, expected, words):
    output = f"alerts:\n        {fields}\n        items: [{{at: {expected}, bpm: 101}}]"
    file = add_task(tmp_path, task=TASK[: TASK.index("alerts:")] + output, reference=None)
    assert words in run_agent(file, code=then_right("")).message


def test_inline_text_fields_are_kept_verbatim(tmp_path):
    stream = "{fields: {p: text, n: number}, items: [{p: +4912345, n: 1e2}, {p: 2.10, n: +1}]}"
    task = f"nlsense: 1\ndescription: Echo.\ninputs: {{a: {stream}}}\noutputs: {{b: {stream}}}"
    echo = "def process_data(input_streams): return {'b': input_streams['a']}"
    result = run_agent(add_task(tmp_path, task=task, reference=None), code=echo)
    assert result.outputs["b"] == [{"p": "+4912345", "n": 100}, {"p": "2.10", "n": 1}]
    assert result.status == "passed"


def test_an_unused_import_does_not_make_a_stream_agent(tmp_path):
    code = then_right("from chainstream.stream import get_stream_interface as interface")
    result = run_agent(add_task(tmp_path), code=code)
    assert (result.mode, result.status) == ("batch", "passed")
