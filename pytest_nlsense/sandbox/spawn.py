"""The harness's end of a child that is a fresh interpreter, for systems that cannot fork."""

import contextlib
import os
import signal
import subprocess
import threading

from pytest_nlsense.sandbox import interpreter
from pytest_nlsense.sandbox.capture import Prints


class FreshChild:
    def __init__(self, job_path: str, results_path: str) -> None:
        self.prints = Prints()
        self._process = subprocess.Popen(
            interpreter.command("fresh", job_path, results_path),
            env=interpreter.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        # A thread, since Windows cannot wait on a pipe with a time limit.
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while chunk := pipe.read(65536):
                self.prints.add(chunk)

    def wait(self, seconds: float) -> bool:
        try:
            self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            return False
        return True

    def terminate(self) -> None:
        # By its own word: on Windows, a virtual environment's python.exe is only a launcher.
        if self.prints.pid and self._process.poll() is None:
            with contextlib.suppress(OSError):
                os.kill(self.prints.pid, signal.SIGTERM)

    def reap(self) -> tuple[int, float]:
        self.close()
        self._reader.join(1)
        return self._process.returncode, 0.0

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.stdin.close()
        self._process.wait()
