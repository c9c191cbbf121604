"""Encode a timeline as a program's input, without hidden fields or the names of media files."""

import functools
import hashlib
import io
import os

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.data.media import containing_file, file_stamp, read_media
from pytest_nlsense.runtime import wire
from pytest_nlsense.tasks.task import MEDIA_TYPES, Task, Timeline
from pytest_nlsense.tasks.timezone_names import tz_variable

_CHUNK_ITEMS = 1000


class PackedFeed(Struct, frozen=True):
    payload: bytes  # the lines of a wire.FeedHeader and of each wire.Chunk
    outputs: list[str]
    length: int
    media: dict[str, str]  # maps the name that the program sees to the real path

    def copy_media(self, folder: str) -> None:
        os.mkdir(folder)
        for name, path in self.media.items():
            with open(os.path.join(folder, name), "wb") as copy:
                copy.write(read_media(path))


def pack_feed(
    task: Task, timeline: Timeline, *, with_hidden: bool, is_live: bool = False
) -> PackedFeed:
    header = _feed_header(task, timeline.start, with_hidden)
    header = replace(header, end=timeline.end, length=len(timeline.times), is_live=is_live)
    hidden = [
        {field.name for field in stream.fields or () if field.hidden and not with_hidden}
        for stream in task.inputs
    ]
    media: dict[str, str] = {}
    payload = io.BytesIO()
    payload.write(msgspec.json.encode(header) + b"\n")
    for first in range(0, header.length, _CHUNK_ITEMS):
        part = slice(first, first + _CHUNK_ITEMS)
        streams, items = timeline.streams[part], list(timeline.items[part])
        if header.media or any(hidden):
            items = [
                {name: value for name, value in item.items() if name not in hidden[stream]}
                if task.inputs[stream].fields
                else item
                for stream, item in zip(streams, items, strict=True)
            ]
        chunk = wire.Chunk(first, header.inputs, streams, timeline.times[part], items)
        media |= _rename_media(chunk, header)
        payload.write(msgspec.json.encode(chunk) + b"\n")
    return PackedFeed(payload.getvalue(), header.outputs, header.length, media)


def open_live_feed(inputs: list[str], start: float) -> PackedFeed:
    """Return the feed of a live run that has no task, in which any stream name will do."""
    header = wire.FeedHeader(inputs, [], start, is_live=True, accepts_any_stream=True)
    return PackedFeed(msgspec.json.encode(header) + b"\n", [], 0, {})


def _feed_header(task: Task, start: float, with_hidden: bool) -> wire.FeedHeader:
    return wire.FeedHeader(
        inputs=[stream.name for stream in task.inputs],
        outputs=[output.name for output in task.outputs],
        start=start,
        tick=task.tick,
        media=[
            (stream.name, field.name, str(field.type))
            for stream in task.inputs
            for field in stream.fields or ()
            if field.type in MEDIA_TYPES and (with_hidden or not field.hidden)
        ],
        timezone=tz_variable(task.timezone),
    )


def _rename_media(chunk: wire.Chunk, header: wire.FeedHeader) -> dict[str, str]:
    """Replace each media path in `chunk` with a hash. Return the path for each new name."""
    media: dict[str, str] = {}
    for stream, name, kind in header.media:
        for origin, item in zip(chunk.streams, chunk.items, strict=True):
            if chunk.names[origin] == stream and (value := item.get(name)) is not None:
                paths = value if kind == "images" else [value]
                names = [_content_hash(path) + ".wav" * (kind == "audio") for path in paths]
                media.update(zip(names, paths, strict=True))
                item[name] = names if kind == "images" else names[0]
    return media


def _content_hash(path: str) -> str:
    # The stamp is part of the cache key, so a changed file is hashed again.
    return _hash_file(path, file_stamp(containing_file(path)))


@functools.lru_cache(maxsize=4096)
def _hash_file(path: str, stamp: tuple[int, int]) -> str:
    return hashlib.sha256(read_media(path)).hexdigest()
