"""Systems that lack a guard, users who are not root, and limits already lower than ours."""

import json
import os
import platform
import sys

import pytest
from attempts import needs_every_guard
from projects import RIGHT, WRONG, cases_in, then_right, write

pytestmark = needs_every_guard

# Simulate an old kernel with a real seccomp filter that returns ENOSYS for one call.
WITHOUT = """
import ctypes, struct
from pytest_nlsense.sandbox.guards import kernel
def op(*fields): return struct.pack("HBBI", *fields)
number, first_argument = {}
program = op(0x20, 0, 0, 0) + op(0x15, 0, 3, number) + op(0x20, 0, 0, 16)
program += op(0x15, 0, int(first_argument is not None), first_argument or 0)
program += op(6, 0, 0, 0x50000 | 38) + op(6, 0, 0, 0x7FFF0000)
ctypes.CDLL(None).prctl(38, 1, 0, 0, 0)
kernel.load_seccomp_filter(program)
"""
NO_LANDLOCK = WITHOUT.format((444, None))
NO_SECCOMP = WITHOUT.format((157 if platform.machine() == "x86_64" else 167, 22))
NO_FORK = "import os; del os.fork"


def pytest_after(project, preamble, *arguments):
    code = f"{preamble}\nimport sys, pytest\nsys.exit(pytest.main(sys.argv[1:]))"
    options = ["--nlsense-agent-dir=gen_out", "--nlsense-report=report", *arguments]
    return project.run(sys.executable, "-c", code, *options)


@pytest.mark.parametrize(
    ("preamble", "active", "off"),
    [
        (NO_LANDLOCK, ["network", "processes", "limits"], "files"),
        (NO_SECCOMP, ["files", "limits"], "network, processes"),
        (NO_FORK, ["limits"], "files, network, processes"),
    ],
    ids=["landlock", "seccomp", "fork"],
)
@pytest.mark.slow
def test_auto_says_once_what_is_off_and_strict_refuses(project, preamble, active, off):
    write(project.path, {"gen_out/a/high_pulse.py": RIGHT, "gen_out/b/high_pulse.py": WRONG})
    for more in ([], ["-q", "-n", "2"]):
        result = pytest_after(project, preamble, *more)
        result.assert_outcomes(passed=1, failed=1)
        assert result.stdout.str().count(f"these guards are off: {off}.") == 1
    assert json.loads((project.path / "report/run.json").read_text())["guards"] == active
    refused = pytest_after(project, preamble, "--nlsense-isolation=strict")
    assert refused.ret == pytest.ExitCode.USAGE_ERROR
    refused.stderr.fnmatch_lines([f"*strict refuses to run*{off}.*"])


def test_strict_runs_with_every_guard(project):
    write(project.path, {"gen_out/high_pulse.py": RIGHT})
    result = project.runpytest("--nlsense-agent-dir=gen_out", "--nlsense-isolation=strict")
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(["nlsense: *guards: files, network, processes, limits"])


def test_a_spawned_interpreter_gives_the_same_verdicts_and_keeps_the_limits(project, monkeypatch):
    monkeypatch.setenv("CLOUD_TOKEN", "secret")
    agents = {
        "right": ("import os; assert 'CLOUD_TOKEN' not in os.environ; print('hi')", "passed"),
        "raises": ("1 / 0", "error"),
        "exits": ("import os; os._exit(0)", "error"),
        "loops": ("while True: pass", "limit"),
        "deadlocks": ("import threading; threading.Event().wait()", "limit"),
        "blocks": ("import os; os.read(os.pipe()[0], 1)", "limit"),
        "allocates": (
            "import select; held = b'x' * (600 << 20); select.poll().poll(1000)",
            "limit",
        ),
        "calls_model": ("import chainstream.llm as llm; llm.get_model().query('hi')", "skipped"),
    }
    files = {
        f"gen_out/{name}/high_pulse.py": then_right(code) for name, (code, _) in agents.items()
    }
    write(project.path, files)
    pytest_after(project, NO_FORK, "--nlsense-timeout=1", "--nlsense-memory=100")
    found = {case["candidate"]: case for case in cases_in("report").values()}
    assert {name: case["status"] for name, case in found.items()} == {
        name: status for name, (_, status) in agents.items()
    }
    assert "100 MiB" in found["allocates"]["message"]


def test_without_seccomp_an_agents_processes_still_end_with_it(project):
    code = "import os\nif pid := os.fork(): print('pid', pid)\nelse: __import__('signal').pause()"
    write(project.path, {"gen_out/high_pulse.py": then_right(code)})
    result = pytest_after(project, NO_SECCOMP, "-rP")
    result.assert_outcomes(passed=1)
    pid = next(line for line in result.outlines if line.startswith("pid ")).split()[1]
    assert not os.path.exists(f"/proc/{pid}/cwd")


def test_hard_limits_that_are_lower_than_ours(project):
    write(project.path, {"gen_out/high_pulse.py": RIGHT})
    lower = """
import resource as r
for kind, value in {r.RLIMIT_CPU: 60, r.RLIMIT_DATA: 900 << 20, r.RLIMIT_FSIZE: 8 << 20, r.RLIMIT_NOFILE: 100}.items():
    r.setrlimit(kind, (value, value))
"""  # noqa: E501
    pytest_after(project, lower, "--nlsense-timeout=500").assert_outcomes(passed=1)


# Switch to `nobody`, keeping one capability to read a Python that may be installed under /root.
AS_NOBODY = """
import ctypes, os, sys
libc = ctypes.CDLL(None)
libc.prctl(8, 1, 0, 0, 0)
os.setgid(65534)
os.setuid(65534)
assert libc.capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)(4, 4, 4)) == 0
assert libc.prctl(47, 2, 2, 0, 0) == 0
os.execv(sys.executable, [sys.executable, "-m", "pytest", *sys.argv[1:]])
"""


def test_the_guards_work_for_a_user_who_is_not_root(project, monkeypatch):
    project.path.chmod(0o777)
    monkeypatch.setenv("TMPDIR", str(project.path))
    agents = {
        "leaves_files": "import os; os.mkdir('closed', 0o300); open('closed/f', 'w').close()",
        "reads_data": f"open({str(project.path / 'raw_data/vitals.csv')!r})",
        "spawns": "import os; os.fork()",
        "loops": "while True: pass",
    }
    write(project.path, {f"gen_out/{n}/high_pulse.py": then_right(c) for n, c in agents.items()})
    preamble = AS_NOBODY if os.geteuid() == 0 else ""
    pytest_after(project, preamble, "--nlsense-isolation=strict", "--nlsense-timeout=0.3")
    assert {case["candidate"]: case["status"] for case in cases_in("report").values()} == {
        "leaves_files": "passed",
        "reads_data": "error",
        "spawns": "error",
        "loops": "limit",
    }
    assert not list(project.path.glob("nlsense-*"))
