"""No process outlives a run, and a long run leaks nothing."""

import glob
import itertools
import json
import os
import signal
import subprocess
import sys
import tempfile
import time

import psutil
import pytest
from attempts import needs_every_guard
from projects import RIGHT, then_right, write

from pytest_nlsense.sandbox.forkclient import ForkClient

pytestmark = needs_every_guard
# This agent creates a file to show that it is running, and ignores every signal that it can.
IGNORES_SIGNALS = """
    import ctypes, signal
    ctypes.CDLL(None).prctl(1, 0)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    open("running", "w").close()
    while True: pass
"""


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return found


def alive(processes):
    def is_alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False

    return [process for process in processes if is_alive(process)]


@pytest.fixture
def launch(project):
    """Start pytest. Once an agent runs, return pytest's process, its descendants and the agent."""
    temporary = project.mkdir("temporary")
    started = []

    def start(*arguments):
        run = subprocess.Popen(
            [sys.executable, "-m", "pytest", "--nlsense-agent-dir=gen_out", *arguments],
            env={**os.environ, "TMPDIR": str(temporary)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(psutil.Process(run.pid))
        # An idle worker may exit at any point, and its folder and processes disappear with it.
        assert wait_until(lambda: glob.glob("nlsense-*/*/running", root_dir=temporary))
        descendants = psutil.Process(run.pid).children(recursive=True)
        started.extend(descendants)
        agent = next(
            each for each in descendants if os.path.exists(f"/proc/{each.pid}/cwd/running")
        )
        return run, descendants, agent

    yield start
    for process in alive(started):
        process.kill()


@pytest.mark.parametrize("workers", ["0", "2"])
@pytest.mark.parametrize("how", ["ctrl-c", "sigkill"])
@pytest.mark.slow
def test_no_process_outlives_a_stopped_run(project, launch, how, workers):
    write(project.path, {"gen_out/high_pulse.py": then_right(IGNORES_SIGNALS)})
    run, descendants, _ = launch("-n", workers, "--nlsense-timeout=100")
    with run:
        if how == "ctrl-c":
            os.killpg(run.pid, signal.SIGINT)
        else:
            run.kill()
        assert wait_until(lambda: not alive(descendants), seconds=2), alive(descendants)
        run.communicate()
    assert not list(project.path.glob("temporary/nlsense-*"))


def is_interrupted(method, step):
    """Call `method` with a Ctrl-C before line number `step`. Return False if it ends sooner."""
    steps = itertools.count()

    def trace(frame, event, _):
        if frame.f_code is not method.__code__:
            return None
        if event == "line" and next(steps) == step:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        method()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    return False


def test_ctrl_c_at_any_step_of_closing_leaves_no_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for step in itertools.count():
        client = ForkClient((), ())
        interrupted = is_interrupted(client.close, step)
        client.control.close()  # as happens when pytest exits
        client.process.wait(60)
        assert not list(tmp_path.iterdir()), step
        if not interrupted:
            break
    assert step > 1


def test_a_fork_server_that_cannot_start_leaves_no_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    with pytest.raises(FileNotFoundError):
        ForkClient((), ())
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_killed_worker_stops_its_sandbox_and_its_case_is_broken(project, launch):
    write(project.path, {"gen_out/a/high_pulse.py": then_right(IGNORES_SIGNALS)})
    write(project.path, {"gen_out/b/high_pulse.py": RIGHT})
    run, _, agent = launch("-n", "2", "--nlsense-timeout=100", "--nlsense-report=report")
    parent = agent.parent()
    parent.parent().kill()
    assert wait_until(lambda: not alive([agent, parent]), seconds=2)
    run.communicate()
    cases = json.loads((project.path / "report/report.json").read_text())["cases"]
    assert [case["status"] for case in cases] == ["broken", "passed"]


@pytest.mark.slow
def test_a_dead_fork_server_is_replaced_and_the_case_runs_again(project, launch):
    slow = "import select\nopen('running', 'w').close()\nselect.poll().poll(2000)"
    write(project.path, {"gen_out/a/high_pulse.py": then_right(slow)})
    write(project.path, {"gen_out/b/high_pulse.py": RIGHT})
    run, _, agent = launch()
    agent.parent().kill()
    assert "2 passed" in run.communicate()[0]
    assert not alive([agent])


LEAK_PROBE = """
    import json, os, psutil
    seen, readings = [0], []

    def pytest_runtest_logfinish():
        seen[0] += 1
        if seen[0] in (200, 2000):
            me = psutil.Process()
            (parent,) = me.children(recursive=True)
            files = sum(len(folders + names) for _, folders, names in os.walk(os.environ["TMPDIR"]))
            counts = [me.num_fds(), me.num_threads(), parent.num_fds(), files]
            readings.append([counts, me.memory_info().rss, parent.memory_info().rss])
            with open("readings.json", "w") as file:
                json.dump(readings, file)
"""


@pytest.mark.slow
def test_two_thousand_cases_leak_nothing(project, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(project.mkdir("temporary")))
    code = then_right("open('leftover', 'w').write('x' * 10_000)")
    write(project.path, {"gen_out/high_pulse.py": code, "conftest.py": LEAK_PROBE})
    result = project.runpytest_subprocess("--nlsense-agent-dir=gen_out", "--nlsense-repeat=2000")
    result.assert_outcomes(passed=2000)
    early, late = json.loads((project.path / "readings.json").read_text())
    assert late[0] == early[0]
    # pytest keeps three reports for each test, and the summary one record for each case.
    assert (late[1] - early[1]) / 1800 < 8000
    assert late[2] - early[2] < 500_000
    assert not list(project.path.glob("temporary/nlsense-*"))
