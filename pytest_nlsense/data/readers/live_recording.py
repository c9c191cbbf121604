"""Read a recording that `nlsense run --record` wrote."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from pytest_nlsense.data.errors import CastError
from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.jsonable import to_jsonable
from pytest_nlsense.data.readers.file_source import require_text
from pytest_nlsense.data.readers.json import parse_documents
from pytest_nlsense.data.readers.text import read_utf8
from pytest_nlsense.data.table import RecordTable, Table
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.task import ARRIVAL_FIELD, Input

OPTIONS = {"stream": require_text}
_HEAD_BYTES, _HEAD_LINES = 1 << 22, 10


class Arrival(Struct, frozen=True, forbid_unknown_fields=True):
    stream: str
    item: Any
    at: datetime


class End(Struct, frozen=True):
    """The last line. It also names the streams that had no item."""

    end: datetime
    inputs: list[str] = []
    outputs: list[str] = []
    timezone: str = "UTC"


class LiveRecording(Struct, frozen=True):
    name: str
    folder: Path
    arrivals: list[tuple[int, Arrival]]  # each with the index of its value in the file
    line: Callable[[int], int]
    end: End | None  # None if the run was killed

    @property
    def streams(self) -> list[str]:
        names = [arrival.stream for _, arrival in self.arrivals]
        return list(dict.fromkeys([*names, *(self.end.inputs if self.end else ())]))

    def table(self, stream: str) -> Table:
        return _StreamTable(self, [pair for pair in self.arrivals if pair[1].stream == stream])


class _StreamTable(RecordTable):
    """One stream's items as they were delivered, and a column of their arrival times."""

    def __init__(self, recording: LiveRecording, arrivals: list[tuple[int, Arrival]]) -> None:
        items = [arrival.item for _, arrival in arrivals]

        def location(row: int) -> str:
            return f"line {recording.line(arrivals[row][0])}"

        super().__init__(recording.name, recording.folder, items, location, is_jsonable=True)
        self._times = [arrival.at.isoformat(timespec="microseconds") for _, arrival in arrivals]

    def column(self, name: str) -> list[Any] | None:
        return self._times if name == ARRIVAL_FIELD else super().column(name)


def read_table(file: DataFile, spec: Input, format: str) -> Table:
    recording = read_recording(file)
    stream = spec.options.get("stream", spec.name)
    if stream not in recording.streams:
        hint = did_you_mean(stream, recording.streams, "streams")
        raise TaskError(f"{file} has no stream {stream!r}. {hint} Set it as `stream` in `source`.")
    return recording.table(stream)


def is_recording(path: Path) -> bool:
    """Check the first few lines, so that a comment or a mistake in one does not hide the format."""
    try:
        with path.open("rb") as file:
            lines = file.read(_HEAD_BYTES).removeprefix(b"\xef\xbb\xbf").splitlines()
    except OSError:
        return False
    return any(map(_is_recorded, lines[:_HEAD_LINES]))


def _is_recorded(line: bytes) -> bool:
    try:
        value = msgspec.json.decode(line)
        return isinstance(_convert(value), Arrival) or {"inputs", "outputs"} <= value.keys()
    except (ValueError, RecursionError, msgspec.MsgspecError):
        return False


def read_recording(file: DataFile) -> LiveRecording:
    documents = parse_documents(read_utf8(file), str(file), by_line=True)
    arrivals, end = [], None
    for index, value in enumerate(documents.values):
        try:
            entry = _convert(value if documents.is_jsonable else to_jsonable(value))
        except (msgspec.ValidationError, CastError) as error:
            raise TaskError(
                f"{file}, line {documents.line(index)} is not a line of a recording, which has "
                f"`stream`, `item` and `at`: {error}. Fix the line, or remove it."
            ) from None
        if isinstance(entry, End):
            end = entry
        else:
            arrivals.append((index, entry))
    return LiveRecording(str(file), file.folder, arrivals, documents.line, end)


def _convert(value: Any) -> Arrival | End:
    if isinstance(value, dict) and "end" in value:
        return msgspec.convert(value, End)
    return msgspec.convert(value, Arrival)
