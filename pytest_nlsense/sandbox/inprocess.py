"""Run a program in pytest's own process, where debuggers work (`--nlsense-isolation off`)."""

import bdb
import contextlib
import io
import os
import sys
import threading
import traceback
from typing import IO, Any, NamedTuple, NoReturn

from pytest_nlsense.runtime import main, wire
from pytest_nlsense.runtime.feed import replayed_feed
from pytest_nlsense.runtime.results import ResultsBuffer
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.tracebacks import own_frames
from pytest_nlsense.sandbox.capture import MAX_BYTES
from pytest_nlsense.sandbox.child import read_head
from pytest_nlsense.sandbox.own_modules import reimport_user_modules
from pytest_nlsense.text import escape_ci_commands

# The clock, the working folder and `chainstream` are process-wide, so runs cannot overlap.
_run_lock = threading.Lock()


class _Halt(BaseException):
    pass


class _Tee:
    """Copies what is printed and passes it on, so that the debugger's prompt stays visible."""

    def __init__(self, stream: IO[str], copy: io.StringIO) -> None:
        self._stream, self._copy = stream, copy

    def write(self, text: str) -> int:
        if self._copy.tell() < MAX_BYTES:
            self._copy.write(text)
        self._stream.write(escape_ci_commands(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class InProcessRun(NamedTuple):
    stdout: str
    exception: BaseException | None  # the program's first
    timed_out: bool


def run_in_process(inputs: IO[bytes], file: IO[bytes], catch_timeout: bool) -> InProcessRun:
    """Run a program. pytest-timeout's interruption is raised again, unless `catch_timeout`."""
    spec, header = read_head(inputs)
    printed, timed_out = io.StringIO(), False
    with _run_lock, contextlib.chdir(spec.scratch):
        results = ResultsBuffer(file.fileno())
        session = Session(spec, replayed_feed(header, inputs), results, _halt)
        session.passes_through = _ends_the_run
        patches = session.patches
        patches.attribute(sys, "stdout", _Tee(sys.stdout, printed))
        patches.attribute(sys, "stderr", _Tee(sys.stderr, printed))
        reimport_user_modules(spec, patches)
        for name, value in (spec.environment | {"no_proxy": "127.0.0.1"}).items():
            if name not in ("HOME", "TMPDIR"):  # a debugger needs the real ones
                patches.entry(os.environ, name, value)
        try:
            with contextlib.suppress(_Halt):
                main.run(session)
        except BaseException as error:
            if not (timed_out := catch_timeout and _is_pytest_timeout(error)):
                raise
            frames = own_frames(traceback.walk_tb(error.__traceback__), spec.filename)
            session.report(wire.STOPPED_AT, frames)
        finally:
            patches.undo()
            results.close()
    return InProcessRun(printed.getvalue(), session.first_error, timed_out)


def _halt() -> NoReturn:
    raise _Halt


def _ends_the_run(error: BaseException) -> bool:
    """Recognize an exception that is not the agent's: Ctrl-C, a debugger's quit or a timeout."""
    pytest = sys.modules.get("pytest")
    kinds = (_Halt, KeyboardInterrupt, bdb.BdbQuit, *([pytest.exit.Exception] if pytest else []))
    return isinstance(error, kinds) or _is_pytest_timeout(error)


def _is_pytest_timeout(error: BaseException) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_globals.get("__name__") == "pytest_timeout" for frame, _ in frames)
