import json
import textwrap
from pathlib import Path

import pytest
from projects import RIGHT, WRONG, cases_in, write

from pytest_nlsense.cli import main

RUN = "2026-01-05_09-00-00_trial"
LISTENER = """
    import chainstream as cs

    class Mine(cs.agent.Agent):
        def start(self):
            high = lambda item: item if item["bpm"] > 100 else None
            cs.get_stream(self, "vitals").for_each(listener_func=high, to_stream=cs.create_stream(self, "alerts"))
"""  # noqa: E501


def attempt(name, code, sandbox="native_python", run=RUN, **keys):
    """Write a report, unless `code` is False. Return its entry in the log."""
    if code is not False:
        info = {"sandbox_type": sandbox, "agent_code": code and textwrap.dedent(code)}
        report = {"sandbox_info": info, "output_stream_items": {"a": {"data": [float("nan")]}}}
        write(".", {f"result/{run}/task_reports/{name}.json": json.dumps(report)})
    path = rf"C:\runs\result\{run}\task_reports\{name}.json"
    tokens = {"prompt_tokens": 900, "completion_tokens": 200}
    return {"error_msg": "success", "report_path": path, "latency": 1.5, "tokens": tokens} | keys


def import_log(*entries, task="high_pulse", options=()):
    log = {"generator": {"generator_class_name": "Feedback"}, "task_reports": {task: entries}}
    write(".", {f"result/{RUN}/test_log.json": json.dumps(log)})
    return main(["import", "chainstream-log", f"result/{RUN}", "--out", "old", *options])


def agents():
    return sorted(path.as_posix() for path in Path("old").rglob("*.py"))


def test_old_agents_are_judged_again_with_their_tokens(project, capsys):
    entries = [
        attempt("a", RIGHT, loop_count=3),
        attempt("b", WRONG, "langchain", run="2026-01-06_09-00-00_merged"),
        attempt("c", LISTENER, "chainstream", tokens=None, latency=None),
    ]
    assert import_log(*entries, options=["--model", "big"]) == 0
    assert "3 agents for 1 task in old/trial: at least 1,800 prompt" in capsys.readouterr().out
    project.runpytest("--nlsense-agent-dir", "old", "--nlsense-report", "report")
    assert {name: case["status"] for name, case in cases_in("report").items()} == {
        "high_pulse[batch-trial-sample1]": "passed",
        "high_pulse[batch-trial-sample2]": "mismatch",
        "high_pulse[listener-trial-sample3]": "passed",
    }
    report = json.loads(Path("report/report.json").read_text("utf-8"))
    made = {row["mode"]: row["generation"] for row in report["run"]["origins"]}
    batch = made["batch"]
    assert (batch["model"], batch["strategy"]) == ("big", "Feedback")
    assert (batch["replies"], batch["seconds"]) == (4, 3)
    usage = batch["usage"]
    assert (usage["prompt_tokens"], usage["completion_tokens"], usage["unknown"]) == (1800, 400, 0)
    assert made["listener"]["usage"]["unknown"] == 1


def test_missing_reports_get_one_message_and_the_rest_keep_their_numbers(project, capsys):
    write(".", {f"result/{RUN}/task_reports/cut.json": '{"sandbox_info": {'})
    lost = [attempt("gone", False), {"error_msg": "crashed"}, attempt("cut", False)]
    assert import_log(*lost, attempt("a", None, None)) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert "for 3 of the log's 4 attempts: high_pulse.1 (gone.json: no such file" in message
    assert "high_pulse.2 (the run saved no report); high_pulse.3 (cut.json: Expecting" in message
    assert agents() == ["old/trial/stream/high_pulse.4.py"]


def test_an_overwritten_report_is_not_counted_twice(project, capsys):
    assert import_log(attempt("a", RIGHT), attempt("a", WRONG)) == 1
    assert "high_pulse.1 (a later attempt overwrote its report)" in capsys.readouterr().err
    assert agents() == ["old/trial/batch/high_pulse.2.py"]


def test_a_log_with_no_reports_writes_nothing(project, capsys):
    assert import_log(attempt("gone", False)) == 2
    assert f"Put the reports in result/{RUN}/task_reports" in capsys.readouterr().err
    assert not Path("old").exists()


def test_importing_again_is_harmless_but_runs_do_not_mix(project, capsys):
    assert [import_log(attempt("a", RIGHT)) for _ in range(2)] == [0, 0]
    assert import_log(attempt("a", WRONG)) == 2
    assert import_log(attempt("a", RIGHT), task="another") == 2
    assert capsys.readouterr().err.count("must not mix runs") == 2
    assert import_log(attempt("a", WRONG), options=["--candidate", "heart"]) == 0
    assert agents() == ["old/heart-agents/batch/high_pulse.py", "old/trial/batch/high_pulse.py"]
    assert "> 100" in Path("old/trial/batch/high_pulse.py").read_text()


def test_a_task_name_cannot_leave_the_folder(project, capsys):
    assert import_log(attempt("a", RIGHT), task="../../escaped") == 2
    assert "cannot name a file" in capsys.readouterr().err


@pytest.mark.parametrize("text", [None, "", "[1]", '{"sandbox_info": {}}', '{"task_reports": {'])
def test_another_file_is_refused(project, capsys, text):
    if text is not None:
        Path("log.json").write_text(text)
    assert main(["import", "chainstream-log", "log.json", "--out", "old"]) == 2
    assert "log.json is not a ChainStream batch log: " in capsys.readouterr().err
