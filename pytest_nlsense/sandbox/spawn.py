"""Run each case in a new interpreter, on systems that cannot fork safely.

`SpawnedChild` is used in pytest's process, and `main` is the new interpreter's entry point.
"""

import _thread
import contextlib
import os
import signal
import subprocess
import threading

from pytest_nlsense.sandbox import interpreter
from pytest_nlsense.sandbox.capture import OutputCapture


class SpawnedChild:
    def __init__(self, input_path: str, results_path: str) -> None:
        self.capture = OutputCapture()
        self._process = subprocess.Popen(
            interpreter.command("spawn", input_path, results_path),
            env=interpreter.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        # Read in a thread, because Windows cannot wait on a pipe with a timeout.
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while chunk := pipe.read(65536):
                self.capture.add(chunk)
        self._process.wait()

    def wait(self, seconds: float) -> bool:
        # The timeout of `Popen.wait` would never pass on a frozen clock.
        self._reader.join(seconds)
        return not self._reader.is_alive()

    def terminate(self) -> None:
        # Use the pid that the child reported: on Windows, a venv's python.exe is only a launcher.
        if self.capture.pid and self._process.poll() is None:
            with contextlib.suppress(OSError):
                os.kill(self.capture.pid, signal.SIGTERM)

    def reap(self) -> tuple[int, float]:
        self.close()
        self._reader.join(1)
        return self._process.returncode, 0.0

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.stdin.close()
        self._process.wait()


def main(input_path: str, results_path: str) -> None:
    # Imported here because pytest's process imports this module too, and needs no runtime.
    from pytest_nlsense.runtime.feed import replayed_feed
    from pytest_nlsense.runtime.results import ResultsBuffer
    from pytest_nlsense.runtime.session import Session
    from pytest_nlsense.sandbox import child

    # The parent holds the other end of stdin and never writes, so a read ends when it exits.
    _thread.start_new_thread(_exit_at_eof, (os.dup(0),))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    with open(results_path, "r+b") as file:
        results = ResultsBuffer(file.fileno())
    child.prepare()
    with open(input_path, "rb") as inputs:
        spec, header = child.read_head(inputs)
        child.run_and_exit(Session(spec, replayed_feed(header, inputs), results, child.halt))


def _exit_at_eof(fd: int) -> None:
    os.read(fd, 1)
    os._exit(1)
