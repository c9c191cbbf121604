"""The installed example extension and a pack's conftest.py, through pytest, the CLI and the API."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from model_server import ModelServer
from projects import ROOT, TASK, cases_in, write

from pytest_nlsense import run_agent
from pytest_nlsense.cli import main

EXAMPLE = ROOT / "examples/extension"
CAREFUL, NOISY = (
    json.loads(line)["code"] for line in (EXAMPLE / "agents.jsonl").read_text().splitlines()
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    options = ["-q", "--no-deps", "--no-index", "--no-build-isolation", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, EXAMPLE], check=True)
    return folder


@pytest.fixture
def lab(pytester, site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.setenv("NLSENSE_LAB_HISTORY", str(pytester.path / "history.db"))
    shutil.copy(EXAMPLE / "agents.jsonl", pytester.path)
    return pytester


def nlsense(pytester, *arguments):
    result = pytester.run(shutil.which("nlsense", path=os.path.dirname(sys.executable)), *arguments)
    assert result.ret == 0
    return result.stdout.str()


def python(pytester, code):
    script = write(pytester.path, {"script.py": code}) / "script.py"
    assert pytester.runpython(script).ret == 0


def history(query):
    with closing(sqlite3.connect("history.db")) as database:
        return database.execute(query).fetchall()


@pytest.mark.slow
def test_under_pytest_with_workers_and_then_rescored(lab):
    result = lab.runpytest_subprocess(
        "--lab-agents=agents.jsonl", "-n2", "-kfridge", "--nlsense-report=report"
    )
    result.assert_outcomes(passed=5, failed=3)
    cases = cases_in(lab.path / "report")
    assert cases["fridge_warm[flow-careful]"]["status"] == "passed"
    assert cases["fridge_warm_twice[batch-noisy]"]["score"] == pytest.approx(0.8)
    assert history("SELECT id, status FROM cases ORDER BY id") == [
        (name, case["status"]) for name, case in cases.items()
    ]
    assert history("SELECT candidate, rank FROM rankings") == [("careful", 1), ("noisy", 2)]

    rescored = json.loads(nlsense(lab, "report", "report", "--metric", "event-f1", "--json"))
    noisy = next(case for case in rescored["cases"] if case["id"] == "fridge_warm[batch-noisy]")
    assert (noisy["metric"], noisy["score"]) == ("event-f1", pytest.approx(2 * 3 / (3 + 6)))


def test_its_tasks_pass_their_checks(lab):
    result = lab.runpytest_subprocess("--nlsense-pack=builtin", "-kfridge_warm")
    result.assert_outcomes(passed=4)


def test_an_invalid_line_in_the_agents_file_is_named(lab):
    write(lab.path, {"agents.jsonl": '{"task": "fridge_warm"}'})
    result = lab.runpytest_subprocess("--lab-agents=agents.jsonl")
    result.stderr.fnmatch_lines(["ERROR: *agents.jsonl:1: each line must be*"])


def test_list_and_show(lab):
    names = {task["name"] for task in json.loads(nlsense(lab, "list", "--json"))}
    assert {"fridge_warm", "fridge_warm_twice", "rest_reminder"} <= names
    assert "vaccines" in nlsense(lab, "show", "fridge_warm")


@pytest.mark.slow
def test_generate_keeps_the_draft_that_others_agree_with(lab):
    drafts = [CAREFUL.replace("<= 8", "<= 9"), CAREFUL, CAREFUL.replace("warm", "hot")]
    with ModelServer([f"```python\n{draft}```" for draft in drafts]) as server:
        model = ("--model", "m", "--api-url", server.url)
        method = ("--strategy", "vote", "--mode", "flow", "--templates", EXAMPLE / "templates")
        nlsense(lab, "generate", *model, *method, "fridge_warm")
    assert ["Writing a flow agent" in prompt for prompt in server.prompts] == [True] * 3
    assert (lab.path / "gen_out/m-vote/flow/fridge_warm.py").read_text().endswith(CAREFUL)
    lab.runpytest_subprocess("--nlsense-agent-dir=gen_out").assert_outcomes(passed=4)


def test_the_python_api(lab):
    with closing(sqlite3.connect("own.db")) as database:
        database.executescript(
            'CREATE TABLE "odd ""name" (at, bpm); INSERT INTO "odd ""name" VALUES (60, 120)'
        )
    own = TASK.replace("vitals.csv", "./own.db").replace("at: time,", "at: number,")
    write(lab.path, {"own.yaml": own + "        items: []\n"})
    python(
        lab,
        f"""
        from pytest_nlsense import run_agent, similarity

        result = run_agent("fridge_warm", code={CAREFUL!r}, report="report.json")
        assert (result.status, result.mode, len(result.outputs["alerts"])) == ("passed", "flow", 3)
        result = run_agent("fridge_warm_twice", code={NOISY!r}, metric="event-f1")
        assert (result.metric, result.score) == ("event-f1", 0.8)
        assert similarity({{"a": [1, 2]}}, {{"a": [2, 1]}}, metric="event-f1") == 1

        echo = "async def flow(events):\\n async for _, item in events: yield 'alerts', item"
        assert run_agent("own.yaml", code=echo).outputs == {{"alerts": [{{"at": 60, "bpm": 120}}]}}
        assert run_agent("own.yaml", code=echo, start_only=True).outputs == {{"alerts": []}}
        result = run_agent("own.yaml", code=echo.replace("'alerts', ", ""))
        assert result.status == "error" and "must yield (stream, item)" in result.message
        """,
    )
    assert history("SELECT count(*) FROM cases") == [(5,)]
    assert history("SELECT candidate, score_all FROM rankings") == [("code", 1)]


CONFTEST = """
    from pytest_nlsense import Metric, Source

    class Ramp(Source):
        name = "ramp"
        def read(self, request):
            return [{"bpm": bpm} for bpm in range(request.options["start"], 200, 50)]

    class Half(Metric):
        name = "half"
        def score(self, expected, actual, outputs):
            return 0.5

    def pytest_nlsense_sources():
        yield Ramp()

    def pytest_nlsense_metrics():
        return {Half()}
