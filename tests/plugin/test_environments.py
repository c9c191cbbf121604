"""The plugin in editors, beside other plugins, and with paths outside the project."""

import json
import xml.etree.ElementTree as ET

import pytest
from model_server import ModelServer
from projects import RIGHT, ROOT, TASK, WRONG, add_task, cases_in, then_right, write

AGENTS = "--nlsense-agent-dir=gen_out"
INI = "[pytest]\nnlsense_agent_dir = gen_out\n"
STUB = "def process_data(input_streams): return {}"


def test_checks_run_beside_the_ini_files_cases_when_asked_for(pytester):
    add_task(pytester.path, reference=RIGHT.replace("> 100", "> 900"))
    add_task(pytester.path, "no_agent")
    write(pytester.path, {"pytest.ini": INI, "gen_out/high_pulse.py": STUB})
    result = pytester.runpytest("tasks", "--nlsense-mutants")
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(["*The reference emits nothing on seed 0*"])
    result.stdout.fnmatch_lines(["2 of 2 mutants fail*"])
    pytester.runpytest("tasks/heart/high_pulse.yaml::high_pulse[check]").assert_outcomes(failed=1)


def test_a_task_that_a_stub_passes_gets_a_warning(pytester):
    silent = TASK + "        items: []\n"
    add_task(pytester.path, "by_reference", reference=STUB)
    add_task(pytester.path, "by_items", task=silent, reference=None)
    add_task(pytester.path)
    scenario = silent.replace("vitals.csv", "vitals.csv\n        where: {bpm: 72}")
    add_task(pytester.path, "calm", task=scenario + "    agent: high_pulse", reference=None)
    agents = {"by_reference": STUB, "by_items": STUB, "high_pulse": RIGHT}
    write(pytester.path, {f"gen_out/{name}.py": code for name, code in agents.items()})
    pytester.makepyfile("""
        import pytest
        def test_fixture(nlsense):
            with pytest.warns(match="does nothing passes by_reference"):
                nlsense.check("by_reference")
    """)
    result = pytester.runpytest(AGENTS, ".")
    result.assert_outcomes(passed=5)
    warned = [line.split()[7] for line in result.outlines if "does nothing passes" in line]
    assert warned == ["by_items,", "by_reference,"]


def test_isolation_off_gives_each_case_its_own_modules(project):
    code = """
        import app, shop.basket, space.part
        for module in (app, shop.basket, space.part):
            assert not module.seen
            module.seen.append(1)
    """
    modules = ("app", "shop/__init__", "shop/basket", "space/part")
    write(project.path, {f"src/{name}.py": "seen = []" for name in modules})
    write(project.path, {"gen_out/high_pulse.py": then_right(code)})
    project.makeconftest("""
        import sys, app
        app.seen.append("from a test")
        def pytest_runtest_teardown():
            assert sys.modules["app"] is app and app.seen == ["from a test"]
    """)
    options = ["--nlsense-path=src", "--nlsense-repeat=2", "--nlsense-isolation=off"]
    project.runpytest(AGENTS, "-o", "pythonpath=src", *options).assert_outcomes(passed=2)


@pytest.mark.parametrize(
    "option", ["--timeout-method=signal", "--timeout-method=thread", "--nlsense-isolation=off"]
)
@pytest.mark.slow
def test_pytest_timeout_is_a_limit_on_the_agent(project, option):
    agents = {"gen_out/a/high_pulse.py": "while True: pass", "gen_out/b/high_pulse.py": RIGHT}
    write(project.path, agents)
    options = ["--timeout=3", "--nlsense-timeout=100", "--nlsense-report=report", option]
    project.runpytest_subprocess(AGENTS, *options).assert_outcomes(passed=1, failed=1)
    case = cases_in("report")["high_pulse[listener-a]"]
    assert (case["status"], case["score"], case["fingerprint"]) == ("limit", 0, "")
    assert "pytest-timeout's limit of 3 s" in case["message"]
    assert "while True: pass" in case["message"]


@pytest.mark.slow
def test_pytest_timeout_fails_a_users_own_test_with_isolation_off(project):
    project.makepyfile("""
        def test_loops(nlsense):
            nlsense.run("high_pulse", code="while True: pass")
    """)
    result = project.runpytest_subprocess(
        "--ignore=tasks", "--timeout=3", "--nlsense-isolation=off"
    )
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*Failed: Timeout*"])


