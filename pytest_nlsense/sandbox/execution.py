"""A program to run, and the record of its run, read back from the shared buffer."""

import os
from typing import IO, Any, Literal

import msgspec
from msgspec import Struct

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.runtime import wire
from pytest_nlsense.tasks.task import Streams

LimitName = Literal["cpu", "real time", "memory", "threads", "scratch", "output"]

MAX_DEPTH = 64
# Decoding multiplies size: 64 MiB of `[],` would take gigabytes. So values are counted too.
VALUES_PER_ITEM = 20

_Event = tuple[int, int, float, Any]
_decoder = msgspec.json.Decoder(_Event)


class SandboxError(NlsenseError):
    """The sandbox itself failed, through no fault of the program's."""


class Program(Struct, frozen=True):
    source: str
    filename: str
    driver_file: str
    driver_source: str = ""
    siblings: tuple[str, ...] = ()


class LocatedFault(Struct, frozen=True):
    fault: wire.Fault
    input_index: int  # an index into the timeline, or -1


class Execution(Struct, frozen=True, kw_only=True):
    """What a program did. All but `exceeded_limit` and `exit_code` is the program's own word."""

    outputs: Streams
    causes: dict[str, list[int]]  # for each output item, the input in hand when it was emitted
    times: dict[str, list[float]]
    finished: bool = False
    corrupt: bool = False
    faults: tuple[LocatedFault, ...] = ()
    fault_count: int = 0
    undeclared: tuple[str, ...] = ()
    input_index: int = -1
    stopped_at: tuple[wire.Frame, ...] = ()
    exceeded_limit: LimitName | None = None
    exit_code: int = 0
    stdout: str = ""
    exception: BaseException | None = None  # only without isolation, for the debugger

    @property
    def clean(self) -> bool:
        spoilt = (
            self.faults or self.fault_count or self.corrupt or self.exceeded_limit or self.exit_code
        )
        return self.finished and not spoilt


def read_buffer(file: IO[bytes], size: int) -> bytearray:
    """The written part of a shared buffer. The rest is zeros, and JSON has none."""
    file.seek(0)
    data, step = bytearray(file.read(wire.HEADER_BYTES)), 16 * 1024
    while chunk := file.read(min(step, size - len(data))):
        written, end, _ = chunk.partition(b"\0")
        data += written
        if end:
            break
        step = min(step * 4, 1 << 20)
    return data


def decode_results(lines: bytearray, job: wire.RunSpec, names: list[str], inputs: int) -> Execution:
    """Read what the program wrote, trusting none of it. A flood is large, so it is cut in place."""
    input_index = int.from_bytes(lines[: wire.HEADER_BYTES], "little", signed=True)
    del lines[: wire.HEADER_BYTES]
    del lines[lines.rfind(b"\n") + 1 :]  # a kill can leave half a line
    if job.media_dir:
        # A sound is named by its content, so less its folder it compares across runs.
        folder = msgspec.json.encode(os.path.join(job.media_dir, ""))[1:-1]
        if folder in lines:
            lines = lines.replace(folder, b"sha256:")
    allowed = _allowed_bytes(lines, job.output_items)
    too_much = allowed < len(lines)
    del lines[allowed:]
    events, corrupt = _events(lines)
    items: list[list[Any]] = [[] for _ in names]
    causes: list[list[int]] = [[] for _ in names]
    times: list[list[float]] = [[] for _ in names]
    reports = []
    streams = len(names)
    for event in events:
        kind, cause, moment, payload = event
        if 0 <= kind < streams:
            items[kind].append(payload)
            causes[kind].append(cause if 0 <= cause < inputs else -1)
            times[kind].append(moment)
        else:
            reports.append(event)
    too_much |= len(events) - len(reports) > job.output_items
    execution = Execution(
        outputs=dict(zip(names, items, strict=True)),
        causes=dict(zip(names, causes, strict=True)),
        times=dict(zip(names, times, strict=True)),
        corrupt=corrupt,
        input_index=input_index if 0 <= input_index < inputs else -1,
        exceeded_limit="output" if too_much else None,
    )
    for kind, cause, _, payload in reports[:100]:
        try:
            change = _change(execution, kind, cause if 0 <= cause < inputs else -1, payload)
        except msgspec.ValidationError:
            change = {"corrupt": True}
        execution = msgspec.structs.replace(execution, **change)
    return execution


def _change(so_far: Execution, kind: int, cause: int, payload: Any) -> dict[str, Any]:
    match kind:
        case wire.DONE:
            return {"finished": True, "fault_count": msgspec.convert(payload, int)}
        case wire.FAULT:
            fault = LocatedFault(msgspec.convert(payload, wire.Fault), cause)
            return {"faults": (*so_far.faults, fault)}
        case wire.UNDECLARED:
            return {"undeclared": (*so_far.undeclared, msgspec.convert(payload, str)[:200])}
        case wire.OUTPUT_FULL:
            return {"exceeded_limit": "output"}
        case wire.STOPPED_AT:
            return {"stopped_at": msgspec.convert(payload, tuple[wire.Frame, ...])}
    return {"corrupt": True}


def _allowed_bytes(lines: bytearray, most_items: int) -> int:
    """The length of as many whole lines as the limits on items and values allow."""
    # Each line's own frame counts as four values.
    values_left = max(most_items, 100_000) * (VALUES_PER_ITEM + 4)
    lines_left = most_items + 100
    if len(lines) <= min(values_left, lines_left * 8):
        return len(lines)
    step = 1 << 16
    for start in range(0, len(lines), step):
        end = start + step
        lines_left -= lines.count(b"\n", start, end)
        values_left -= sum(lines.count(mark, start, end) for mark in (b",", b"[", b"{"))
        if values_left < 0 or lines_left < 0:
            return lines.rfind(b"\n", 0, start) + 1
    return len(lines)


def _events(lines: bytearray) -> tuple[list[_Event], bool]:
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
    # Flat items, the usual kind, have two brackets a line, and need no closer look.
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
