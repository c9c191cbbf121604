"""The sandboxed process, from the moment its guards are up."""

import contextlib
import faulthandler
import mmap
import os
import signal
import struct
import sys
import traceback
from types import FrameType
from typing import NoReturn

import msgspec

from pytest_nlsense.runtime import main, wire
from pytest_nlsense.runtime.clock import Timer
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.tracebacks import AgentError, own_frames
from pytest_nlsense.sandbox.protocol import STARTED

_TIMER_NOTE = (
    b"nlsense: it was in a Timer's function, which runs inside the `get` or `sleep` that moves the "
    b"clock. A Lock that is held across that call blocks it: release it first, or use an RLock.\n"
)
_decode_job = msgspec.json.Decoder(wire.RunSpec).decode
_decode_feed = msgspec.json.Decoder(wire.Feed).decode


def read_job(data: bytes) -> tuple[wire.RunSpec, wire.Feed]:
    view, split = memoryview(data), data.index(b"\n")
    return _decode_job(view[:split]), _decode_feed(view[split:])


def prepare() -> None:
    """The set-up that is the same for every case."""
    sys.breakpointhook = _refuse_breakpoint
    sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")  # type: ignore[union-attr]
    faulthandler.enable()


def run_and_exit(job: wire.RunSpec, feed: wire.Feed, results: mmap.mmap) -> NoReturn:
    os.chdir(job.scratch)
    os.environ.update(job.environment)
    if "tempfile" in sys.modules:
        sys.modules["tempfile"].tempdir = job.scratch  # type: ignore[attr-defined]
    sys.argv[:] = [job.filename]
    session = Session(job, feed, results, _exit)

    def report_place(number: int, frame: FrameType | None) -> None:
        if any(each.f_code is Timer.run.__code__ for each, _ in traceback.walk_stack(frame)):
            os.write(2, _TIMER_NOTE)
        for top in (frame, *sys._current_frames().values()):
            if frames := own_frames(reversed(list(traceback.walk_stack(top))), job.filename):
                session.report(wire.STOPPED_AT, frames)
                break
        os._exit(1)

    signal.signal(signal.SIGTERM, report_place)
    # Through the pipe, which the agent cannot take back: it cannot pose as a fault of the sandbox.
    os.write(1, struct.pack(STARTED, 0, os.getpid()))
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
