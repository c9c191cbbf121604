"""`--nlsense-isolation off`: the program runs in this process, where debuggers can reach it."""

import bdb
import contextlib
import io
import mmap
import os
import sys
import threading
import time
from typing import IO, Any, NoReturn

from pytest_nlsense.runtime import main, wire
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.sandbox.capture import MOST_BYTES
from pytest_nlsense.sandbox.child import read_job

# The clock, the working folder and `chainstream` belong to the whole process.
_one_at_a_time = threading.Lock()


class _Halt(BaseException):
    pass


class _Tee:
    """Keeps a copy of what is printed. The debugger's prompt must still reach the terminal."""

    def __init__(self, stream: IO[str], copy: io.StringIO) -> None:
        self._stream, self._copy = stream, copy

    def write(self, text: str) -> int:
        if self._copy.tell() < MOST_BYTES:
            self._copy.write(text)
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def run_here(data: bytes, file: IO[bytes]) -> tuple[str, BaseException | None]:
    """Run a job. Gives its prints and its first exception."""
    job, feed = read_job(data)
    prints = io.StringIO()
    with _one_at_a_time, contextlib.chdir(job.scratch):
        session = Session(job, feed, mmap.mmap(file.fileno(), 0), _halt)
        session.passes_through = (_Halt, KeyboardInterrupt, bdb.BdbQuit, *_pytest_exit())
        patches = session.patches
        patches.attribute(sys, "stdout", _Tee(sys.stdout, prints))
        patches.attribute(sys, "stderr", _Tee(sys.stderr, prints))
        patches.on_undo(lambda: _forget_modules(job))
        patches.on_undo(getattr(time, "tzset", lambda: None))
        for name, value in (job.environment | {"TZ": "UTC", "no_proxy": "127.0.0.1"}).items():
            if name not in ("HOME", "TMPDIR"):  # a debugger needs the real ones
                patches.entry(os.environ, name, value)
        getattr(time, "tzset", lambda: None)()
        try:
            with contextlib.suppress(_Halt):
                main.run(session)
        finally:
            patches.undo()
            session.close()
    return prints.getvalue(), session.first_error


def _halt() -> NoReturn:
    raise _Halt


def _pytest_exit() -> list[type[BaseException]]:
    """What quitting pytest's debugger raises."""
    pytest = sys.modules.get("pytest")
    return [pytest.exit.Exception] if pytest else []


def _forget_modules(job: wire.RunSpec) -> None:
    """Another candidate may have a `_helper` of its own."""
    names = {os.path.basename(path).removesuffix(".py") for path in job.siblings}
    for name in [name for name in sys.modules if name.partition(".")[0] in names]:
        del sys.modules[name]
