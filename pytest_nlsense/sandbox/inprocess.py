"""Run a program in pytest's own process, where debuggers work (`--nlsense-isolation off`)."""

import bdb
import contextlib
import io
import os
import sys
import threading
from typing import IO, Any, NoReturn

from pytest_nlsense.runtime import main, wire
from pytest_nlsense.runtime.feed import replayed_feed
from pytest_nlsense.runtime.results import ResultsBuffer
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.sandbox.capture import MAX_BYTES
from pytest_nlsense.sandbox.child import read_head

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
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def run_in_process(inputs: IO[bytes], file: IO[bytes]) -> tuple[str, BaseException | None]:
    """Run a program. Return its printed output and its first exception."""
    spec, header = read_head(inputs)
    printed = io.StringIO()
    with _run_lock, contextlib.chdir(spec.scratch):
        results = ResultsBuffer(file.fileno())
        session = Session(spec, replayed_feed(header, inputs), results, _halt)
        session.passes_through = (_Halt, KeyboardInterrupt, bdb.BdbQuit, *_pytest_exit())
        patches = session.patches
        patches.attribute(sys, "stdout", _Tee(sys.stdout, printed))
        patches.attribute(sys, "stderr", _Tee(sys.stderr, printed))
        patches.on_undo(lambda: _unload_helpers(spec))
        for name, value in (spec.environment | {"no_proxy": "127.0.0.1"}).items():
            if name not in ("HOME", "TMPDIR"):  # a debugger needs the real ones
                patches.entry(os.environ, name, value)
        try:
            with contextlib.suppress(_Halt):
                main.run(session)
        finally:
            patches.undo()
            results.close()
    return printed.getvalue(), session.first_error


def _halt() -> NoReturn:
    raise _Halt


def _pytest_exit() -> list[type[BaseException]]:
    """Return the exception type that quitting pytest's debugger raises, if pytest is loaded."""
    pytest = sys.modules.get("pytest")
    return [pytest.exit.Exception] if pytest else []


def _unload_helpers(spec: wire.RunSpec) -> None:
    """Unload the agent's helper modules, because another candidate may use the same names."""
    names = {os.path.basename(path).removesuffix(".py") for path in spec.siblings}
    for name in [name for name in sys.modules if name.partition(".")[0] in names]:
        del sys.modules[name]
