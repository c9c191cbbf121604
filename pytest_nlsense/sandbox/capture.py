"""Capture a child's stdout and stderr, up to a size limit."""

import struct
from collections.abc import Callable

MAX_BYTES = 1 << 20
# The first thing that a confined child writes: a zero byte, which no text starts with, and its pid.
START_MARKER = struct.Struct("=BI")


class OutputCapture:
    def __init__(self) -> None:
        self.pid: int | None = None  # set when the start marker arrives
        self._data = bytearray()
        self._truncated = False

    def add(self, chunk: bytes) -> None:
        room = MAX_BYTES - len(self._data)
        self._truncated |= len(chunk) > room
        self._data += chunk[:room]
        last_offset = len(self._data) - START_MARKER.size
        if self.pid is None and 0 <= (at := self._data.find(0)) <= last_offset:
            self.pid = START_MARKER.unpack_from(self._data, at)[1]
            del self._data[: at + START_MARKER.size]

    def text(self) -> str:
        text = self._data.decode("utf-8", "replace")
        if self._truncated:
            text += "\nnlsense: printed output was truncated at 1 MiB.\n"
        return text


class ForwardedOutput(OutputCapture):
    """Passes on everything that follows the start marker, and keeps none of it."""

    def __init__(self, forward: Callable[[bytes], None]) -> None:
        super().__init__()
        self._forward = forward

    def add(self, chunk: bytes) -> None:
        super().add(chunk)
        if self.pid is not None and self._data:
            self._forward(bytes(self._data))
            self._data.clear()
