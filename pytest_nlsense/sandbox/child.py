"""The code that runs a case inside the child process."""

import _socket
import contextlib
import faulthandler
import os
import signal
import socket
import sys
import traceback
from types import FrameType
from typing import IO, TYPE_CHECKING, NoReturn

import msgspec

from pytest_nlsense.runtime import main, network, wire
from pytest_nlsense.runtime.feed import read_inputs, replayed_feed
from pytest_nlsense.runtime.results import ResultsBuffer
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.tracebacks import AgentError, own_frames
from pytest_nlsense.sandbox.capture import START_MARKER

if TYPE_CHECKING:
    from pytest_nlsense.sandbox.guards.confinement import Confinement

_decode_spec = msgspec.json.Decoder(wire.RunSpec).decode
_decode_header = msgspec.json.Decoder(wire.FeedHeader).decode


def read_head(file: IO[bytes]) -> tuple[wire.RunSpec, wire.FeedHeader]:
    """Read the two lines that come before the inputs."""
    return _decode_spec(file.readline()), _decode_header(file.readline())


def prepare() -> None:
    """Do the setup that is the same for every case."""
    sys.breakpointhook = _refuse_breakpoint
    sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")  # type: ignore[union-attr]
    faulthandler.enable()


def run_forked(
    input_fd: int, results_fd: int, proxy_fd: int, confinement: "Confinement"
) -> NoReturn:
    """Read a case from the descriptors that the fork server passed on, and run it confined."""
    file = open(input_fd, "rb")  # noqa: SIM115 - the feed reads it during the run
    spec, header = read_head(file)
    if header.is_live:
        session = _live_session(spec, header, file, results_fd)
    else:
        session = Session(spec, replayed_feed(header, file), ResultsBuffer(results_fd), halt)
        os.close(results_fd)
    network.GatewaySocket.proxy = _socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0, proxy_fd)
    confinement.apply(spec)
    run_and_exit(session)


def _live_session(
    spec: wire.RunSpec, header: wire.FeedHeader, file: IO[bytes], results_fd: int
) -> Session:
    from pytest_nlsense.runtime.live.feed import LiveFeed
    from pytest_nlsense.runtime.live.session import LiveSession

    # Only tables are sent before the session reports READY, so `file` buffers no other chunk.
    feed = LiveFeed(header, os.dup(file.fileno()), read_inputs(header, file))
    signal.signal(signal.SIGINT, lambda *_: setattr(feed, "is_cut_short", True))
    return LiveSession(spec, feed, results_fd, halt)


def run_and_exit(session: Session) -> NoReturn:
    spec = session.job
    os.chdir(spec.scratch)
    os.environ.update(spec.environment)
    if "tempfile" in sys.modules:
        sys.modules["tempfile"].tempdir = spec.scratch  # type: ignore[attr-defined]
    sys.argv[:] = [spec.filename]

    def report_location(signum: int, frame: FrameType | None) -> None:
        tops = sys._current_frames()
        for top in (tops.get(session.scheduler.current.ident), frame, *tops.values()):
            if frames := own_frames(reversed(list(traceback.walk_stack(top))), spec.filename):
                session.report(wire.STOPPED_AT, frames)
                break
        halt(1)

    signal.signal(signal.SIGTERM, report_location)
    # The agent cannot retract a write to the pipe, so it cannot pass for a sandbox failure.
    os.write(1, START_MARKER.pack(0, os.getpid()))
    try:
        main.run(session)
    finally:
        halt()


def halt(code: int = 0) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(BaseException):
            stream.flush()
    os._exit(code)


def _refuse_breakpoint(*arguments: object, **keywords: object) -> None:
    raise AgentError("breakpoint() cannot work in the sandbox. Run with --nlsense-isolation off.")
