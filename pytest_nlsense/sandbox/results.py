"""Decode the results buffer that a program wrote. Its content is untrusted."""

import os
from typing import IO, Any

import msgspec

from pytest_nlsense.runtime import wire
from pytest_nlsense.sandbox.execution import MAX_DEPTH, VALUES_PER_ITEM, Execution, LocatedFault

_Event = tuple[int, int, float, Any]  # kind, input index, time, payload
_decoder = msgspec.json.Decoder(_Event)


def read_buffer(file: IO[bytes], size: int) -> bytearray:
    """Read the used part of a results buffer. It ends at the first zero byte after the header."""
    file.seek(0)
    data, step = bytearray(file.read(wire.HEADER_BYTES)), 16 * 1024
    while chunk := file.read(min(step, size - len(data))):
        written, end, _ = chunk.partition(b"\0")
        data += written
        if end:
            break
        step = min(step * 4, 1 << 20)
    return data


def decode_results(
    lines: bytearray, spec: wire.RunSpec, names: list[str], input_count: int
) -> Execution:
    """Decode a results buffer. `lines` can be large, so it is truncated in place."""
    input_index = int.from_bytes(lines[: wire.HEADER_BYTES], "little", signed=True)
    del lines[: wire.HEADER_BYTES]
    del lines[lines.rfind(b"\n") + 1 :]  # a kill can leave half a line
    if spec.media_dir:
        # Audio files are named by content hash, so without the folder they compare across runs.
        folder = msgspec.json.encode(os.path.join(spec.media_dir, ""))[1:-1]
        if folder in lines:
            lines = lines.replace(folder, b"sha256:")
    allowed = _allowed_bytes(lines, spec.output_items)
    over_limit = allowed < len(lines)
    del lines[allowed:]
    events, corrupt = _decode_events(lines)
    items: list[list[Any]] = [[] for _ in names]
    causes: list[list[int]] = [[] for _ in names]
    times: list[list[float]] = [[] for _ in names]
    reports = []
    streams = len(names)
    for event in events:
        kind, cause, timestamp, payload = event
        if 0 <= kind < streams:
            items[kind].append(payload)
            causes[kind].append(cause if 0 <= cause < input_count else -1)
            times[kind].append(timestamp)
        else:
            reports.append(event)
    over_limit |= len(events) - len(reports) > spec.output_items
    execution = Execution(
        outputs=dict(zip(names, items, strict=True)),
        causes=dict(zip(names, causes, strict=True)),
        times=dict(zip(names, times, strict=True)),
        corrupt=corrupt,
        input_index=input_index if 0 <= input_index < input_count else -1,
        exceeded_limit="output" if over_limit else None,
    )
    for kind, cause, _, payload in reports[:100]:
        try:
            change = fields_from_report(
                execution, kind, cause if 0 <= cause < input_count else -1, payload
            )
        except msgspec.ValidationError:
            change = {"corrupt": True}
        execution = msgspec.structs.replace(execution, **change)
    return execution


def fields_from_report(execution: Execution, kind: int, cause: int, payload: Any) -> dict[str, Any]:
    """Return the fields of `execution` that a status event changes."""
    match kind:
        case wire.DONE:
            return {"finished": True, "fault_count": msgspec.convert(payload, int)}
        case wire.FAULT:
            fault = LocatedFault(msgspec.convert(payload, wire.Fault), cause)
            return {"faults": (*execution.faults, fault)}
        case wire.UNDECLARED:
            return {"undeclared": (*execution.undeclared, msgspec.convert(payload, str)[:200])}
        case wire.OUTPUT_FULL:
            return {"exceeded_limit": "output"}
        case wire.STOPPED_AT:
            return {"stopped_at": msgspec.convert(payload, tuple[wire.Frame, ...])}
        case wire.DEADLOCK:
            stacks = msgspec.convert(payload, tuple[wire.Stack, ...])
            return {"exceeded_limit": "deadlock", "deadlocked": stacks}
    return {"corrupt": True}


def _allowed_bytes(lines: bytearray, max_items: int) -> int:
    """Return the length of the whole lines that fit within the limits on items and values."""
    # The event that wraps each item adds four values.
    values_left = max(max_items, 100_000) * (VALUES_PER_ITEM + 4)
    lines_left = max_items + 100
    if len(lines) <= min(values_left, lines_left * 8):
        return len(lines)
    step = 1 << 16
    for start in range(0, len(lines), step):
        end = start + step
        lines_left -= lines.count(b"\n", start, end)
        values_left -= sum(lines.count(token, start, end) for token in (b",", b"[", b"{"))
        if values_left < 0 or lines_left < 0:
            return lines.rfind(b"\n", 0, start) + 1
    return len(lines)


def _decode_events(lines: bytearray) -> tuple[list[_Event], bool]:
    """Return the valid events, and whether any line was dropped as corrupt."""
    corrupt = False
    try:
        events = _decoder.decode_lines(lines)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        events, corrupt = [], True
        for line in lines.split(b"\n"):
            try:
                events.append(_decoder.decode(line))
            except (msgspec.DecodeError, RecursionError, UnicodeError):
                continue
    # Most items are flat. If the bracket count shows that, skip the depth check.
    if lines.count(b"[") + lines.count(b"{") - _flat_brackets(events) > MAX_DEPTH - 2:
        shallow = [event for event in events if not _is_too_deep(event[3])]
        return shallow, corrupt or len(shallow) < len(events)
    return events, corrupt


def _flat_brackets(events: list[_Event]) -> int:
    return len(events) + sum([type(event[3]) is dict for event in events])


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            if type(outer) in (list, dict)
            for inner in (outer.values() if type(outer) is dict else outer)
        ]
        if not level:
            return False
    return True
