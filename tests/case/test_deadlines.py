"""Deadlines, from the task file to the verdict."""

import pytest
from projects import RIGHT, TASK, add_task
from timed import HOLDING, PROMPT, SILENCE, TIMED, delayed, watchdog

from pytest_nlsense import NlsenseError, run_agent
from pytest_nlsense.result import Latency


@pytest.fixture
def task(tmp_path):
    return add_task(tmp_path, task=TIMED, reference=PROMPT)


def test_a_prompt_agent_passes_and_its_times_are_kept(task):
    result = run_agent(task, code=delayed(20))
    assert (result.status, result.timed, result.latency) == ("passed", True, Latency(20, 20))
    assert result.emitted == {"alerts": [f"2026-01-05T08:0{n}:20+00:00" for n in (1, 3, 5)]}


@pytest.mark.parametrize(("delay", "status"), [(30, "passed"), (30.01, "mismatch")])
def test_the_deadline_itself_is_on_time(task, delay, status):
    assert run_agent(task, code=delayed(delay)).status == status


@pytest.mark.parametrize(
    ("key", "limit", "counts"), [("true", 101, True), ("false", 100, True), ("false", 101, False)]
)
def test_a_late_item_counts_in_latency_only_if_it_is_identified(tmp_path, key, limit, counts):
    task = add_task(tmp_path, task=TIMED.replace("key: true", f"key: {key}"), reference=PROMPT)
    result = run_agent(task, code=delayed(45).replace("> 100", f"> {limit}"))
    assert result.latency == (Latency(45, 45) if counts else None)


@pytest.mark.parametrize(("metric", "shown"), [("aligned", True), ("accuracy", False)])
def test_the_diff_shows_no_score_of_another_metric(task, metric, shown):
    result = run_agent(task, code=PROMPT.replace("> 100", "> 101"), metric=metric)
    summary = next(line for line in result.message.splitlines() if line.startswith("alerts: "))
    assert ("(score " in summary) == shown


def test_a_late_agent_is_told_by_how_much(task):
    result = run_agent(task, code=HOLDING)
    assert (result.score, result.content_score, result.latency) == (0, 1, Latency(10500, 10620))
    assert result.message.splitlines()[:5] == [
        "mismatch: score 0.000 < threshold 1 (aligned): the content passes, but 3 items are late "
        "by up to 2 h 57 min",
        "",
        "alerts: expected 3 items, got 3: 3 late (score 0.000)",
        '  ~ late     expected[0], got[0]  at="2026-01-05T08:01:00"',
        "      late by 2 h 57 min (30 s allowed): due 2026-01-05T08:01:00Z, emitted "
        "2026-01-05T10:58:00Z",
    ]


def test_a_failure_that_is_also_about_content_does_not_blame_time_alone(task):
    message = run_agent(task, code=HOLDING.replace("> 100", "> 101")).message
    assert message.splitlines()[0] == "mismatch: score 0.000 < threshold 1 (aligned)"
    assert "2 late, 1 missing" in message


@pytest.mark.parametrize(
    "arguments",
    [
        {"code": RIGHT.strip()},
        {"code": HOLDING, "deadlines": False},
        {"code": HOLDING, "metric": "accuracy"},
    ],
)
def test_batch_agents_other_metrics_and_deadlines_off_are_untimed(task, arguments):
    result = run_agent(task, **arguments)
    assert (result.status, result.timed, result.latency) == ("passed", False, None)
    assert result.emitted["alerts"] == ["2026-01-05T10:58:00+00:00"] * 3


def test_deadlines_must_be_a_bool(task):
    with pytest.raises(NlsenseError, match="deadlines must be True or False, not 'off'"):
        run_agent(task, code=HOLDING, deadlines="off")


def test_an_agent_that_sleeps_for_millennia_is_only_late(task):
    code = HOLDING.replace(
        "def stop(self):", "def stop(self):\n        [time.sleep(1e8) for _ in range(4000)]"
    )
    assert "3 items are late" in run_agent(task, code=code).message


