import os
import signal
import socket
import subprocess
import sys
import tempfile

import pytest
from attempts import needs_every_guard, refused_only_in_the_sandbox, run

pytestmark = needs_every_guard


@pytest.fixture
def short_folder():
    """A Unix socket's path may be only about a hundred bytes."""
    with tempfile.TemporaryDirectory() as folder:
        yield folder


# `_socket` bypasses the runtime's socket shim, and calls the kernel.
@pytest.mark.parametrize("module", ["socket", "_socket"])
@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_the_tests_own_socket_cannot_be_reached(tmp_path, short_folder, module, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as server:
        server.bind(("127.0.0.1", 0) if family == "AF_INET" else f"{short_folder}/socket")
        if kind == "SOCK_STREAM":
            server.listen()
        code = f"""
            import {module} as module
            client = module.socket(module.{family}, module.{kind})
            client.connect({server.getsockname()!r})
            client.send(b"hello")
            client.close()
        """
        refused_only_in_the_sandbox(tmp_path, code, "Hint:")
        server.setblocking(False)
        arrive = server.accept if kind == "SOCK_STREAM" else lambda: server.recv(9)
        arrived = arrive()  # from the control run
        if kind == "SOCK_STREAM":
            arrived[0].close()
        with pytest.raises(BlockingIOError):
            arrive()


def test_a_datagram_pair_cannot_send_to_a_path(tmp_path, short_folder):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as server:
        server.bind(f"{short_folder}/socket")
        code = f"""
            import socket
            one, other = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
            with one, other:
                one.sendto(b"hello", {server.getsockname()!r})
        """
        refused_only_in_the_sandbox(tmp_path, code, "PermissionError")


@pytest.mark.parametrize(
    "attempt",
    [
        "subprocess.run([sys.executable, '-c', ''], check=True)",
        "os.waitpid(os.posix_spawn(sys.executable, [sys.executable, '-c', ''], {}), 0)",
        "os.waitpid(os.fork() or os._exit(0), 0)",
        "if os.system('exit 0'): raise PermissionError(1, 'no shell')",
    ],
)
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_no_process_can_be_started(tmp_path, attempt):
    refused_only_in_the_sandbox(tmp_path, f"import os, subprocess, sys\n{attempt}", "no process")


def test_the_tests_own_process_cannot_be_signalled(tmp_path):
    received = []
    before = signal.signal(signal.SIGUSR1, lambda *_: received.append(True))
    try:
        code = f"import os, signal\nos.kill({os.getpid()}, signal.SIGUSR1)"
        refused_only_in_the_sandbox(tmp_path, code, "PermissionError")
    finally:
        signal.signal(signal.SIGUSR1, before)
    assert received == [True]


@pytest.mark.parametrize(
    "attempt",
    [
        "os.kill(PID, 0)",
        pytest.param(
            "os.close(os.pidfd_open(PID))",
            marks=pytest.mark.skipif(
                not hasattr(os, "pidfd_open"), reason="this Python was built without pidfd_open"
            ),
        ),
        "resource.prlimit(PID, resource.RLIMIT_NOFILE, (64, 64))",
        "os.setpriority(os.PRIO_PROCESS, PID, 19)",
        "os.sched_setaffinity(PID, os.sched_getaffinity(0))",
        "open(f'/proc/{PID}/mem', 'rb').close()",
        "r, w = os.pipe(); fcntl.fcntl(r, fcntl.F_SETOWN, PID); os.close(r); os.close(w)",
    ],
)
def test_another_process_cannot_be_inspected_or_controlled(tmp_path, attempt):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        try:
            code = f"import fcntl, os, resource\nPID = {other.pid}\n{attempt}"
            refused_only_in_the_sandbox(tmp_path, code, "PermissionError")
        finally:
            other.kill()


def test_an_agent_may_signal_itself(tmp_path):
    code = """
        import os, signal
        seen = []
        signal.signal(signal.SIGUSR1, lambda *_: seen.append(1))
        os.kill(os.getpid(), signal.SIGUSR1)
        signal.raise_signal(signal.SIGUSR1)
        assert seen == [1, 1]
    """
    assert run(tmp_path, code).status == "passed"
