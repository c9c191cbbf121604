"""Candidates, ids, statuses and what a run prints."""

import json
import xml.etree.ElementTree as ElementTree

import pytest
from projects import RIGHT, TASK, WRONG, add_task, cases_in, then_right, write

AGENTS = "--nlsense-agent-dir=gen_out"
LISTENER = """
    from chainstream import Agent, create_stream, get_stream

    class Mine(Agent):
        def start(self):
            alerts = create_stream(self, "alerts")
            get_stream(self, "vitals").for_each(lambda i: [i] * (i["bpm"] > 100), alerts)
"""
STREAM = """
    from chainstream.stream import get_stream_interface

    def process_data(is_stop):
        while not is_stop.is_set():
            if (item := get_stream_interface("vitals").get()) and item["bpm"] > 100:
                get_stream_interface("alerts").put(item)
"""


def collected(project, *arguments):
    result = project.runpytest(*arguments, "--collect-only", "-q")
    return [line.partition("::")[2] for line in result.outlines if "::" in line]


@pytest.mark.parametrize(
    ("path", "code", "name"),
    [
        ("high_pulse.py", RIGHT, "batch-gen_out"),
        ("High-Pulse.py", LISTENER, "listener-gen_out"),
        ("high_pulse.3.py", STREAM, "stream-gen_out-sample3"),
        ("heart/high_pulse.py", RIGHT, "batch-gen_out"),
        ("openai/gpt-4o/batch/heart/high_pulse.py", RIGHT, "batch-openai/gpt-4o"),
        ("llama3:8b/stream/high_pulse.py", RIGHT, "stream-llama3:8b"),
        ("high_pulse.py", then_right("'Not get_stream_interface().'"), "batch-gen_out"),
        pytest.param(
            "high_pulse.py",
            then_right(f"import chainstream\nclass A({'a.' * 1500}Agent): ..."),
            "listener-gen_out",
            id="deep",
        ),
        ("high_pulse.py", "def process_data(:", "listener-gen_out"),
        ("high_pulse.py", "print('no mode')", "listener-gen_out"),
        ("high_pulse.py", then_right("# no get_stream_interface() here"), "batch-gen_out"),
    ],
)
def test_a_case_id_comes_from_the_path_and_source(project, path, code, name):
    write(project.path, {f"gen_out/{path}": code})
    assert collected(project, AGENTS) == [f"high_pulse[{name}]"]


def test_seeds_and_repeats_are_cases(project):
    write(project.path, {"gen_out/high_pulse.py": RIGHT})
    assert collected(project, AGENTS, "--nlsense-seed=2,0", "--nlsense-repeat=2") == [
        f"high_pulse[batch-gen_out{tail}]" for tail in ("", "-repeat1", "-seed2", "-seed2-repeat1")
    ]


def test_serial_and_parallel_runs_and_every_report_agree(project):
    agents = {"a": RIGHT, "b": WRONG, "c": LISTENER, "d": STREAM, "e": then_right("1 / 0")}
    write(project.path, {f"gen_out/{name}/high_pulse.py": code for name, code in agents.items()})
    runs = []
    for workers in ("0", "2"):
        result = project.runpytest_subprocess(
            AGENTS, "-v", "-n", workers, "--nlsense-report=report", "--junitxml=junit.xml"
        )
        result.assert_outcomes(passed=3, failed=2)
        cases = {key: (c["status"], c["score"]) for key, c in cases_in("report").items()}
        junit = {}
        for case in ElementTree.parse("junit.xml").iter("testcase"):
            facts = {each.get("name"): each.get("value") for each in case.iter("property")}
            assert list(facts) == ["task", "mode", "candidate", "status", "score", "threshold"]
            junit[case.get("name")] = (facts["status"], float(facts["score"]))
        lines = (project.path / "report/cases.jsonl").read_text().splitlines()
        assert (
            junit == cases == {c["id"]: (c["status"], c["score"]) for c in map(json.loads, lines)}
        )
        for key, (status, _) in cases.items():
            word = "PASSED" if status == "passed" else "FAILED"
            assert any(key in line and word in line for line in result.outlines)
        runs.append(cases)
    assert runs[0] == runs[1]
    assert runs[0]["high_pulse[batch-b]"] == ("mismatch", pytest.approx(6 / 7))


