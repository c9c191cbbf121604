"""Infer a task from a recording, so that replaying it gives the agent the same items."""

import math
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pytest_nlsense.data.errors import as_task_errors
from pytest_nlsense.data.file_lookup import find_files
from pytest_nlsense.data.items import build_items
from pytest_nlsense.data.readers.live_recording import LiveRecording, read_recording
from pytest_nlsense.data.table import Table
from pytest_nlsense.errors import NlsenseError, TaskError
from pytest_nlsense.scaffold.new_task import MAX_NAME_LENGTH, InferredTask
from pytest_nlsense.tasks.task import ARRIVAL_FIELD, Field, Input, common_type

_MAX_TICKS = 50_000


def infer_recorded_task(path: Path) -> InferredTask:
    with as_task_errors():
        recording = read_recording(find_files(path)[0])
    if not recording.arrivals:
        raise NlsenseError(f"{recording.name} has no items: the run got no input. Record another.")
    times = [_seconds(arrival.at) for _, arrival in recording.arrivals]
    last, end = max(times), recording.end
    run_on = max(round(_seconds(end.end) - last, 6), 0) if end else 0
    # Live, a stream agent's poll ends within a second. In a replay, that takes a tick.
    tick = max(math.ceil((last + run_on - min(times)) / _MAX_TICKS), 1)
    keys: dict[str, float | str] = {"run_on": run_on, "tick": tick}
    if end and end.timezone != "UTC":
        keys["timezone"] = end.timezone
    unfinished = (
        f"{recording.name} does not say when the run ended, so the task ends at its last item. "
        "Raise `run_on` if a timer must fire after that."
    )
    inputs = tuple(_input(recording, stream, path) for stream in recording.streams)
    return InferredTask(inputs, end.outputs if end else [], keys, [] if end else [unfinished])


def _seconds(moment: datetime) -> float:
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _input(recording: LiveRecording, stream: str, path: Path) -> Input:
    options = {"path": str(path), "stream": stream}
    raw = Input(stream, use="live", options=options, time_field=ARRIVAL_FIELD)
    table = recording.table(stream)
    if not table.size:
        return Input(stream, items=[])
    fields = _fields(table.rows())
    if not fields or not _keeps_items(Input(stream, fields=fields), table):
        return raw
    return replace(raw, fields=(*fields, Field(ARRIVAL_FIELD, "time", hidden=True)))


def _fields(items: list[Any]) -> tuple[Field, ...]:
    if not all(isinstance(item, dict) for item in items):
        return ()
    fields = []
    for name in items[0]:
        if not name.strip() or name == ARRIVAL_FIELD or len(name) > MAX_NAME_LENGTH:
            return ()
        fields.append(Field(name, common_type(item.get(name) for item in items)))
    return tuple(fields)


def _keeps_items(spec: Input, table: Table) -> bool:
    """Check that declaring fields changes no item, as it would one with a key more or less."""
    try:
        return repr(build_items(spec, [table], []).items(range(table.size))) == repr(table.rows())
    except TaskError:
        return False
