"""Read a video as frames at a fixed rate, with PyAV."""

import io
import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.readers.binary import import_extra, library_errors, path_or_buffer
from pytest_nlsense.data.readers.column_table import check_size
from pytest_nlsense.data.readers.file_source import reject_records
from pytest_nlsense.data.readers.media_parts import part_path, parts_table, require_number
from pytest_nlsense.data.table import Table
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field, Input

OPTIONS = {"frames_per_second": require_number(0.0001, 1000)}

# FFmpeg also opens playlists, which can name other files and hosts.
_CONTAINERS = "mov,matroska,avi,mpegts,mpeg,flv,ogg,asf,gif"
_SEEK_SECONDS = 10  # to reach a nearer frame, decoding on is quicker


def read_table(file: DataFile, spec: Input, format: str) -> Table:
    """List the frames that are on screen at each step. This decodes none of them."""
    reject_records(file, spec)
    rate = spec.options.get("frames_per_second", 1)
    with library_errors(file, "a video"), _open(file) as container:
        stream = container.streams.best("video")
        start, end = _measure(container, stream)
        step = 1 / (Fraction(rate).limit_denominator(10**6) * stream.time_base)
    # Timestamps are rounded to ticks, so an end one tick past a step has no frame of its own.
    size = max(math.ceil((end - start - 1) / step), math.floor((end - start) / step), 1)
    check_size(file, size, 2, "Lower `frames_per_second`.")
    paths = [part_path(file, "video", start + math.ceil(n * step - 0.5)) for n in range(size)]
    table = parts_table(file, Field("frame", "image"), paths, 1 / rate)
    table.default_keys = {"use": format, "frames_per_second": rate}
    return table


def read_part(file: DataFile, stamp: object, timestamp: int) -> bytes:
    """Return the frame that is on screen at `timestamp`, upright, as a JPEG file."""
    with library_errors(file, "a video"):
        try:
            frame = _decoder(file, stamp).frame_at(timestamp)
        except BaseException:
            _decoder.cache_clear()  # it cannot go on from where it failed
            raise
        if frame.is_corrupt:
            raise ValueError(f"the frame at {frame.time:g} s cannot be decoded")
        jpeg = io.BytesIO()
        image = frame.to_image().rotate(frame.rotation, expand=True)
        image.save(jpeg, "JPEG", quality=95, subsampling=0)
    return jpeg.getvalue()


def _open(file: DataFile) -> Any:
    container = import_extra("av", file).open(
        path_or_buffer(file),
        container_options={"format_whitelist": _CONTAINERS},
        metadata_errors="replace",
    )
    if not container.streams.video:
        container.close()
        raise TaskError(f"{file} has no pictures. To read its sound, convert it to a WAV file.")
    return container


def _measure(container: Any, stream: Any) -> tuple[int, int]:
    """Return the stream's first and last timestamps, and check that the file is whole."""
    start, end, file_seconds = math.inf, -math.inf, 0.0
    for packet in container.demux():
        if packet.is_corrupt:
            raise ValueError("a part of it is missing")
        at = packet.dts if packet.pts is None else packet.pts
        if at is not None and not packet.is_discard:
            until = at + (packet.duration or 1)
            file_seconds = max(file_seconds, until * float(packet.time_base))
            if packet.stream.index == stream.index:
                start, end = min(start, at), max(end, until)
    if start > end:
        raise ValueError("it has no frames")
    stated = (container.duration or 0) / 1e6
    if file_seconds < stated - 1:
        raise ValueError(f"it ends after {file_seconds:.1f} of its {stated:.1f} seconds")
    return int(start), int(end)


class _Decoder:
    """Keeps its place in a video, since frames are mostly asked for in order."""

    _current: Any
    _next: Any

    def __init__(self, file: DataFile) -> None:
        self._file = file
        self._rewind()

    def frame_at(self, timestamp: int) -> Any:
        seconds_ahead = (timestamp - self._current.pts) * self._stream.time_base
        if not 0 <= seconds_ahead <= _SEEK_SECONDS:
            self._container.seek(timestamp, stream=self._stream)
            self._start_decoding()
            if self._current is None or self._current.pts > timestamp:  # not every format can seek
                self._container.close()
                self._rewind()
        while self._next is not None and self._next.pts <= timestamp:
            self._current, self._next = self._next, next(self._frames, None)
        return self._current

    def _rewind(self) -> None:
        self._container = _open(self._file)
        self._stream = self._container.streams.best("video")
        self._start_decoding()
        if self._current is None:
            raise ValueError("none of its frames can be decoded")

    def _start_decoding(self) -> None:
        decoded = self._container.decode(self._stream)
        self._frames: Iterator[Any] = (frame for frame in decoded if frame.pts is not None)
        self._current = next(self._frames, None)
        self._next = next(self._frames, None)


@lru_cache(maxsize=2)
def _decoder(file: DataFile, stamp: object) -> _Decoder:
    return _Decoder(file)
