"""Capture a child's stdout and stderr, up to a size limit."""

import struct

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
