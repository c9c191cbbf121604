"""Read and write lines on file descriptors, with no buffering that could delay an item."""

import contextlib
import os
import time
from datetime import UTC, datetime

from pytest_nlsense.text import escape_open_command, printable

READ_BYTES = 1 << 16


class LineSplitter:
    """Splits bytes into lines, and never holds much more than `max_bytes` of one."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._partial = bytearray()
        self._is_skipping = False

    def split(self, data: bytes) -> list[bytes | None]:
        """Return the lines that `data` completes, and None for one that is too long."""
        *ends, rest = data.split(b"\n")
        if ends:
            ends[0] = bytes(self._partial) + ends[0]
            del ends[: self._is_skipping]
            self._partial, self._is_skipping = bytearray(), False
        lines = [line if len(line) <= self._max_bytes else None for line in ends]
        if not self._is_skipping:
            self._partial += rest
        if len(self._partial) > self._max_bytes:
            self._partial, self._is_skipping = bytearray(), True
            lines.append(None)
        return lines

    def rest(self) -> list[bytes | None]:
        """Return a last line that has no line break."""
        return [bytes(self._partial)] if self._partial else []


def write_all(fd: int, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[os.write(fd, view) :]


def to_stderr(text: str) -> None:
    """Write text from any thread. A closed standard error must not end the run."""
    with contextlib.suppress(OSError):
        write_all(2, escape_open_command(printable(text)).encode())


def report(level: str, message: str) -> None:
    to_stderr(f"nlsense: {level}: {message}\n")


def now() -> float:
    """Return the real time, rounded down to a microsecond."""
    return time.time_ns() // 1000 / 1e6


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="microseconds")
