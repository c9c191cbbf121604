"""The code that runs a case inside the child process."""

import _socket
import contextlib
import faulthandler
import mmap
import os
import signal
import socket
import sys
import traceback
from types import FrameType
from typing import TYPE_CHECKING, NoReturn

import msgspec

from pytest_nlsense.runtime import main, network, wire
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.tracebacks import AgentError, own_frames
from pytest_nlsense.sandbox.capture import START_MARKER

if TYPE_CHECKING:
    from pytest_nlsense.sandbox.guards.confinement import Confinement

_decode_spec = msgspec.json.Decoder(wire.RunSpec).decode
_decode_feed = msgspec.json.Decoder(wire.Feed).decode


def decode_input(data: bytes) -> tuple[wire.RunSpec, wire.Feed]:
    view, split = memoryview(data), data.index(b"\n")
    return _decode_spec(view[:split]), _decode_feed(view[split:])


def prepare() -> None:
    """Do the setup that is the same for every case."""
    sys.breakpointhook = _refuse_breakpoint
    sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")  # type: ignore[union-attr]
    faulthandler.enable()


def run_forked(
    input_fd: int, results_fd: int, proxy_fd: int, confinement: "Confinement"
) -> NoReturn:
    """Read a case from the descriptors that the fork server passed on, and run it confined."""
    with open(input_fd, "rb", buffering=0) as file:
        spec, feed = decode_input(file.readall())
    results = mmap.mmap(results_fd, 0)
    os.close(results_fd)
    network.GatewaySocket.proxy = _socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0, proxy_fd)
    confinement.apply(spec)
    run_and_exit(spec, feed, results)


def run_and_exit(spec: wire.RunSpec, feed: wire.Feed, results: mmap.mmap) -> NoReturn:
    os.chdir(spec.scratch)
    os.environ.update(spec.environment)
    if "tempfile" in sys.modules:
        sys.modules["tempfile"].tempdir = spec.scratch  # type: ignore[attr-defined]
    sys.argv[:] = [spec.filename]
    session = Session(spec, feed, results, _exit)

    def report_location(signum: int, frame: FrameType | None) -> None:
        tops = sys._current_frames()
        for top in (tops.get(session.scheduler.current.ident), frame, *tops.values()):
            if frames := own_frames(reversed(list(traceback.walk_stack(top))), spec.filename):
                session.report(wire.STOPPED_AT, frames)
                break
        os._exit(1)

    signal.signal(signal.SIGTERM, report_location)
    # The agent cannot retract a write to the pipe, so it cannot pass for a sandbox failure.
    os.write(1, START_MARKER.pack(0, os.getpid()))
    try:
        main.run(session)
    finally:
        _exit()


def _exit() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(BaseException):
            stream.flush()
    os._exit(0)


def _refuse_breakpoint(*arguments: object, **keywords: object) -> None:
    raise AgentError("breakpoint() cannot work in the sandbox. Run with --nlsense-isolation off.")
