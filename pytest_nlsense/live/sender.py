"""Read standard input, give each item its arrival time, and send it to the sandbox."""

import contextlib
import os
import select
import threading
import time
from typing import Any

import msgspec

from pytest_nlsense.live.items import BadLine, ItemParser
from pytest_nlsense.live.lines import READ_BYTES, LineSplitter, report, write_all
from pytest_nlsense.live.recorder import InputRecorder
from pytest_nlsense.runtime import wire

MAX_LINE_BYTES = 1 << 20


class InputSender:
    """Works in its own thread, so that a slow agent holds up only the input."""

    def __init__(self, feed_fd: int, parser: ItemParser, recorder: InputRecorder | None) -> None:
        self.end: float | None = None  # when the input ended
        self._feed_fd = feed_fd
        self._parser = parser
        self._recorder = recorder
        self._line_number = 0
        self._microseconds = 0
        self._stop_reader, self._stop_writer = os.pipe()
        os.set_blocking(self._stop_writer, False)
        self._thread = threading.Thread(target=self._run, name="nlsense-input", daemon=True)

    @property
    def has_started(self) -> bool:
        return self._thread.ident is not None

    def start(self) -> None:
        if not self.has_started:
            self._thread.start()

    def stop(self) -> None:
        """End the input now. This does not wait, so a signal handler may call it."""
        with contextlib.suppress(BlockingIOError):
            os.write(self._stop_writer, b".")

    def close(self) -> None:
        self.stop()
        if self.has_started:
            self._thread.join()
        os.close(self._stop_reader)
        os.close(self._stop_writer)

    def _run(self) -> None:
        with contextlib.suppress(BrokenPipeError):  # the agent has exited
            try:
                self._forward_lines()
            finally:
                self.end = self._arrival_times(1)[0]
                write_all(self._feed_fd, msgspec.json.encode(wire.Chunk(end=self.end)) + b"\n")

    def _forward_lines(self) -> None:
        splitter = LineSplitter(MAX_LINE_BYTES)
        while True:
            try:
                if self._stop_reader in select.select([0, self._stop_reader], [], [])[0]:
                    return
                data = os.read(0, READ_BYTES)
            except OSError as error:
                report("warning", f"standard input cannot be read: {error.strerror}.")
                return
            self._forward(splitter.split(data) if data else splitter.rest())
            if not data:
                return

    def _forward(self, lines: list[bytes | None]) -> None:
        # A chunk holds consecutive lines, so that the sandbox knows each item's line number.
        pairs: list[tuple[str, Any]] = []
        for line in lines:
            self._line_number += 1
            if pair := self._parse(line):
                pairs.append(pair)
            elif pairs:
                self._send(pairs, self._line_number - len(pairs))
                pairs = []
        if pairs:
            self._send(pairs, self._line_number - len(pairs) + 1)

    def _parse(self, line: bytes | None) -> tuple[str, Any] | None:
        try:
            if line is None:
                limit = f"{MAX_LINE_BYTES >> 20} MiB"
                raise BadLine(f"line {self._line_number} is longer than the limit of {limit}.")
            return self._parser.parse(line, self._line_number)
        except BadLine as error:
            report("skipped", str(error).strip())
            return None

    def _send(self, pairs: list[tuple[str, Any]], first_line: int) -> None:
        names: dict[str, int] = {}
        streams = [names.setdefault(name, len(names)) for name, _ in pairs]
        items = [item for _, item in pairs]
        chunk = wire.Chunk(first_line, list(names), streams, self._arrival_times(len(items)), items)
        if self._recorder:
            self._recorder.add_chunk(chunk)
        write_all(self._feed_fd, msgspec.json.encode(chunk) + b"\n")

    def _arrival_times(self, count: int) -> list[float]:
        """Return times that all differ, since a replay would order a tie by stream."""
        first = max(time.time_ns() // 1000, self._microseconds + 1)
        self._microseconds = first + count - 1
        return [each / 1e6 for each in range(first, first + count)]
