"""Copy a task with only its practice data, and with stored items in place of its reference."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from pytest_nlsense.case.recordings import Recording
from pytest_nlsense.data.media import read_media
from pytest_nlsense.errors import TaskError
from pytest_nlsense.scaffold.task_notes import task_notes
from pytest_nlsense.tasks.catalog import TaskEntry
from pytest_nlsense.tasks.parser import FORMAT, read_document
from pytest_nlsense.tasks.task import ARRIVAL_FIELD, MEDIA_TYPES, STORED_DUE, Field, Output, Task
from pytest_nlsense.text import as_datetime, encodable

Files = dict[str, bytes]  # by their path in the pack

_RECORDING = "_recording"
_DROPPED_KEYS = ("reference", "solver", "sample", "recordings", "baselines")


def practice_files(entry: TaskEntry, recordings: Sequence[Recording]) -> Files:
    """Return the files of a task's copy. The task file is last, so it is written last."""
    from pytest_nlsense.tasks import yaml_writer

    task, files = entry.require(), Files()
    origin = entry.origin
    original = read_document(origin) if isinstance(origin, Path) else origin.declaration
    original = msgspec.json.decode(msgspec.json.encode(original))
    document: dict[str, Any] = {"nlsense": FORMAT}
    document |= {key: value for key, value in original.items() if key not in _DROPPED_KEYS}
    if task.recordings:
        document["recordings"] = {"by": _RECORDING, "practice": [r.name for r in recordings]}
    document["inputs"] = {
        stream.name: _copy_input(task, index, recordings, files)
        for index, stream in enumerate(task.inputs)
    }
    for number, output in enumerate(task.outputs):
        path = f"{task.name}/{_file_stem('expected', output.name, number)}.jsonl"
        items = [item for each in recordings for item in _expected_items(output, each)]
        files[f"raw_data/{path}"] = _json_lines(items)
        keys = {k: v for k, v in (original["outputs"][output.name] or {}).items() if k != "items"}
        document["outputs"][output.name] = keys | {"source": path}
    text = yaml_writer.dump(document)
    files[f"notes/{task.name}.md"] = encodable(task_notes(task, document)).encode()
    files[Path("tasks", task.domain, f"{task.name}.yaml").as_posix()] = text.encode()
    return files


def _copy_input(
    task: Task, index: int, recordings: Sequence[Recording], files: Files
) -> dict[str, Any]:
    stream = task.inputs[index]
    # Only a practice recording's labels are safe to show. Other rows may be among those scored.
    fields = [f for f in stream.fields or () if not f.hidden or stream.recording_by]
    has_own_time = stream.time_field is not None and (
        stream.fields is None or stream.time_field in (field.name for field in fields)
    )
    # `every` would not keep the gaps that sampling leaves.
    has_gaps = bool(stream.sampled and task.sample and stream.fields)
    has_gaps = has_gaps or bool(stream.faults or stream.arrivals)
    if stream.faults and stream.faults.delay:  # such items do not arrive at their own time
        has_own_time = False
    needs_arrival = not has_own_time and (stream.time_field is not None or has_gaps)
    if needs_arrival and stream.fields is None:
        raise TaskError(
            f"A copy of the input {stream.name!r} needs a hidden field for the times at which its "
            "items arrive. Declare the input's `fields`."
        )
    rows = []
    for recording in recordings[:1] if stream.is_table else recordings:
        timeline = recording.prepared.timeline
        for own, time, item in zip(timeline.streams, timeline.times, timeline.items, strict=True):
            if own != index:
                continue
            if stream.fields is not None:
                item = {f.name: _copy_value(f, item[f.name], task.name, files) for f in fields}
            if needs_arrival:
                item = item | {ARRIVAL_FIELD: time}
            rows.append(item | {_RECORDING: recording.name} if stream.recording_by else item)

    keys: dict[str, Any] = {"description": stream.description}
    if rows:
        keys["source"] = f"{task.name}/{_file_stem('input', stream.name, index)}.jsonl"
        files[f"raw_data/{keys['source']}"] = _json_lines(rows)
    else:
        keys["items"] = []
    if not stream.sampled:
        keys["sample"] = False
    if stream.fields is not None:
        keys["fields"] = {field.name: _field_keys(field) for field in fields}
    if needs_arrival:
        keys["fields"][ARRIVAL_FIELD] = {"type": "number", "hidden": True}
    if has_own_time or needs_arrival:
        keys["time"] = {"field": ARRIVAL_FIELD if needs_arrival else stream.time_field}
    elif stream.every:
        keys["time"] = {"every": stream.every}
    return keys


def _field_keys(field: Field) -> dict[str, Any]:
    keys = {"type": field.type, "description": field.description, "hidden": field.hidden}
    return {key: value for key, value in keys.items() if value}


def _copy_value(field: Field, value: Any, folder: str, files: Files) -> Any:
    """Copy a media file under a name made from its content, since its own may be a label."""
    if field.type not in MEDIA_TYPES or value is None:
        return value
    if isinstance(value, list):
        return [_copy_value(field, each, folder, files) for each in value]
    data = read_media(value)
    name = f"media/{hashlib.sha256(data).hexdigest()[:16]}{os.path.splitext(value)[1]}"
    files[f"raw_data/{folder}/{name}"] = data
    return name


def _expected_items(output: Output, recording: Recording) -> list[Any]:
    """Return the items with the times of their windows, and the name of their recording."""
    items, windows = recording.expected.outputs[output.name], recording.expected.windows
    extras: list[dict[str, Any]] = [{} for _ in items]
    if output.name in windows:
        own = windows[output.name]
        for key, times in ((output.due or STORED_DUE, own.due), (output.deadline, own.latest)):
            if isinstance(key, str) and (key == STORED_DUE or key in output.hidden):
                for extra, time in zip(extras, times, strict=True):
                    extra[key] = as_datetime(time).isoformat()
    if recording.prepared.task.recordings:
        extras = [extra | {_RECORDING: recording.name} for extra in extras]
    return [
        _as_dict(item, output) | extra if extra else item
        for item, extra in zip(items, extras, strict=True)
    ]


def _as_dict(item: Any, output: Output) -> dict[str, Any]:
    if isinstance(item, dict):
        return item
    if output.fields is None:
        raise TaskError(f"The items of {output.name!r} are bare values. Declare its one field.")
    return {field.name: item for field in output.fields}


def _file_stem(kind: str, name: str, index: int) -> str:
    return f"{kind}_{name if name.isascii() and name.isidentifier() else index}"


def _json_lines(items: Sequence[Any]) -> bytes:
    return "".join(f"{json.dumps(item)}\n" for item in items).encode()
