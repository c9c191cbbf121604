"""A user's own project: its package, the fixture, `--nlsense-update` and debuggers."""

import json
import sys

import pytest
from projects import RIGHT, TASK, WRONG, add_task, then_right, write

AGENTS = "--nlsense-agent-dir=gen_out"
STORED = TASK + "        source: ./expected.jsonl"


def test_ini_keys_alone_run_tests_and_cases_in_a_src_layout(project):
    agent = "from pulse.rules import is_high\n" + then_right("").replace(
        'item["bpm"] > 100', "is_high(item)"
    )
    settings = """
        [tool.pytest.ini_options]
        pythonpath = ["src"]
        testpaths = ["tests"]
        nlsense_agent_dir = ["agents"]
        nlsense_path = ["src"]
        nlsense_isolation = "auto"
    """
    files = {
        "pyproject.toml": settings,
        "src/pulse/__init__.py": "",
        "src/pulse/rules.py": "def is_high(item): return item['bpm'] > 100",
        "tests/test_a.py": "import pulse.rules as r\ndef test(): assert r.is_high({'bpm': 101})",
        "agents/high_pulse.py": agent,
    }
    write(project.path, files)
    project.runpytest_subprocess().assert_outcomes(passed=2)


def test_the_fixture(project):
    write(project.path, {"gen_out/high_pulse.py": RIGHT, "wrong.py": WRONG})
    project.makepyfile("""
        import datetime, pytest
        from pytest_nlsense import NlsenseError
        EDGE = {"vitals": [{"at": datetime.datetime(2026, 1, 5), "bpm": 100}]}

        def test_run(nlsense):
            assert nlsense.run("high_pulse", path="wrong.py").status == "mismatch"

        def test_the_folders_agent_is_the_default(nlsense):
            assert len(nlsense.check("high_pulse").outputs["alerts"]) == 3

        def test_inputs_go_to_the_reference_too(nlsense):
            result = nlsense.run("high_pulse", path="wrong.py", inputs=EDGE)
            assert result.expected == {"alerts": []}
            assert result.outputs == {"alerts": [{"at": "2026-01-05T00:00:00", "bpm": 100}]}

        def test_expected(nlsense):
            nlsense.check("high_pulse", path="wrong.py", inputs=EDGE, expected={"alerts": EDGE["vitals"]})

        def test_a_misspelt_stream(nlsense):
            with pytest.raises(NlsenseError, match="Did you mean 'vitals'"):
                nlsense.run("high_pulse", inputs={"vital": []})
            with pytest.raises(NlsenseError, match="Did you mean 'bpm'"):
                nlsense.run("high_pulse", inputs={"vitals": [{"bmp": 1}]})
            sparse = {"vitals": [{"at": "2026-01-05T08:00:00"}]}
            result = nlsense.run("high_pulse", inputs=sparse, expected={"alerts": []})
            assert "None, as 'bpm' is in some" in result.message

        def test_the_runs_options_hold(nlsense):
            assert "0.2 s of CPU" in nlsense.run("high_pulse", code="while True: pass").message

        def test_fails(nlsense):
            nlsense.check("high_pulse", path="wrong.py")
    """)  # noqa: E501
    result = project.runpytest(AGENTS, "--nlsense-timeout=0.2", "test_the_fixture.py")
    result.assert_outcomes(passed=7, failed=1)
    result.stdout.fnmatch_lines(["E *AssertionError: mismatch: score 0.857*", "E *extra*"])


@pytest.mark.parametrize("workers", ["0", "1"])
def test_update_stores_a_clean_output_and_shows_what_changed(pytester, workers):
    add_task(pytester.path, task=STORED, reference=None)
    stored = pytester.path / "tasks/heart/expected.jsonl"

    def run(agent, *more):
        write(pytester.path, {"gen_out/high_pulse.py": agent})
        return pytester.runpytest(AGENTS, "-n", workers, *more)

    run(RIGHT).stdout.fnmatch_lines(["broken: *--nlsense-update*"])
    stub = run(RIGHT.replace("100", "900"), "--nlsense-update")
    stub.stdout.fnmatch_lines(["mismatch: the agent emitted nothing*"])
    assert not stored.exists()
    run(RIGHT, "--nlsense-update").stdout.fnmatch_lines(["Wrote 3 items to *expected.jsonl."])
    assert [json.loads(line)["bpm"] for line in stored.read_text().splitlines()] == [101, 130, 140]
    run(WRONG).assert_outcomes(failed=1)
    before = stored.read_text()
    run(then_right("1 / 0"), "--nlsense-update").assert_outcomes(failed=1)
    unfit = run(RIGHT.replace("[item for", "[{'at': item['at']} for"), "--nlsense-update")
    unfit.stdout.fnmatch_lines(["*cannot be stored:", '*lacks the field "bpm"*'])
    assert stored.read_text() == before
    run(WRONG, "--nlsense-update").stdout.fnmatch_lines(["Wrote 4 items*", '*extra*"bpm": 100}'])
    run(WRONG).assert_outcomes(passed=1)


@pytest.mark.parametrize(
    ("task", "words"), [(STORED, "needs one case"), (TASK, "nowhere to write")]
)
def test_update_rejects_an_ambiguous_selection(pytester, task, words):
    add_task(pytester.path, task=task)
    write(pytester.path, {"gen_out/a/high_pulse.py": RIGHT, "gen_out/b/high_pulse.py": WRONG})
    result = pytester.runpytest(AGENTS, "--nlsense-update")
    assert result.ret == pytest.ExitCode.USAGE_ERROR and words in result.stderr.str()
    assert not list(pytester.path.rglob("expected.jsonl"))


