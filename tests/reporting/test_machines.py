"""xdist's socket workers on loopback, each with its own copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from model_server import ModelServer

CALL_MODEL = "import chainstream.llm as llm; assert llm.get_model().query('Ready?') == 'ok'"
FAKE_HOSTNAME = """
    import os, socket

    if "PYTEST_XDIST_WORKER" in os.environ:
        socket.gethostname = lambda: "elsewhere"
"""


@pytest.fixture
def start_workers(project, tmp_path):
    """Return a function that starts two workers with copies of the project, and returns `--tx`."""
    with ExitStack() as stack:

        def start(**environment):
            options = ["--dist=load"]
            for name in ("one", "deeper/two"):
                folder = shutil.copytree(project.path, tmp_path / name, dirs_exist_ok=True)
                shutil.rmtree(folder / "out", ignore_errors=True)
                server = subprocess.Popen(
                    [sys.executable, "-um", "execnet.script.socketserver", "127.0.0.1:0"],
                    cwd=folder,
                    env=os.environ | environment,
                    stdout=subprocess.PIPE,
                    text=True,
                )
                stack.enter_context(server)
                stack.callback(server.kill)
                port = re.search(r"(\d+)\)$", server.stdout.readline().strip())[1]
                options.append(f"--tx=socket=127.0.0.1:{port}//chdir={folder}")
            return options

        yield start


def test_socket_workers_produce_the_same_report_as_a_local_run(project, start_workers, tmp_path):
    for task in project.tasks:
        project.agent(f"good/{task}")
        project.agent(f"poor/{task}", cut=1)
    project.run("--nlsense-seed=0,1", "--nlsense-report=local")
    done = project.run("--nlsense-seed=0,1", "-v", *start_workers())
    assert "[gw0] [" in done.stdout and "[gw1] [" in done.stdout
    assert project.stable_results() == project.stable_results("local")
    assert not (tmp_path / "one" / "out").exists()


@pytest.mark.slow
def test_only_the_controller_reads_the_journal_and_the_baseline(project, start_workers):
    project.agent("above_60", cut=1)
    project.agent("above_70", cut=1)
    project.run()
    project.agent("above_70")
    options = ["--nlsense-resume", "--nlsense-baseline", "out", *start_workers()]
    done = project.run(*options)
    assert done.returncode == 0 and "1 passed, 1 xfailed" in done.stdout
    assert list(project.cases("resumed").values()) == [True, False]


@pytest.mark.parametrize("key_holder", ["controller", "worker"])
@pytest.mark.slow
def test_a_worker_on_another_machine_uses_its_own_key(project, start_workers, key_holder):
    for task in project.tasks:
        project.agent(task, first=CALL_MODEL)
    # A worker with the controller's host name relays to the controller's gateway.
    project.write("conftest.py", FAKE_HOSTNAME if key_holder == "worker" else "")
    with ModelServer("ok", key=f"key-of-the-{key_holder}") as server:
        done = project.run(
            "--nlsense-model=scripted",
            f"--nlsense-api-url={server.url}",
            *start_workers(OPENAI_API_KEY="key-of-the-worker"),
            env=os.environ | {"OPENAI_API_KEY": "key-of-the-controller"},
        )
    assert done.returncode == 0 and "3 passed" in done.stdout
    assert project.report()["summary"][0]["usage"]["calls"] == 3
    for path in (project.path / "out").iterdir():
        assert b"key-of-the" not in path.read_bytes()