def test_a_mismatch_reads_like_an_assertion(project):
    write(
        project.path,
        {"gen_out/high_pulse.py": "print('thinking')\n" + then_right("").replace(">", ">=")},
    )
    result = project.runpytest(AGENTS, "--junitxml=junit.xml")
    result.stdout.fnmatch_lines(
        [
            "mismatch: score 0.857 < threshold 1 (aligned)",
            "alerts: expected 3 items, got 4*",
            '*extra*"bpm": 100}',
            '  vitals: {"at": "2026-01-05T08:02:00", "bpm": 100}  (item 3 of 6)',
            "*Captured stdout call*",
            "thinking",
            "1  gen_out*0.857*",
            "FAILED *high_pulse?batch-gen_out? - mismatch: score 0.857*",
        ]
    )
    failure = ElementTree.parse("junit.xml").find(".//failure")
    assert failure.get("message") == "mismatch: score 0.857 < threshold 1 (aligned)"


def test_a_long_diff_is_cut_unless_vv(project):
    flood = "def process_data(inputs):\n    return {'alerts': [{'at': n} for n in range(30)]}"
    write(project.path, {"gen_out/high_pulse.py": flood})
    short, full = (project.runpytest(AGENTS, *more).stdout.str() for more in ([], ["-vv"]))
    assert "-vv shows all" in short and '{"at": 29}' not in short
    assert "-vv shows all" not in full and '{"at": 29}' in full


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (TASK.replace("difficulty", "dificulty"), "faulty.yaml:3: dificulty: unknown key. Did you"),
        (TASK.replace("[filter]", "[filter"), "this is not valid YAML"),
        (TASK.replace("vitals.csv", "gone.csv"), "gone.csv"),
        (TASK + "    reference: absent.py", "absent.py does not exist"),
        (TASK + "    metric: alined", "Did you mean 'aligned'?"),
    ],
)
def test_an_invalid_task_is_one_error_and_the_others_run(project, fault, words):
    add_task(project.path, "faulty", task=fault)
    write(
        project.path, {f"gen_out/{c}/{t}.py": RIGHT for c in "ab" for t in ("faulty", "high_pulse")}
    )
    result = project.runpytest(AGENTS, "--nlsense-report=report", "-rN")
    assert result.parseoutcomes()["passed"] == 2 and "failed" not in result.parseoutcomes()
    assert result.ret == pytest.ExitCode.TESTS_FAILED
    assert result.stdout.str().count(words) == 1
    assert "Traceback" not in result.stdout.str() and ".py:" not in result.stdout.str()
    faulty = [case for case in cases_in("report").values() if case["task"] == "faulty"]
    assert {(case["status"], case["score"]) for case in faulty} == {("broken", None)}


def test_a_failing_reference_makes_the_case_broken(project):
    add_task(project.path, reference=then_right("raise ValueError('oops')"))
    write(project.path, {"gen_out/high_pulse.py": RIGHT})
    result = project.runpytest(AGENTS)
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["broken: The reference *high_pulse.py failed on seed 0*oops"])


def test_a_reference_runs_once_for_a_task_and_seed(project):
    stamp = "import os\n" + RIGHT.strip().replace("[item", "[item | {'id': os.urandom(8).hex()}", 1)
    add_task(project.path, reference=stamp)
    write(project.path, {f"gen_out/high_pulse.{n}.py": RIGHT for n in range(3)})
    project.runpytest(AGENTS, "--nlsense-seed=0,1", "--nlsense-report=report")
    lines = map(json.loads, (project.path / "report/cases.jsonl").read_text().splitlines())
    assert len({(line["seed"], line["expected"]["alerts"][0]["id"]) for line in lines}) == 2


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({}, [], "gen_out does not exist"),
        ({"gen_out/_helper.py": ""}, [], "has no agent in it"),
        ({"gen_out/high_puls.py": RIGHT}, [], "Did you mean high_pulse.py?"),
        ({"gen_out/high_pulse.py": RIGHT, "gen_out/batch/high_pulse.py": RIGHT}, [], "both be"),
        ({"gen_out/rest_reminder.py": RIGHT}, [], "add --nlsense-pack builtin."),
        (None, ["--nlsense-mode=batsh"], "Did you mean 'batch'?"),
        (None, ["--nlsense-metric=best"], "There is no metric 'best'"),
        (None, ["--nlsense-threshold=90"], "from 0, at most 1"),
        (None, ["--nlsense-threshold=nan"], "from 0, at most 1"),
        (None, ["--nlsense-timeout=0"], "above 0"),
        (None, ["--nlsense-memory=1G"], "must be a whole number, not '1G'"),
        (None, ["--nlsense-seed=-1"], "whole numbers from 0"),
        (None, ["--nlsense-repeat=0"], "from 1"),
        (None, ["--nlsense-pack=nowhere"], "is not a folder"),
        (None, ["--nlsense-path=nowhere"], "does not exist"),
        (None, ["--nlsense-isolation=of"], "Did you mean 'off'?"),
        (None, ["--nlsense-resume"], "needs the folder"),
        (None, ["--nlsense-agent-dir="], "empty path"),
        (None, ["-o", "nlsense_isolation=off"], "only on the command line"),
        (None, ["-o", "addopts=--nlsense-isolation=off"], "only on the command line"),
    ],
)
def test_a_usage_error_is_reported_once(project, files, arguments, words):
    write(project.path, {"gen_out/high_pulse.py": RIGHT} if files is None else files)
    result = project.runpytest(AGENTS, *arguments)
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert result.stderr.str().count(words) == 1
    assert "Traceback" not in result.stderr.str() + result.stdout.str()