def test_update_replaces_a_file_that_no_longer_fits(pytester):
    add_task(pytester.path, task=STORED, reference=None)
    old = '{"at": "2026-01-05T08:01:00", "rate": 101}'
    write(pytester.path, {"gen_out/high_pulse.py": RIGHT, "tasks/heart/expected.jsonl": old})
    pytester.runpytest(AGENTS).assert_outcomes(errors=1)
    pytester.runpytest(AGENTS, "--nlsense-update").stdout.fnmatch_lines(["Wrote 3 items*"])


@pytest.mark.parametrize("source", ["./expected.jsonl", "./*.jsonl"])
def test_update_never_writes_over_an_input(pytester, source):
    add_task(pytester.path, task=STORED.replace("vitals.csv", source), reference=None)
    data = '{"at": "2026-01-05T08:01:00", "bpm": 101}\n{"at": "2026-01-05T08:02:00", "bpm": 1}'
    write(pytester.path, {"gen_out/high_pulse.py": RIGHT, "tasks/heart/expected.jsonl": data})
    result = pytester.runpytest(AGENTS, "--nlsense-update")
    assert result.ret == pytest.ExitCode.USAGE_ERROR and "also an input" in result.stderr.str()
    assert (pytester.path / "tasks/heart/expected.jsonl").read_text() == data


def debugged(project, code, *arguments):
    write(project.path, {"gen_out/high_pulse.py": code})
    command = [sys.executable, "-m", "pytest", AGENTS, "--nlsense-isolation=off", *arguments]
    return project.run(*command, stdin=b"p inside * 2\nc\n")


def test_breakpoint_needs_isolation_off(project):
    code = then_right("inside = 21\nbreakpoint()\ninside += 0")
    result = debugged(project, code)
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(["nlsense: WARNING: isolation is OFF*", "*(Pdb) 42*"])
    project.runpytest(AGENTS).stdout.fnmatch_lines(["error*breakpoint()*--nlsense-isolation off."])


def test_pdb_opens_where_the_agent_raised(project):
    code = "def process_data(inputs):\n    inside = 21\n    return inside / 0"
    debugged(project, code, "--pdb").stdout.fnmatch_lines(["> *high_pulse.py(3)*", "*(Pdb) 42*"])


def test_coverage_reaches_into_the_agent(project):
    code = then_right("def unused():\n    return 1")
    result = debugged(project, code, "--cov=gen_out", "--cov-report=term-missing")
    result.stdout.fnmatch_lines(["gen_out/high_pulse.py * 4 * 1 * 75% * 2"])


def test_isolation_off_leaves_the_process_as_it_was(project):
    write(project.path, {"gen_out/high_pulse.py": then_right("import _own"), "gen_out/_own.py": ""})
    project.makeconftest("""
        import os, sys, threading, time
        def state():
            names = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
            return time.sleep, threading.Timer, os.getcwd(), list(sys.meta_path), names
        def pytest_sessionstart():
            global before, started
            before, started = state(), time.time()
        def pytest_runtest_logfinish():
            assert state() == before and abs(time.time() - started) < 3600
            assert not {"chainstream", "_own"} & set(sys.modules)
            print("as it was")
    """)
    result = project.runpytest_subprocess(AGENTS, "--nlsense-isolation=off")
    result.assert_outcomes(passed=1)
    assert "as it was" in result.stdout.str()


def test_the_unused_plugin_changes_and_imports_nothing(pytester):
    write(pytester.path, {"tasks/main.yml": "- name: another tool's", "gen_out/x.py": ""})
    pytester.makepyfile("""
        import sys
        def test_modules():
            assert not {"numpy", "rapidfuzz", "yaml", "httpx", "rich", "PIL"} & set(sys.modules)
        def test_fails():
            assert 1 == 2
    """)
    runs = [pytester.runpytest_subprocess("-q", *more) for more in ([], ["-p", "no:nlsense"])]
    runs[0].assert_outcomes(passed=1, failed=1)
    assert runs[0].outlines[:-1] == runs[1].outlines[:-1]


@pytest.mark.parametrize(
    "arguments",
    [
        ["-p", "no:xdist", "-p", "no:cacheprovider"],
        ["-W", "error", "--strict-markers", "--strict-config", "-n", "1"],
        ["--timeout=60", "--cov=.", "--randomly-seed=1", "--asyncio-mode=auto", "-n", "2"],
        ["--timeout=60", "--timeout-method=thread", "-s"],
    ],
)
@pytest.mark.slow
def test_it_runs_beside_other_plugins(project, monkeypatch, arguments):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-o asyncio_default_fixture_loop_scope=function")
    write(project.path, {"gen_out/a/high_pulse.py": RIGHT, "gen_out/b/high_pulse.py": WRONG})
    project.makeconftest("def pytest_report_header(): return None\ndef pytest_collection(): pass")
    result = project.runpytest_subprocess(AGENTS, "--nlsense-report=report", *arguments)
    result.assert_outcomes(passed=1, failed=1)
    assert "Warning" not in result.stderr.str()


@pytest.mark.slow
def test_pytest_timeout_in_one_case_does_not_affect_others(project):
    write(
        project.path,
        {"gen_out/a/high_pulse.py": "while True: pass", "gen_out/b/high_pulse.py": RIGHT},
    )
    result = project.runpytest_subprocess(AGENTS, "--timeout=3", "--nlsense-timeout=100")
    result.assert_outcomes(passed=1, failed=1)