def test_a_warning_before_the_silence_is_over_is_early(tmp_path):
    task = add_task(tmp_path, task=SILENCE, reference=watchdog(1800))
    assert run_agent(task, code=watchdog(1745)).status == "passed"
    message = run_agent(task, code=watchdog(61)).message
    assert "the content passes, but 1 item is early by 28 min 59 s" in message
    assert "early by 28 min 59 s (1 min allowed): due 2026-01-05T08:35:00Z" in message


LABELLED = (
    TASK.partition("      alerts:")[0]
    + """\
      alerts:
        ordered: false
        fields:
          begins: {type: time, hidden: true}
          ends: {type: time, hidden: true}
        due: begins
        deadline: ends
        early: 0
        items:
          - {begins: "2026-01-05T08:00:00", ends: "2026-01-08T00:00:00"}
          - {begins: "2026-01-05T08:00:30", ends: "2026-01-05T08:02:00"}
          - {begins: "2026-01-05T08:03:00", ends: "2026-01-05T08:03:00"}
"""
)


def test_overlapping_hidden_windows_with_no_compared_field(tmp_path):
    task = add_task(tmp_path, task=LABELLED, reference=None)
    result = run_agent(task, code=PROMPT)
    assert (result.status, result.expected) == ("passed", {"alerts": [{}, {}, {}]})
    assert result.latency == Latency(30, 300)
    assert run_agent(task, code=PROMPT.replace("> 100", "> 101")).score == pytest.approx(0.8)


STREAM_REFERENCE = """
    from chainstream import get_stream_interface
    def process_data(is_stop): get_stream_interface("vitals")
"""
STORED = TIMED.replace("deadline: 30", "deadline: 30\n        source: ./expected.jsonl")


@pytest.mark.parametrize(
    ("text", "reference", "words"),
    [
        (
            TIMED.replace(": 30", ": -5"),
            PROMPT,
            ":15: outputs.alerts.deadline: must be a number from 0",
        ),
        (TIMED.replace(": 30", ": 30s"), PROMPT, "Write the number alone, with no unit."),
        (TIMED.replace(": 30", ": att"), PROMPT, "has no time field 'att'. Did you mean 'at'?"),
        (TIMED.replace(": 30", ": bpm"), PROMPT, "'bpm' is a number field. Declare it as"),
        (TIMED.replace("deadline: 30", "early: 30"), PROMPT, "early: has no effect without a"),
        (
            TIMED.replace(": 30", ": 30\n        due: 5"),
            PROMPT,
            ":16: outputs.alerts.due: must be the name",
        ),
        (
            TIMED.replace("true}", "true, hidden: true}"),
            PROMPT,
            ":13: outputs.alerts.fields.at.hidden",
        ),
        (
            TIMED,
            RIGHT,
            ":15: outputs.alerts.deadline: has no due time, because a batch",
        ),
        (TIMED + "    tick: 5", STREAM_REFERENCE, "up to one `tick`. Add `due: FIELD`"),
        (
            TIMED.replace(": 30", ": 30\n        items: [{}]"),
            None,
            ":15: outputs.alerts.deadline: has no due",
        ),
        (STORED, None, ":15: outputs.alerts.deadline: has no due time"),
        (
            LABELLED.replace('begins: "2026-01-05T08:03', 'begin: "2026-01-05T08:03'),
            None,
            ":16: outputs.alerts.due: expected item 2 lacks the field 'begins' (it has 'begin')",
        ),
        (LABELLED.replace("01-08", "01-04"), None, "in expected item 0, 'ends' is 115200 s before"),
    ],
    ids=lambda value: "" if value is None or "\n" in value else value,
)
def test_a_faulty_deadline_names_the_line_and_the_fix(tmp_path, text, reference, words):
    task = add_task(tmp_path, task=text, reference=reference)
    task.with_name("expected.jsonl").write_text('{"at": "2026-01-05T08:01:00", "bpm": 101}\n')
    result = run_agent(task, code=PROMPT)
    assert result.status == "broken"
    assert words in result.message


def test_a_batch_reference_serves_with_due(tmp_path):
    task = add_task(tmp_path, task=TIMED.replace(": 30", ": 30\n        due: at"), reference=RIGHT)
    assert [run_agent(task, code=code).score for code in (PROMPT, HOLDING)] == [1, 0]