def test_an_unmatched_file_only_warns_even_with_w_error(project):
    write(project.path, {"gen_out/high_pulse.py": RIGHT, "gen_out/hi_pulse.py": RIGHT})
    result = project.runpytest(AGENTS, "-W", "error")
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(
        ["warning: *hi_pulse.py matches no task. Did you mean high_pulse.py?"]
    )


@pytest.mark.parametrize("folder", ["gen_out", "test_agents"])
@pytest.mark.parametrize("form", ["space", "equals", "named", "ini", "workers"])
def test_nothing_in_the_agent_folder_runs_outside_the_sandbox(project, folder, form):
    trap = f"open({str(project.path / 'ran')!r}, 'w').close()\ndef test_it(): pass"
    names = ("conftest.py", "test_it.py", "tests/conftest.py", "__init__.py")
    write(project.path / folder, {"high_pulse.py": RIGHT, **dict.fromkeys(names, trap)})
    if form == "ini":
        project.makeini(f"[pytest]\nnlsense_agent_dir = {folder}\ntestpaths = . {folder}")
    arguments = {
        "space": ["--nlsense-agent-dir", f"{folder}/"],
        "equals": [f"--nlsense-agent-dir={folder}", "."],
        "named": ["--nlsense-agent-dir", folder, folder],
        "ini": [],
        "workers": ["--nlsense-agent-dir", f"{folder}/", "-n", "1"],
    }[form]
    project.runpytest(*arguments).assert_outcomes(passed=1)
    assert not (project.path / "ran").exists()


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: b"# -*- coding: latin-1 -*-\n" + text.encode("latin-1"),
    ],
    ids=["bom", "crlf", "utf-16", "coding"],
)
def test_an_agent_file_runs_however_it_was_saved(project, encode):
    project.mkdir("gen_out").joinpath("high_pulse.py").write_bytes(
        encode(then_right("assert ord('é') == 233"))
    )
    project.runpytest(AGENTS).assert_outcomes(passed=1)


def test_an_agent_file_that_is_not_text_is_an_error(project):
    project.mkdir("gen_out").joinpath("high_pulse.py").write_bytes(b"x = '\xff\xfe'")
    result = project.runpytest(AGENTS)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["error*Save it as UTF-8."])


def test_a_conftests_hooks_see_the_cases(project):
    skip = "import pytest\ndef pytest_runtest_setup(item): pytest.skip('not today')"
    write(project.path, {"gen_out/high_pulse.py": RIGHT, "conftest.py": skip})
    project.runpytest(AGENTS).assert_outcomes(skipped=1)


def test_scenarios_share_an_agent(project):
    written = TASK.replace("source: vitals.csv", "items: [{at: 2026-01-05T08:00, bpm: 100}]")
    written += "        items: []\n    agent: high_pulse\n"
    add_task(project.path, "on_the_edge", task=written, reference=None)
    write(project.path, {"gen_out/a/high_pulse.py": RIGHT, "gen_out/b/high_pulse.py": WRONG})
    project.runpytest(AGENTS, "-k", "on_the_edge").assert_outcomes(passed=1, failed=1, deselected=2)


def test_an_edited_task_applies_to_the_next_run(project):
    write(project.path, {"gen_out/high_pulse.py": WRONG})
    add_task(project.path, task=TASK + "    threshold: 0.9")
    project.runpytest(AGENTS).assert_outcomes(failed=1)
    add_task(project.path, task=TASK + "    threshold: 0.8")
    project.runpytest(AGENTS).assert_outcomes(passed=1)
