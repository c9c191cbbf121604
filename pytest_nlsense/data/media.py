"""Find and read image and audio files, on disk or in a zip archive (`frames.zip/0001.png`).

A path may also name a frame of a video or a clip of a WAV file, which is decoded when it is read.
A `data:` URL in place of a path holds the file's content itself.
"""

import base64
import functools
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

import cachetools

from pytest_nlsense.data.file_lookup import MAX_BYTES, DataFile
from pytest_nlsense.data.readers.media_parts import split_part
from pytest_nlsense.errors import TaskError

if TYPE_CHECKING:
    from zipfile import ZipFile

_PART_CACHE_BYTES = 2**27
_DATA_URL = re.compile(r"data:[\w/.+-]*;base64,[A-Za-z0-9+/]+={0,2}")


def as_data_url(path: str) -> str:
    import mimetypes

    kind = mimetypes.MimeTypes().guess_type(path.replace("#", "_"))[0] or ""
    return f"data:{kind};base64,{base64.b64encode(read_media(path)).decode()}"


def is_data_url(path: str) -> bool:
    return _DATA_URL.fullmatch(path) is not None and len(path.partition(",")[2]) % 4 == 0


def containing_file(path: str) -> str:
    """Return the file on disk that holds `path`: its archive, `path` itself, or "" for a URL."""
    if is_data_url(path):
        return ""
    path = part[0] if (part := split_part(path)) else path
    inside = re.match(r"(?i).*?\.zip(?=[/\\])", path)
    return inside[0] if inside and os.path.isfile(inside[0]) else path


def media_exists(path: str) -> bool:
    path = part[0] if (part := split_part(path)) else path
    if (container := containing_file(path)) == path:
        return os.path.isfile(path)
    return (
        _member_name(path, container) in _open_archive(container, file_stamp(container)).NameToInfo
    )


def file_stamp(container: str) -> tuple[int, int]:
    """Return a file's size and modification time, for use in cache keys."""
    if not container:
        return 0, 0
    try:
        found = os.stat(container)
    except OSError as error:
        raise _read_error(container, error.strerror) from None
    return found.st_size, found.st_mtime_ns


def read_media(path: str) -> bytes:
    if not (container := containing_file(path)):
        return base64.b64decode(path.partition(",")[2])
    if split_part(path):
        return _read_part(path, container, file_stamp(container))
    archive = None if container == path else _open_archive(container, file_stamp(container))
    try:
        name = _member_name(path, container)
        if (archive.getinfo(name).file_size if archive else os.path.getsize(path)) <= MAX_BYTES:
            return archive.read(name) if archive else Path(path).read_bytes()
    except Exception as error:  # zipfile and its codecs raise many unrelated exceptions
        raise _read_error(path, getattr(error, "strerror", error)) from None
    raise _read_error(path, "it is over the limit of 1 GiB")


# Each case copies its media again, and decoding takes far longer than that.
@cachetools.cached(cachetools.LRUCache(_PART_CACHE_BYTES, getsizeof=len))
def _read_part(path: str, container: str, stamp: tuple[int, int]) -> bytes:
    from pytest_nlsense.data.readers import video, wav

    whole, format, numbers = split_part(path) or (path, "", ())
    file = DataFile(Path(container), _member_name(whole, container) or None)
    if format == "video":
        return video.read_part(file, stamp, *numbers)
    return wav.read_part(file, stamp, *numbers)


def _member_name(path: str, container: str) -> str:
    return path[len(container) + 1 :].replace(os.sep, "/")


@functools.lru_cache(maxsize=8)
def _open_archive(container: str, stamp: tuple[int, int]) -> "ZipFile":
    import zipfile

    try:
        return zipfile.ZipFile(container)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise _read_error(container, error) from None


def _read_error(path: str, reason: object) -> TaskError:
    return TaskError(f"The media file {path} cannot be read: {reason}. Copy or export it again.")
