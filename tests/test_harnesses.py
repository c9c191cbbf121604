"""`prompt`, `reward`, samples files and the Inspect task, which must all agree."""

import json
import os
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from model_server import ModelServer, error
from projects import RIGHT, TASK, add_task, cases_in, write

from pytest_nlsense import NlsenseError, prompt, reward, rewards
from pytest_nlsense.cli import main
from pytest_nlsense.gateway.gateway import Gateway
from pytest_nlsense.generate.samples import read_samples
from pytest_nlsense.registry import load_registry
from pytest_nlsense.tasks.packs import Pack

LISTENER = """\
from chainstream import Agent, create_stream, get_stream

class High(Agent):
    def start(self):
        alerts = create_stream(self, "alerts")
        get_stream(self, "vitals").for_each(lambda x: x if x["bpm"] > 100 else None, alerts)
"""
CALLS_A_MODEL = LISTENER + "        __import__('chainstream').llm.get_model().query('Hi')\n"


def fenced(code):
    return f"<think>Hm.</think>Here it is:\n```python\n{textwrap.dedent(code)}\n```\nDone."


REPLIES = {
    "right": (fenced(LISTENER), 1),
    "one_too_many": (fenced(LISTENER.replace("> 100", ">= 100")), 6 / 7),
    "crashes_at_the_end": (fenced(LISTENER + "    def stop(self): 1 / 0"), 0),
    "another_mode": (fenced(RIGHT), 0),
    "no_code": ("I would rather not.", 0),
}


def test_reward_gives_each_reply_its_score_from_many_threads(tmp_path):
    add_task(tmp_path)
    work = [(seed, *each) for seed in range(4) for each in REPLIES.values()]
    with ThreadPoolExecutor(16) as pool:
        scores = pool.map(lambda x: reward("high_pulse", x[1], seed=x[0], pack=tmp_path), work)
        assert list(scores) == pytest.approx([score for _, _, score in work])
    assert reward("high_pulse", fenced(RIGHT), mode="batch", pack=tmp_path) == 1
    assert reward("high_pulse", fenced(CALLS_A_MODEL), pack=tmp_path) == 0


@pytest.mark.parametrize(
    ("task", "reference", "reply", "words"),
    [
        (TASK, "1 / 0", LISTENER, "ZeroDivisionError"),
        (TASK, "1 / 0", "No code.", "ZeroDivisionError"),
        (TASK + "    tick: soon", RIGHT, LISTENER, "tick"),
        (TASK + "    modes: [stream]", RIGHT, LISTENER, "takes no listener agent"),
        (TASK + "    uses_model: text", RIGHT, CALLS_A_MODEL, "No model is configured"),
        (TASK, CALLS_A_MODEL, LISTENER, "No model is configured"),
        (TASK, RIGHT, None, "reply must be the text"),
    ],
    ids=range(7),
)
def test_reward_raises_if_it_cannot_judge(tmp_path, task, reference, reply, words):
    with pytest.raises(NlsenseError, match=words):
        reward(add_task(tmp_path, task=task, reference=reference), reply)


def test_reward_tries_the_endpoint_again_after_an_outage(tmp_path, monkeypatch):
    add_task(tmp_path)
    with ModelServer([error(401), "Hello."]) as server:
        monkeypatch.setenv("NLSENSE_MODEL", "m")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        with pytest.raises(NlsenseError, match="401"):
            reward("high_pulse", CALLS_A_MODEL, pack=tmp_path)
        assert reward("high_pulse", CALLS_A_MODEL, pack=tmp_path) == 1


def test_reward_closes_the_gateway_of_a_pack_that_it_no_longer_keeps(tmp_path, monkeypatch):
    closed, close = [], Gateway.close
    monkeypatch.setattr(Gateway, "close", lambda self: (closed.append(self.settings), close(self)))
    with ModelServer() as server:
        monkeypatch.setenv("NLSENSE_MODEL", "evicted")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        assert reward(add_task(tmp_path), fenced(LISTENER)) == 1
        assert "evicted" not in str(closed)
        for number in range(rewards._MAX_OPEN_CATALOGS):
            prompt(add_task(tmp_path / str(number)))
        assert "evicted" in str(closed)


def test_prompt_is_what_generate_sends(tmp_path, monkeypatch):
    add_task(tmp_path)
    monkeypatch.chdir(tmp_path)
    with ModelServer("No.") as server:
        main(
            ["generate", "high_pulse", "--mode", "stream", "--model", "m", "--api-url", server.url]
        )
    assert prompt("high_pulse", "stream") == server.requests[-1].body["messages"]


def jsonl(records):
    return "".join(json.dumps(each) + "\n" for each in records)


