"""A faulty extension gets one error that names it, with no traceback, and no agent is blamed."""

import textwrap

import pytest
from projects import RIGHT, TASK, cases_in, write

from pytest_nlsense import NlsenseError, hookspecs, run_agent
from pytest_nlsense.cli import main

HOOKS = [name for name in vars(hookspecs) if name.startswith("pytest_nlsense_")]
PROVIDERS = [name for name in HOOKS if not name.endswith(("case_finished", "report"))]
RUN = ("--nlsense-agent-dir=gen", "--nlsense-report=report")
GENERATE = ["generate", "--dry-run", "high_pulse"]


@pytest.fixture
def extend(project):
    """Return a function that writes a conftest.py, next to a valid plugin that is not at fault."""

    def extend(code, **files):
        innocent = "".join(f"def {hook}(): return []\n" for hook in PROVIDERS)
        top = "import sys\nfrom pathlib import Path\nfrom pytest_nlsense import *\n"
        conftest = f"{top}pytest_plugins = ['innocent']\n{textwrap.dedent(code)}"
        named = {f"{name}.py": text for name, text in files.items()}
        write(project.path, {"conftest.py": conftest, "innocent.py": innocent, **named})
        write(project.path, {"gen/high_pulse.py": RIGHT})
        project.syspathinsert()

    return extend


def pytest_error(project, *options):
    result = project.runpytest(*options, "-rN")
    output = f"{result.stdout}\n{result.stderr}"
    assert result.ret in (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.TESTS_FAILED)
    for noise in ("Traceback", "INTERNALERROR", "registry.py", "innocent"):
        assert noise not in output
    if (project.path / "report/report.json").exists():
        statuses = {case["status"] for case in cases_in(project.path / "report").values()}
        assert statuses <= {"passed", "broken"}
    return output


def command_error(capsys, *arguments):
    capsys.readouterr()
    assert main(arguments) == 2
    return capsys.readouterr().err


def error_output(hook, project, capsys):
    if hook.endswith("generators"):
        return command_error(capsys, *GENERATE)
    return pytest_error(project, *RUN)


@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize(
    ("body", "words"),
    [("1 / 0", "ZeroDivisionError: division by zero"), ("sys.exit(0)", "SystemExit: 0")],
)
def test_a_hook_that_raises(hook, body, words, extend, project, capsys):
    extend(f"def {hook}(): {body}")
    output = error_output(hook, project, capsys)
    assert output.count(f"{hook} of conftest.py raised {words} (at conftest.py:5)") == 1


@pytest.mark.parametrize("hook", PROVIDERS)
@pytest.mark.parametrize("value", ["7", "[None]", "{'a': 1}"])
def test_a_hook_that_returns_the_wrong_thing(hook, value, extend, project, capsys):
    extend(f"def {hook}(): return {value}")
    words = f"{hook} of conftest.py returned {value.strip('[]')}. It must return a list of"
    assert error_output(hook, project, capsys).count(words) == 1


@pytest.mark.parametrize("hook", HOOKS)
def test_a_misspelled_hook(hook, extend, project, capsys):
    extend(f"def {hook[:-1]}(): pass")
    words = f"conftest.py has {hook[:-1]}, which is not a hook. Did you mean {hook!r}?"
    assert pytest_error(project, *RUN).count(words) == 1
    assert words in command_error(capsys, "list")


def test_a_misspelled_hook_without_any_nlsense_option(project):
    write(project.path, {"conftest.py": "def pytest_nlsense_candidate(config): pass"})
    assert "Did you mean 'pytest_nlsense_candidates'?" in pytest_error(project, "raw_data")


@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize("driven", ["pytest", "command"])
def test_a_wrong_argument(hook, driven, extend, project, capsys):
    extend(f"def {hook}(banana): pass")
    output = pytest_error(project, *RUN) if driven == "pytest" else command_error(capsys, "list")
    assert output.count("{'banana'}") == 1 and "conftest.py" in output and hook in output


@pytest.mark.parametrize("order", [("-pnlsense", "-ptypo"), ("-ptypo", "-pnlsense")])
def test_a_wrong_argument_in_a_plugin_that_loads_at_the_start(order, project):
    write(project.path, {"typo.py": "def pytest_nlsense_metrics(banana): pass"})
    project.syspathinsert()
    output = pytest_error(project, *order)
    assert output.count("{'banana'}") == 1 and "'typo'" in output


