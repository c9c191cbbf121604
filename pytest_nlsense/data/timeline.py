"""Merge a task's inputs by time, and sample them and apply their faults for one seed."""

import zlib
from array import array
from collections.abc import Iterator, Sequence
from typing import overload

from msgspec.structs import replace

from pytest_nlsense.data.items import InputItems, take
from pytest_nlsense.data.lazy_items import timeline_items
from pytest_nlsense.data.loading import Sources, load_inputs
from pytest_nlsense.data.recordings import names_in_split
from pytest_nlsense.data.sampling import choose_sample
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.suites import Split
from pytest_nlsense.tasks.task import Hit, Input, Task, Timeline
from pytest_nlsense.text import printable

DEFAULT_START = 1_767_225_600.0  # 2026-01-01T00:00:00Z
_MAX_SECONDS = 253_402_300_799  # the end of the year 9999
_MAX_WARNINGS = 10  # for each input


def build_timeline(task: Task, seed: int, sources: Sources, *, download: bool = True) -> Timeline:
    """Build the timeline, or raise TaskError. The items are shared, so do not modify them.

    Of a task with recordings, this is the first practice recording, which anyone may be shown.
    """
    return next(build_timelines(task, seed, sources, "practice", download=download))


def build_timelines(
    task: Task, seed: int, sources: Sources, split: Split, *, download: bool = True
) -> Iterator[Timeline]:
    """Yield a timeline for each recording of `split`, or just one if the task has no recordings."""
    loaded, files = load_inputs(task, sources, download)
    loaded = [
        stream if spec.arrivals is None else replace(stream, times=list(spec.arrivals))
        for spec, stream in zip(task.inputs, loaded, strict=True)
    ]
    if task.recordings is None:
        yield _merge(task, seed, loaded, files, None)
        return
    parts = [stream.by_recording() for stream in loaded]
    for name in names_in_split(task.recordings, set().union(*parts), split):
        own = [
            stream if spec.is_table else part.get(name) or stream.subset(())
            for spec, stream, part in zip(task.inputs, loaded, parts, strict=True)
        ]
        # Otherwise recordings of one length would all be sampled at the same rows.
        yield _merge(task, seed + zlib.crc32(ascii(name).encode()), own, files, name)


def recording_names(task: Task, sources: Sources) -> set[str]:
    """Return the names of the recordings of both splits."""
    loaded, _ = load_inputs(task, sources, download=False)
    return set().union(*(stream.recordings or () for stream in loaded))


def _merge(
    task: Task, seed: int, loaded: list[InputItems], files: list[str], recording: str | None
) -> Timeline:
    origin = min((stream.times[0] for stream in loaded if stream.times), default=DEFAULT_START)
    stream_times = [
        _item_times(spec, stream, origin) for spec, stream in zip(task.inputs, loaded, strict=True)
    ]
    sampled = [each for spec, each in zip(task.inputs, stream_times, strict=True) if spec.sampled]
    chosen = iter(choose_sample(task.sample, seed, sampled))

    streams: list[int] = []
    times: list[float] = []
    rows = array("q")
    loaded, hits = list(loaded), []
    for number, (spec, stream) in enumerate(zip(task.inputs, loaded, strict=True)):
        if not spec.is_table:
            indexes = next(chosen) if spec.sampled else range(stream.size)
            if spec.faults:
                from pytest_nlsense.data.faults import apply_faults

                clean = take(stream_times[number], indexes)
                faulty = apply_faults(spec, stream, indexes, clean, seed)
                loaded[number], stream_times[number] = faulty.items, faulty.times
                indexes = range(faulty.items.size)
                hits += faulty.hits
            streams += [number] * len(indexes)
            times += take(stream_times[number], indexes)
            rows.extend(indexes)
    if streams and streams[0] != streams[-1]:
        order = sorted(range(len(times)), key=times.__getitem__)  # stable: ties keep input order
        streams, times = take(streams, order), take(times, order)
        rows = array("q", map(rows.__getitem__, order))

    start = times[0] if times else origin
    for number in reversed(range(len(loaded))):
        if task.inputs[number].is_table:
            size = loaded[number].size
            streams[:0], times[:0] = [number] * size, [start] * size
            rows[:0] = array("q", range(size))
    items = timeline_items(loaded, streams, rows)
    end = (times[-1] if times else start) + task.run_on
    every = {number: stream.every for number, stream in enumerate(loaded) if stream.every}
    return Timeline(
        streams,
        times,
        items,
        start,
        end,
        tuple(files),
        _collect_warnings(task, loaded),
        recording,
        every=every,
        hits=_place_hits(task, hits, streams),
    )


def _place_hits(task: Task, hits: list[Hit], streams: list[int]) -> tuple[Hit, ...]:
    """Turn each hit's index within its input into an index on the timeline, and sort by time."""
    places = {
        spec.name: [index for index, stream in enumerate(streams) if stream == number]
        for number, spec in enumerate(task.inputs)
        if spec.faults
    }
    placed = (
        hit if hit.index < 0 else replace(hit, index=places[hit.stream][hit.index]) for hit in hits
    )
    return tuple(sorted(placed, key=lambda hit: (hit.time, hit.index)))


class _EvenTimes(Sequence[float]):
    """Evenly spaced times, computed on demand."""

    def __init__(self, origin: float, step: float, size: int) -> None:
        self._origin, self._step, self._indexes = origin, step, range(size)

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, index: int) -> float: ...
    @overload
    def __getitem__(self, index: slice) -> list[float]: ...
    def __getitem__(self, index: int | slice) -> float | list[float]:
        if isinstance(index, slice):
            return [self[each] for each in self._indexes[index]]
        return self._origin + self._indexes[index] * self._step


def _item_times(spec: Input, stream: InputItems, origin: float) -> Sequence[float]:
    if stream.times is not None:
        return stream.times
    step = (stream.every or 1.0) if spec.every is None else spec.every
    if not origin <= origin + step * max(stream.size - 1, 0) <= _MAX_SECONDS:
        raise TaskError(
            f"input {spec.name!r}: `every: {step:g}` must be seconds that keep its "
            f"{stream.size:,} items between the timeline's start and the year 9999."
        )
    return _EvenTimes(origin, step, stream.size)


def _collect_warnings(task: Task, loaded: list[InputItems]) -> tuple[str, ...]:
    warnings = []
    names: dict[bool, list[str]] = {True: [], False: []}
    for spec, stream in zip(task.inputs, loaded, strict=True):
        shown = list(dict.fromkeys(stream.warnings))
        if len(shown) > _MAX_WARNINGS:
            shown[_MAX_WARNINGS:] = [f"{len(shown) - _MAX_WARNINGS:,} more warnings are not shown."]
        warnings += [f"input {spec.name!r}: {warning}" for warning in shown]
        for has_offset in stream.offsets:
            names[has_offset].append(repr(spec.name))
    if names[True] and names[False]:
        warnings.append(
            f"Times in {', '.join(names[True])} have an offset, and times in "
            f"{', '.join(names[False])} have none, so those are taken as UTC. Give their field a "
            "`timezone` (`timezone: UTC` if that is right)."
        )
    return tuple(map(printable, warnings))