def test_a_samples_file_under_xdist(project):
    line = {"task": "high_pulse", "mode": "listener", "passed": True}
    lines = [line | {"reply": reply} for reply, _ in REPLIES.values()]
    lines.append({"task": "High-Pulse", "candidate": "org/big", "code": textwrap.dedent(RIGHT)})
    (project.path / "small.jsonl").write_text(jsonl(lines), "utf-16", newline="\r\n")
    options = ("--nlsense-samples", "small.jsonl", "--nlsense-report", "report", "-n", "2")
    project.runpytest_subprocess(*options).assert_outcomes(passed=2, failed=4)
    statuses = {name: case["status"] for name, case in cases_in(project.path / "report").items()}
    numbered = enumerate(["passed", "mismatch", "error", "error", "error"], 1)
    assert statuses == {
        "high_pulse[batch-org/big]": "passed",
        **{f"high_pulse[listener-small-sample{n}]": status for n, status in numbered},
    }
    summary = json.loads((project.path / "report/report.json").read_text())["summary"]
    assert [row["generation"] for row in summary] == [None, None]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"task": "high_pulse", "reply": "cut', "the line is not JSON"),
        ("[1]", "the line is not an object"),
        ('{"task_id": "high_pulse", "code": ""}', "the line has no `task` (it has 'task_id')"),
        ('{"task": "high_pulse", "completion": ""}', "the line needs either `reply`"),
        ('{"task": "high_pulse", "reply": "", "code": ""}', "the line needs either `reply`"),
        ('{"task": "high_pulse", "reply": ["a"]}', "`reply` must be text"),
        ('{"task": "high_puls", "reply": ""}', "There is no task 'high_puls'"),
        ('{"task": "high_pulse", "reply": "", "mode": "steam"}', "There is no mode 'steam'"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, line, words):
    add_task(tmp_path)
    (tmp_path / "s.jsonl").write_text(f'{{"task": "high_pulse", "reply": "\\ud83d"}}\n\n{line}\n')
    registry = load_registry()
    with pytest.raises(NlsenseError) as caught:
        read_samples([tmp_path / "s.jsonl"], registry.catalog([Pack(tmp_path)]), registry)
    assert f"s.jsonl:3: {words}" in str(caught.value)


@pytest.mark.parametrize(("name", "words"), [("absent", "cannot be read"), ("empty", "no samples")])
def test_an_unusable_samples_file_is_a_usage_error(project, name, words):
    write(project.path, {"empty": ""})
    result = project.runpytest(f"--nlsense-samples={name}")
    assert result.ret == pytest.ExitCode.USAGE_ERROR and words in result.stderr.str()


@pytest.mark.slow
def test_inspect_gives_the_scores_that_pytest_gives(pytester):
    pytest.importorskip("openai", minversion="3.4")  # as the extra requires
    for name in REPLIES:
        add_task(pytester.path, name)
    add_task(pytester.path, "needs_a_model", task=TASK + "    uses_model: text")

    def script(request):
        return next(
            reply for name, (reply, _) in REPLIES.items() if f"Task: {name}" in request.prompt
        )

    with ModelServer(script) as server:
        model = ("--model", "openai-api/local/scripted", "--model-base-url", server.url)
        command = ("-m", "inspect_ai", "eval", "pytest_nlsense/nlsense", *model)
        run = subprocess.run(
            [sys.executable, *command, "--log-format", "json", "--display", "plain"],
            env={**os.environ, "LOCAL_API_KEY": "none"}, capture_output=True, text=True,
        )  # fmt: skip
    assert run.returncode == 0, run.stdout + run.stderr
    (log,) = (json.loads(path.read_text()) for path in pytester.path.glob("logs/*.json"))
    assert log["status"] == "success", log.get("error")
    scores = {each["id"]: each["scores"]["agent_score"]["value"] for each in log["samples"]}
    assert scores == pytest.approx({name: score for name, (_, score) in REPLIES.items()})

    replies = {each["id"]: each["output"]["completion"] for each in log["samples"]}
    lines = ({"task": name, "reply": text, "mode": "listener"} for name, text in replies.items())
    write(pytester.path, {"samples.jsonl": jsonl(lines)})
    pytester.runpytest(
        "--nlsense-samples=samples.jsonl", "--nlsense-report=report", "-k", "not model"
    )
    (row,) = json.loads((pytester.path / "report/report.json").read_text())["summary"]
    cases = cases_in(pytester.path / "report").values()
    assert scores == {each["task"]: each["score"] * (each["status"] != "error") for each in cases}
    assert row["score_all"] == pytest.approx(
        log["results"]["scores"][0]["metrics"]["mean"]["value"]
    )