def test_hooks_work_when_a_conftest_loads_the_plugin(extend, project, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    extend(
        "pytest_plugins.append('pytest_nlsense.plugin')\n"
        "def pytest_nlsense_case_finished(result): print('heard', result.status)"
    )
    assert "heard passed" in project.runpytest(*RUN).stdout.str()


def test_an_async_listener(extend, project):
    extend("async def pytest_nlsense_report(report): pass")
    assert "pytest_nlsense_report of conftest.py is `async def`" in pytest_error(project, *RUN)


def test_a_conftest_that_does_not_parse(extend):
    extend("def (")
    with pytest.raises(NlsenseError, match=r"^conftest.py raised SyntaxError: .*line 5\)$"):
        run_agent("high_pulse", code=RIGHT)


def subclass(base, body):
    hook = f"def pytest_nlsense_{base.lower()}s(): return [Mine()]"
    return f"class Mine({base}):\n    name = 'mine'\n{textwrap.indent(body, '    ')}\n{hook}"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (subclass("Metric", "").replace("Mine()", "Mine"), "Return an instance: Mine()."),
        (subclass("Metric", "name = ''"), "a Mine, which needs a `name`"),
        (subclass("Metric", "").replace("Mine()", "Mine(), Mine()"), "have the same name"),
        (subclass("Source", "suffixes = '.db'"), "`suffixes` must be a tuple"),
        (subclass("Mode", ""), "has no driver"),
        ("def pytest_nlsense_tasks(): return ['nowhere']", "'nowhere', which is not a folder"),
        ("def pytest_nlsense_tasks(): return [CodeTask({}, 'x')]", "an invalid CodeTask"),
    ],
)
def test_a_faulty_object(code, words, extend, project):
    extend(code)
    output = pytest_error(project, *RUN)
    assert output.count(words) == 1 and "conftest" in output


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("", "needs either `path`, or `code`"),
        ("code=b'x'", "`code` as text"),
        ("path='gone.py'", "`path` gone.py is not a file"),
        ("code='', mode='bach'", "Did you mean 'batch'?"),
        ("code='', sample='1'", "`sample` '1' is not a whole number"),
    ],
)
def test_a_faulty_submission(keys, words, extend, project):
    agent = f"Submission(task='high_pulse', candidate='c', {keys})"
    extend(f"def pytest_nlsense_candidates(): return [{agent}]")
    output = pytest_error(project)
    assert "pytest_nlsense_candidates of conftest.py returned" in output and words in output


def test_a_faulty_task_in_code_leaves_the_others_running(extend, project):
    extend("def pytest_nlsense_tasks(): return [CodeTask('mine', {'descripton': ''})]")
    output = pytest_error(project, *RUN)
    assert "the task 'mine', built in code: descripton: unknown key" in output
    assert "1 passed, 1 error" in output


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("def score(*_): return float('nan')", "returned nan, not a score from 0 to 1"),
        ("def score(*_): return 7", "returned 7.0, not a score from 0 to 1"),
        ("def score(*_): pass", "raised TypeError"),
        ("def score(self): return 1", "raised TypeError"),
        ("def score(*_): return 1 / 0", "raised ZeroDivisionError"),
        ("def scroe(*_): return 1", "raised NotImplementedError: it has no method `score`."),
    ],
)
def test_a_faulty_metric(body, words, extend, project):
    extend(subclass("Metric", body))
    output = pytest_error(project, *RUN, "--nlsense-metric=mine", "--nlsense-repeat=3")
    assert output.count(f"The metric 'mine' (conftest.Mine) {words}") == 1
    assert "3 errors" in output


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("def read(*_): return 1 / 0", "ZeroDivisionError: division by zero (at conftest.py:7)"),
        ("def read(*_): return 7", "TypeError: 'int' object is not iterable"),
        ("def read(*_): return 'a'", "TypeError: read() must return rows, not str"),
        ("", "NotImplementedError: it has no method `read`."),
    ],
)
def test_a_faulty_source(body, words, extend, project):
    extend(subclass("Source", body))
    write(project.path, {"tasks/heart/high_pulse.yaml": TASK.replace("vitals.csv", "{use: mine}")})
    words = f"the source 'mine' (conftest.Mine) raised {words}"
    assert pytest_error(project, *RUN).count(words) == 1
    assert words in run_agent("high_pulse", code=RIGHT).message


@pytest.mark.parametrize(
    ("body", "words"), [("1 / 0", "raised ZeroDivisionError"), ("pass", "returned None")]
)
def test_a_faulty_generator(body, words, extend, capsys):
    extend(subclass("Generator", f"def generate(self, job): {body}"))
    output = command_error(capsys, *GENERATE, "--strategy", "mine")
    assert "The generator 'mine' (conftest.Mine)" in output and words in output


def mode(detect="'# mine' in source"):
    body = f"driver = Path(__file__).with_name('driver.py')\ndef detect(_, source): return {detect}"
    return subclass("Mode", body)


def test_a_mode_that_raises_as_it_detects(extend, project):
    extend(mode("1 / 0"), driver="def drive(session): pass")
    assert pytest_error(project, *RUN).count("The mode 'mine' (conftest.Mine) raised Zero") == 1


@pytest.mark.parametrize(
    ("driver", "words"),
    [
        ("def drive(session:", "a driver that Python cannot load"),
        ("return", "a driver that Python cannot load"),
        ("def run(session): pass", "with no function `drive(session)`"),
        ("def drive(): pass", "must be `def drive(session)`"),
        ("async def drive(session): pass", "must be `def drive(session)`"),
    ],
)
def test_a_driver_that_cannot_work_is_refused_before_any_case(driver, words, extend, project):
    extend(mode(), driver=driver)
    output = pytest_error(project, *RUN)
    assert output.count(words) == 1 and "the mode 'mine' (conftest.Mine)" in output
    assert not (project.path / "report").exists()


@pytest.mark.parametrize(
    "driver", ["def drive(session):\n    1 / 0", "def drive(session): pass\n1 / 0"]
)
def test_a_driver_that_raises_is_named(driver, extend):
    """The status is `error`, not `broken`: an agent could fake a driver's failure."""
    extend(mode(), driver=driver)
    result = run_agent("high_pulse", code="# mine")
    assert result.status == "error" and "ZeroDivisionError" in result.message
    assert "driver.py" in result.message