@pytest.mark.parametrize(("isolation", "status"), [("auto", "passed"), ("off", "broken")])
@pytest.mark.slow
def test_a_slow_model_does_not_make_pytest_timeout_a_limit(project, isolation, status):
    code = "import chainstream.llm as llm; llm.get_model().query('hi')"
    write(project.path, {"gen_out/high_pulse.py": then_right(code)})
    with ModelServer(delay=4) as server:
        model = ["--nlsense-model=m", f"--nlsense-api-url={server.url}"]
        options = ["--timeout=3", f"--nlsense-isolation={isolation}", "--nlsense-report=report"]
        project.runpytest_subprocess(AGENTS, *model, *options)
    assert [case["status"] for case in cases_in("report").values()] == [status]


def test_a_case_that_is_run_again_counts_once(project):
    write(project.path, {"gen_out/a/high_pulse.py": WRONG, "gen_out/b/high_pulse.py": RIGHT})
    options = ["--reruns=2", "--nlsense-report=report", "--junitxml=junit.xml"]
    result = project.runpytest(AGENTS, *options)
    assert result.parseoutcomes() == {"failed": 1, "passed": 1, "rerun": 2}
    assert len((project.path / "report/cases.jsonl").read_text().splitlines()) == 2
    for case in ET.parse("junit.xml").iter("testcase"):
        assert len(case.findall(".//property[@name='status']")) <= 1


@pytest.mark.slow
def test_a_crash_says_why_a_case_has_two_results(project):
    write(project.path, {"gen_out/high_pulse.py": RIGHT})
    project.makeconftest("""
        import os
        def pytest_runtest_call():
            if not os.path.exists("crashed"):
                os.mkdir("crashed")
                os._exit(1)
    """)
    options = ["-n1", "--dist=loadscope", "--junitxml=junit.xml", "--nlsense-report=report"]
    project.runpytest(AGENTS, *options).assert_outcomes(passed=1, failed=1)
    assert "xdist runs it again" in (project.path / "junit.xml").read_text()
    assert [case["status"] for case in cases_in("report").values()] == ["passed"]


def test_a_builtin_case_runs_by_the_absolute_id_that_an_editor_makes(pytester):
    (right,) = ROOT.glob("examples/gen_out/*/rest_reminder.py")
    write(pytester.path, {"pytest.ini": INI, "gen_out/rest_reminder.py": right.read_text()})
    pytester.makeconftest("""
        import json
        def pytest_addoption(parser):
            parser.addoption("--own", action="store_true")
        def pytest_collection_finish(session):
            with open("ids.json", "w") as file:
                json.dump([f"{item.path}::{item.name}" for item in session.items], file)
    """)
    pytester.runpytest("--collect-only")
    (absolute,) = json.loads((pytester.path / "ids.json").read_text())
    for more in ([], [f"--rootdir={pytester.path}"]):
        result = pytester.runpytest("--own", *more, absolute)
        result.assert_outcomes(passed=1)
        assert result.stdout.str().count("test session starts") == 1


@pytest.fixture
def inside(pytester, monkeypatch):
    """A project with an ini file, next to its agent folder."""
    add_task(pytester.path / "inside")
    files = {"inside/pytest.ini": "[pytest]\nnlsense_seed = 0,1\npythonpath = lib"}
    write(pytester.path, files | {"gen_out/high_pulse.py": RIGHT, "inside/lib/helpers.py": ""})
    monkeypatch.chdir("inside")
    return pytester


@pytest.mark.parametrize("more", [[], ["-q", "-n1"]], ids=str)
def test_an_ini_file_that_was_not_read_gets_a_warning(inside, more):
    result = inside.runpytest("--nlsense-agent-dir", "../gen_out", *more)
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(["*WARNING: pytest.ini was not read*-agent-dir=../gen_out"])


def test_the_fix_reads_the_ini_file(inside):
    result = inside.runpytest("--nlsense-agent-dir=../gen_out")
    result.assert_outcomes(passed=2)
    assert "was not read" not in result.stdout.str()


def test_an_error_that_comes_of_the_unread_ini_file_names_it(inside):
    write(inside.path, {"inside/tests/conftest.py": "import helpers"})
    result = inside.runpytest("--nlsense-agent-dir", "../gen_out")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines(["*No module named 'helpers'*", "pytest.ini was not read*"])
