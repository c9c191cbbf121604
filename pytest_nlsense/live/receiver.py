"""Read a live agent's events, which are untrusted, and write its outputs to standard output."""

import os
import re
import select
import time
from collections.abc import Callable
from typing import Any

import msgspec

from pytest_nlsense.case.failure.explain import fault_lines
from pytest_nlsense.errors import did_you_mean
from pytest_nlsense.live.lines import READ_BYTES, LineSplitter, iso_time, report, write_all
from pytest_nlsense.live.recorder import InputRecorder
from pytest_nlsense.runtime import wire
from pytest_nlsense.sandbox.execution import Execution, LocatedFault
from pytest_nlsense.sandbox.live import MAX_OUTPUT_BYTES
from pytest_nlsense.sandbox.results import fields_from_report

_decode = msgspec.json.Decoder(tuple[str | int, int, float, msgspec.Raw]).decode
_encode_lines = msgspec.json.Encoder().encode_lines
# JSON leaves these control characters as they are, and a terminal would obey them.
_C1_CONTROL = re.compile(rb"\xc2([\x80-\x9f])")


class OutputReceiver:
    def __init__(
        self,
        outputs: list[str],
        recorder: InputRecorder | None,
        on_ready: Callable[[], None],
        on_closed: Callable[[], None],
    ) -> None:
        self.execution = Execution(outputs={}, causes={}, times={})  # with only the last fault
        self.has_started = True
        self.write_error: OSError | None = None
        self._outputs = outputs
        self._recorder = recorder
        self._on_ready = on_ready
        self._on_closed = on_closed
        self._is_closed = False

    def receive_all(self, fd: int) -> None:
        """Handle events until the agent has exited."""
        splitter = LineSplitter(MAX_OUTPUT_BYTES + wire.RESERVE_BYTES)
        poll = select.poll()
        poll.register(fd, select.POLLIN)
        poll.register(1, 0)  # only errors, so that a closed pipe is noticed during a silence
        while True:
            for ready, _ in poll.poll():
                if ready == 1:
                    poll.unregister(1)
                    self._close_output()
                elif data := os.read(fd, READ_BYTES):
                    self._handle(splitter.split(data))
                else:
                    return

    def _handle(self, lines: list[bytes | None]) -> None:
        at = iso_time(time.time())
        items = []
        for line in lines:
            try:
                kind, line_number, _, payload = _decode(line or b"")
                if isinstance(kind, str):
                    items.append({"stream": kind, "item": payload, "at": at})
                else:
                    self._handle_report(kind, line_number, msgspec.json.decode(payload))
            except (msgspec.DecodeError, RecursionError, UnicodeError):
                self._update({"corrupt": True})
        if items and not self._is_closed:
            self._write(_C1_CONTROL.sub(lambda c: b"\\u%04x" % c[1][0], _encode_lines(items)))
        if self._recorder:
            for name in dict.fromkeys(item["stream"] for item in items):
                self._recorder.add_output(str(name))

    def _handle_report(self, kind: int, line_number: int, payload: Any) -> None:
        match kind:
            case wire.READY:
                self._on_ready()
            case wire.NOT_STARTED:
                self.has_started = False
            case wire.ASKED_FOR:
                if self._recorder:
                    self._recorder.add_input(msgspec.convert(payload, str)[:1000])
            case wire.UNDECLARED:
                name = msgspec.convert(payload, str)[:200]
                hint = did_you_mean(name, self._outputs, "outputs") if self._outputs else ""
                report("warning", f"items for {name!r} are dropped: it is not an output. {hint}")
            case wire.FAULT:
                located = LocatedFault(msgspec.convert(payload, wire.Fault), line_number)
                self._update({"faults": (located,)})
                where = f"after input line {line_number}: " if line_number > 0 else ""
                report("error", where + "\n".join(filter(None, fault_lines(located))))
            case _:
                self._update(fields_from_report(self.execution, kind, line_number, payload))

    def _update(self, fields: dict[str, Any]) -> None:
        self.execution = msgspec.structs.replace(self.execution, **fields)

    def _write(self, data: bytes) -> None:
        try:
            write_all(1, data.replace(b"##", rb"#\u0023"))  # the same JSON, with no CI command
        except OSError as error:
            if not isinstance(error, ConnectionError):
                self.write_error = error
            self._close_output()

    def _close_output(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._on_closed()
