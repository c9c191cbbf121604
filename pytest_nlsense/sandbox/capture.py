"""A child's standard output: its start mark, then its prints up to a limit."""

import struct

from pytest_nlsense.sandbox.protocol import STARTED

MOST_BYTES = 1 << 20
_MARK_BYTES = struct.calcsize(STARTED)


class Prints:
    def __init__(self) -> None:
        self.pid: int | None = None  # known once the child's guards are up
        self._kept = bytearray()
        self._cut = False

    def add(self, chunk: bytes) -> None:
        room = MOST_BYTES - len(self._kept)
        self._cut |= len(chunk) > room
        self._kept += chunk[:room]
        if self.pid is None and 0 <= (at := self._kept.find(0)) <= len(self._kept) - _MARK_BYTES:
            self.pid = struct.unpack_from(STARTED, self._kept, at)[1]
            del self._kept[: at + _MARK_BYTES]

    def text(self) -> str:
        text = self._kept.decode("utf-8", "replace")
        return text + "\nnlsense: prints past 1 MiB were cut.\n" if self._cut else text
