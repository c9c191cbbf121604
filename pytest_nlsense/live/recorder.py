"""Write a live run's inputs to a recording. `data/readers/live_recording.py` reads it."""

import os
import stat
import threading
from collections.abc import Iterable
from typing import Any

import msgspec

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.live.lines import iso_time, report, write_all
from pytest_nlsense.runtime import wire
from pytest_nlsense.tasks.task import Task

_MAX_NAMES = 1000
_encode_lines = msgspec.json.Encoder().encode_lines


class InputRecorder:
    """Keeps the inputs, and the names that a task needs even if their streams stayed empty."""

    def __init__(self, path: str, task: Task | None) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._inputs = dict.fromkeys(each.name for each in task.inputs) if task else {}
        self._outputs = dict.fromkeys(each.name for each in task.outputs) if task else {}
        self._timezone = task.timezone if task else "UTC"
        try:
            fd = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666)
        except OSError as error:
            raise NlsenseError(f"--record cannot write {path}: {error.strerror}.") from None
        status = os.fstat(fd)
        if stat.S_ISREG(status.st_mode) and status.st_size:
            os.close(fd)
            raise NlsenseError(f"{path} exists, and was not changed. Give --record a new file.")
        self._fd: int | None = fd

    def add_chunk(self, chunk: wire.Chunk) -> None:
        for name in chunk.names:
            self.add_input(name)
        rows = zip(chunk.streams, chunk.items, chunk.times, strict=True)
        self._write(
            {"stream": chunk.names[stream], "item": item, "at": iso_time(moment)}
            for stream, item, moment in rows
        )

    def add_input(self, name: str) -> None:
        self._add(self._inputs, name)

    def add_output(self, name: str) -> None:
        self._add(self._outputs, name)

    def close(self, end: float | None) -> None:
        """Write the last line. `end` is None if the agent did not start."""
        if end is not None:
            inputs = [name for name in list(self._inputs) if name not in self._outputs]
            names = {"inputs": inputs, "outputs": list(self._outputs)}
            self._write([{"end": iso_time(end), **names, "timezone": self._timezone}])
        self._stop()

    def _add(self, names: dict[str, None], name: str) -> None:
        if len(names) < _MAX_NAMES:
            names[name] = None

    def _write(self, lines: Iterable[dict[str, Any]]) -> None:
        data = _encode_lines(lines)
        try:
            with self._lock:
                if self._fd is not None:
                    write_all(self._fd, data)
        except OSError as error:
            self._stop()
            problem = f"{self._path} cannot be written: {error.strerror}."
            report("warning", f"{problem} The run goes on without recording.")

    def _stop(self) -> None:
        with self._lock:
            if self._fd is not None:
                os.close(self._fd)
                self._fd = None