"""
RAMP = """
    nlsense: 1
    description: Anything.
    metric: half
    threshold: 0.5
    inputs: {vitals: {source: {use: ramp, start: 77}}}
    outputs: {alerts: {items: [1]}}
"""
IDLE = "def process_data(input_streams): return {}"


@pytest.mark.slow
def test_a_packs_conftest_is_honoured_from_outside_the_pack(pytester):
    files = {"pack/conftest.py": CONFTEST, "pack/tasks/ramp.yaml": RAMP, "gen/ramp.py": IDLE}
    write(pytester.path, files)
    options = ("--nlsense-pack=pack", "--nlsense-agent-dir=gen", "--nlsense-report=report", "-n2")
    pytester.runpytest_subprocess(*options).assert_outcomes(passed=1)
    assert "127" in nlsense(pytester, "show", "ramp", "--pack", "pack")
    assert "0.500" in nlsense(pytester, "report", "report", "--pack", "pack", "--metric", "half")
    python(
        pytester,
        f"""
        from pytest_nlsense import run_agent

        assert run_agent("ramp", code={IDLE!r}, pack="pack").score == 0.5
        assert run_agent("pack/tasks/ramp.yaml", code={IDLE!r}).score == 0.5
        """,
    )


OVERRIDES = """
    from pathlib import Path

    import pytest

    from pytest_nlsense import Generator, Metric, Mode, Source

    class Half(Metric):
        name = "aligned"
        def score(self, expected, actual, outputs):
            return 0.5

    class Fixed(Source):
        def __init__(self, name, *suffixes):
            self.name, self.suffixes = name, suffixes
        def read(self, request):
            return [self.name]

    class Echo(Mode):
        name = "batch"
        driver = Path(__file__).with_name("driver.py")
        def detect(self, source):
            return False

    class Mine(Generator):
        name = "cot"
        def generate(self, job):
            return job.ask("my own prompt")

    hook = pytest.hookimpl(trylast={trylast})
    pytest_nlsense_metrics = hook(lambda: [Half()])
    pytest_nlsense_sources = hook(lambda: [Fixed("json"), Fixed("mine", ".csv")])
    pytest_nlsense_modes = hook(lambda: [Echo()])
    pytest_nlsense_generators = hook(lambda: [Mine()])
"""
ECHO_DRIVER = """
    def drive(session):
        for stream, item in session.timeline():
            session.emit("alerts", [stream, item])
"""
TWO_SOURCES = """
    nlsense: 1
    description: Anything.
    inputs: {by_name: {source: {use: json}}, by_suffix: {source: a.csv}}
    outputs: {alerts: {items: [1]}}
"""


@pytest.mark.parametrize("trylast", [False, True])
def test_an_extension_overrides_a_builtin_name_or_suffix(pytester, capsys, trylast):
    files = {
        "conftest.py": OVERRIDES.format(trylast=trylast),
        "driver.py": ECHO_DRIVER,
        "tasks/both.yaml": TWO_SOURCES,
        "raw_data/a.csv": "bpm\n70\n",
    }
    write(pytester.path, files)
    result = run_agent("both", code=IDLE, mode="batch")
    assert dict(result.outputs["alerts"]) == {"by_name": "json", "by_suffix": "mine"}
    assert (result.metric, result.score) == ("aligned", 0.5)
    assert main(["generate", "--dry-run", "--strategy", "cot", "both"]) == 0
    assert "my own prompt" in capsys.readouterr().out
