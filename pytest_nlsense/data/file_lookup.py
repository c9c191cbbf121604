"""Finding data files, on disk or inside archives, and reading their bytes within the limit."""

import io
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from msgspec import Struct

from pytest_nlsense.errors import TaskError, did_you_mean

MAX_BYTES = 2**30
# Unpacking holds no more than this until the whole size is known to be within the limit.
_HELD_BYTES = 2**27
_BLOCK = 2**18
_DEFLATE_RATIO = 1032  # the most that deflate can shrink anything


class DataFile(Struct, frozen=True):
    path: Path
    member: str | None = None  # its name inside `path`, a zip archive

    def __str__(self) -> str:
        return str(self.path) if self.member is None else f"{self.path}/{self.member}"

    @property
    def name(self) -> str:
        """Its own name, less any `.gz`."""
        name = os.path.basename(self.member or self.path)
        return name[:-3] if name.lower().endswith(".gz") else name

    @property
    def folder(self) -> Path:
        """Return its folder, which may be inside the archive."""
        return Path(str(self)).parent

    @property
    def packed(self) -> bool:
        return self.member is not None or self.name != self.path.name


def find_files(pattern: str | Path) -> list[DataFile]:
    """The files that a path or glob names, in natural order (`day2` before `day10`)."""
    parts = Path(os.path.abspath(pattern)).parts
    for end, part in enumerate(parts, 1):
        if part.lower().endswith(".zip") and (archives := _on_disk(Path(*parts[:end]))):
            inner = "/".join(parts[end:])
            return [file for archive in archives for file in _in_archive(archive, inner)]
    if paths := _on_disk(Path(*parts)):
        return [DataFile(path) for path in paths]
    raise TaskError(_not_found(Path(*parts)))


def read_bytes(file: DataFile) -> bytes:
    try:
        with _opened(file) as (stream, size):
            if size > MAX_BYTES:
                raise _too_large(file)
            zipped = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            if zipped:
                return _gunzip(file, stream, size)
            # A stated size stops a zip member there, whatever more it would unpack to.
            return stream.read(size + 1)
    except (EOFError, zlib.error) as error:
        raise _damaged(file, error) from None
    except OSError as error:
        if error.errno is None:
            raise _damaged(file, error) from None
        raise TaskError(f"{file} cannot be read: {error.strerror}.") from None


def _on_disk(pattern: Path) -> list[Path]:
    if os.path.isfile(pattern):
        return [pattern]
    import glob

    # Folders that exist are taken literally, so brackets in their names are not a pattern.
    root = next(folder for folder in pattern.parents if os.path.isdir(folder))
    names = glob.glob(str(pattern.relative_to(root)), root_dir=root, recursive=True)
    paths = (root / name for name in sorted(set(names), key=_natural) if not _is_litter(name))
    return [path for path in paths if os.path.isfile(path)]


def _in_archive(archive: Path, pattern: str) -> list[DataFile]:
    import zipfile
    from fnmatch import fnmatchcase

    try:
        with zipfile.ZipFile(archive) as opened:
            names = [name for name in opened.namelist() if name[-1] != "/" and not _is_litter(name)]
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise _damaged(DataFile(archive), error) from None

    def matches(parts: list[str], wanted: list[str]) -> bool:
        if not parts or not wanted:
            return parts == wanted
        if wanted[0] == "**":
            return matches(parts, wanted[1:]) or matches(parts[1:], wanted)
        same = parts[0] == wanted[0] or fnmatchcase(parts[0], wanted[0])
        return same and matches(parts[1:], wanted[1:])

    if pattern in names:
        return [DataFile(archive, pattern)]
    if not pattern and len(names) == 1:
        return [DataFile(archive, names[0])]
    found = [name for name in names if matches(re.split(r"[/\\]", name), pattern.split("/"))]
    if not found:
        lack = f"holds no {pattern}" if pattern else "is an archive"
        raise TaskError(
            f"{archive} {lack}: in `source`, name a file inside it, as {archive.name}/NAME. "
            + did_you_mean(pattern, names, "files in it")
        )
    return [DataFile(archive, name) for name in sorted(found, key=_natural)]


def _natural(name: str) -> tuple[list[str | int], str]:
    pieces = re.split(r"([0-9]+)", name)
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)], name


def _is_litter(name: str) -> bool:
    """What macOS and Office leave beside a file."""
    return "__MACOSX" in name or os.path.basename(name).startswith((".", "~$"))


def _not_found(path: Path) -> str:
    if os.path.isdir(path):
        return f"{path} is a folder. In `source`, name a file, or a glob such as {path.name}/*.csv."
    folder = next(folder for folder in path.parents if os.path.isdir(folder))
    try:
        names = sorted(name for name in os.listdir(folder) if not _is_litter(name))
    except OSError:
        names = []
    lack = f"No file matches {path}" if re.search(r"[*?]", str(path)) else f"{path} does not exist"
    return (
        f"{lack}. A path in `source` counts from raw_data/, or from the task file if it starts "
        f"with ./ or ../. {did_you_mean(path.relative_to(folder).parts[0], names, 'files there')}"
    )


@contextmanager
def _opened(file: DataFile) -> Iterator[tuple[IO[bytes], int]]:
    if file.member is None:
        with open(file.path, "rb") as stream:
            yield stream, os.fstat(stream.fileno()).st_size
        return
    import zipfile

    try:
        with zipfile.ZipFile(file.path) as archive:
            entry = archive.getinfo(file.member)
            if entry.flag_bits & 1:
                raise TaskError(f"{file} has a password. Zip it again without one.")
            with archive.open(entry) as member:
                yield member, entry.file_size
    except (zipfile.BadZipFile, NotImplementedError, KeyError) as error:
        raise _damaged(file, error) from None


def _gunzip(file: DataFile, stream: IO[bytes], packed_size: int) -> bytes:
    import gzip

    stream.seek(max(packed_size - 4, 0))
    stated = int.from_bytes(stream.read(4), "little")
    if MAX_BYTES < stated <= packed_size * _DEFLATE_RATIO:
        raise _too_large(file, ", going by its last bytes (or else it is cut short)")
    # The stated size wraps at 4 GiB and covers only the last of several joined files, so count.
    stream.seek(0)
    held, size = io.BytesIO(), 0
    with gzip.GzipFile(fileobj=stream, mode="rb") as unpacked:
        while block := unpacked.read(_BLOCK):
            size += len(block)
            if size > MAX_BYTES:
                raise _too_large(file)
            if size <= _HELD_BYTES:
                held.write(block)
    if size <= _HELD_BYTES:
        return held.getvalue()
    stream.seek(0)
    with gzip.GzipFile(fileobj=stream, mode="rb") as unpacked:
        return unpacked.read(size)


def _too_large(file: DataFile, doubt: str = "") -> TaskError:
    return TaskError(
        f"{file} is over the limit of 1 GiB unpacked{doubt}. "
        "Point `source` at a file with only the part that the task needs."
    )


def _damaged(file: DataFile, error: Exception) -> TaskError:
    return TaskError(f"{file} cannot be unpacked: {error}. Copy or export it again.")
