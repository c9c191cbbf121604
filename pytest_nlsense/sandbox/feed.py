"""Encode a timeline as a program's input, without hidden fields or the names of media files."""

import functools
import hashlib
import os
from typing import Any

import msgspec
from msgspec import Struct

from pytest_nlsense.data.media import containing_file, file_stamp, read_media
from pytest_nlsense.runtime import wire
from pytest_nlsense.tasks.task import MEDIA_TYPES, Task, Timeline
from pytest_nlsense.tasks.timezone_names import tz_variable


class PackedFeed(Struct, frozen=True):
    payload: bytes  # an encoded wire.Feed
    outputs: list[str]
    length: int
    media: dict[str, str]  # maps the name that the program sees to the real path

    def copy_media(self, folder: str) -> None:
        os.mkdir(folder)
        for name, path in self.media.items():
            with open(os.path.join(folder, name), "wb") as copy:
                copy.write(read_media(path))


def pack_feed(task: Task, timeline: Timeline, *, with_hidden: bool) -> PackedFeed:
    hidden: list[set[str]] = [set() for _ in task.inputs]
    media_fields = []
    for index, stream in enumerate(task.inputs):
        for field in stream.fields or ():
            if field.hidden and not with_hidden:
                hidden[index].add(field.name)
            elif field.type in MEDIA_TYPES:
                media_fields.append((index, field.name, str(field.type)))
    items: list[Any] = timeline.items
    media: dict[str, str] = {}
    if media_fields or any(hidden):
        items = [
            {name: value for name, value in item.items() if name not in hidden[stream]}
            if task.inputs[stream].fields
            else item
            for stream, item in zip(timeline.streams, items, strict=True)
        ]
    for index, name, kind in media_fields:
        for origin, item in zip(timeline.streams, items, strict=True):
            if origin == index and (value := item.get(name)) is not None:
                paths = value if kind == "images" else [value]
                names = [_content_hash(path) + ".wav" * (kind == "audio") for path in paths]
                media.update(zip(names, paths, strict=True))
                item[name] = names if kind == "images" else names[0]
    outputs = [output.name for output in task.outputs]
    feed = wire.Feed(
        [stream.name for stream in task.inputs],
        outputs,
        timeline.streams,
        timeline.times,
        items,
        timeline.start,
        timeline.end,
        task.tick,
        media_fields,
        tz_variable(task.timezone),
    )
    return PackedFeed(msgspec.json.encode(feed), outputs, len(items), media)


def _content_hash(path: str) -> str:
    # The stamp is part of the cache key, so a changed file is hashed again.
    return _hash_file(path, file_stamp(containing_file(path)))


@functools.lru_cache(maxsize=4096)
def _hash_file(path: str, stamp: tuple[int, int]) -> str:
    return hashlib.sha256(read_media(path)).hexdigest()
