"""Where a session writes its outputs and reports."""

import mmap
from typing import Protocol

from pytest_nlsense.runtime import wire


class Results(Protocol):
    current_input: memoryview  # one integer

    def write(self, line: bytes, /) -> object: ...
    def tell(self) -> int: ...
    def mark_end(self) -> None: ...


class ResultsBuffer:
    """Shared memory, so that outputs and the current input are known even after a kill."""

    def __init__(self, fd: int) -> None:
        self._buffer = buffer = mmap.mmap(fd, 0)
        self._end: int | None = None
        self.current_input = memoryview(buffer)[: wire.HEADER_BYTES].cast("q")
        buffer.seek(wire.HEADER_BYTES)
        self.write, self.tell = buffer.write, buffer.tell

    def mark_end(self) -> None:
        self._end = self.tell()

    def close(self) -> None:
        # Without isolation, dropped threads are unwound, and what they emit then must not count.
        if self._end is not None:
            self._buffer[self._end] = 0
        self.current_input.release()
        self._buffer.close()
