"""Image and sound files, on disk or inside a zip archive (`frames.zip/0001.png`)."""

import functools
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_nlsense.data.file_lookup import MAX_BYTES
from pytest_nlsense.errors import TaskError

if TYPE_CHECKING:
    from zipfile import ZipFile


def holder_of(path: str) -> str:
    """The file on disk that holds it: itself, or its archive."""
    inside = re.match(r"(?i).*?\.zip(?=[/\\])", path)
    return inside[0] if inside and os.path.isfile(inside[0]) else path


def media_exists(path: str) -> bool:
    if (holder := holder_of(path)) == path:
        return os.path.isfile(path)
    return _member(path, holder) in _opened(holder, stamp_of(holder)).NameToInfo


def stamp_of(holder: str) -> tuple[int, int]:
    try:
        found = os.stat(holder)
    except OSError as error:
        raise _unreadable(holder, error.strerror) from None
    return found.st_size, found.st_mtime_ns


def read_media(path: str) -> bytes:
    holder = holder_of(path)
    archive = None if holder == path else _opened(holder, stamp_of(holder))
    try:
        name = _member(path, holder)
        if (archive.getinfo(name).file_size if archive else os.path.getsize(path)) <= MAX_BYTES:
            return archive.read(name) if archive else Path(path).read_bytes()
    except Exception as error:  # zipfile and its codecs raise half a dozen kinds
        raise _unreadable(path, getattr(error, "strerror", error)) from None
    raise _unreadable(path, "it is over the limit of 1 GiB")


def _member(path: str, holder: str) -> str:
    return path[len(holder) + 1 :].replace(os.sep, "/")


@functools.lru_cache(maxsize=8)
def _opened(holder: str, stamp: tuple[int, int]) -> "ZipFile":
    import zipfile

    try:
        return zipfile.ZipFile(holder)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise _unreadable(holder, error) from None


def _unreadable(path: str, reason: object) -> TaskError:
    return TaskError(f"The media file {path} cannot be read: {reason}. Copy or export it again.")
