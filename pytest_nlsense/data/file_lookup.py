"""Find data files, on disk or inside zip archives, and read them within the size limit."""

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
# Unpacking buffers at most this much until the full size is known to be within the limit.
_MAX_BUFFER_BYTES = 2**27
_BLOCK_BYTES = 2**18
_MAX_DEFLATE_RATIO = 1032


class DataFile(Struct, frozen=True):
    path: Path
    member: str | None = None  # its name inside `path`, a zip archive

    def __str__(self) -> str:
        return str(self.path) if self.member is None else f"{self.path}/{self.member}"

    @property
    def name(self) -> str:
        """Return its base name without any `.gz`."""
        name = os.path.basename(self.member or self.path)
        return name[:-3] if name.lower().endswith(".gz") else name

    @property
    def folder(self) -> Path:
        """Return its folder, which may be inside the archive."""
        return Path(str(self)).parent

    @property
    def is_packed(self) -> bool:
        return self.member is not None or self.name != self.path.name


def find_files(pattern: str | Path) -> list[DataFile]:
    """List the files that a path or glob matches, in natural order (`day2` before `day10`)."""
    parts = Path(os.path.abspath(pattern)).parts
    for end, part in enumerate(parts, 1):
        if part.lower().endswith(".zip") and (archives := _find_on_disk(Path(*parts[:end]))):
            inner = "/".join(parts[end:])
            return [file for archive in archives for file in _find_in_archive(archive, inner)]
    if paths := _find_on_disk(Path(*parts)):
        return [DataFile(path) for path in paths]
    raise TaskError(_not_found_message(Path(*parts)))


def read_bytes(file: DataFile) -> bytes:
    """Read a file and unpack it if needed. Raises TaskError if it is over MAX_BYTES."""
    with _read_errors(file), _open(file) as (stream, size):
        if size > MAX_BYTES:
            raise too_large_error(file)
        # Stop at the stated size, even if a zip member would unpack to more.
        return _gunzip(file, stream, size) if _is_gzip(stream) else stream.read(size + 1)


@contextmanager
def open_unpacked(file: DataFile, max_bytes: int | None) -> Iterator[IO[bytes] | io.BufferedIOBase]:
    """Open a file as a stream. A gzip file's size is not known, so the caller must count."""
    with _read_errors(file), _open(file) as (stream, size):
        if max_bytes is not None and size > max_bytes:
            raise too_large_error(file, limit=max_bytes)
        if _is_gzip(stream):
            import gzip

            with gzip.GzipFile(fileobj=stream, mode="rb") as unpacked:
                yield unpacked
        else:
            yield stream


def _is_gzip(stream: IO[bytes]) -> bool:
    start = stream.read(2)
    stream.seek(0)
    return start == b"\x1f\x8b"


@contextmanager
def _read_errors(file: DataFile) -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error) as error:
        raise _damaged_error(file, error) from None
    except OSError as error:
        if error.errno is None:
            raise _damaged_error(file, error) from None
        raise TaskError(f"{file} cannot be read: {error.strerror}.") from None


def _find_on_disk(pattern: Path) -> list[Path]:
    if os.path.isfile(pattern):
        return [pattern]
    import glob

    # Folders that exist are taken literally, so brackets in their names are not a pattern.
    root = next(folder for folder in pattern.parents if os.path.isdir(folder))
    names = glob.glob(str(pattern.relative_to(root)), root_dir=root, recursive=True)
    paths = (
        root / name for name in sorted(set(names), key=_natural_key) if not _is_system_file(name)
    )
    return [path for path in paths if os.path.isfile(path)]


def _find_in_archive(archive: Path, pattern: str) -> list[DataFile]:
    import zipfile
    from fnmatch import fnmatchcase

    try:
        with zipfile.ZipFile(archive) as opened:
            names = [
                name for name in opened.namelist() if name[-1] != "/" and not _is_system_file(name)
            ]
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise _damaged_error(DataFile(archive), error) from None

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
        problem = f"holds no {pattern}" if pattern else "is an archive"
        raise TaskError(
            f"{archive} {problem}: in `source`, name a file inside it, as {archive.name}/NAME. "
            + did_you_mean(pattern, names, "files in it")
        )
    return [DataFile(archive, name) for name in sorted(found, key=_natural_key)]


def _natural_key(name: str) -> tuple[list[str | int], str]:
    pieces = re.split(r"([0-9]+)", name)
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)], name


def _is_system_file(name: str) -> bool:
    """Return whether this is a hidden file, or one that macOS or Office leaves behind."""
    return "__MACOSX" in name or os.path.basename(name).startswith((".", "~$"))


def _not_found_message(path: Path) -> str:
    if os.path.isdir(path):
        return f"{path} is a folder. In `source`, name a file, or a glob such as {path.name}/*.csv."
    folder = next(folder for folder in path.parents if os.path.isdir(folder))
    try:
        names = sorted(name for name in os.listdir(folder) if not _is_system_file(name))
    except OSError:
        names = []
    hint = did_you_mean(path.relative_to(folder).parts[0], names, "files there")
    problem = (
        f"No file matches {path}" if re.search(r"[*?]", str(path)) else f"{path} does not exist"
    )
    return (
        f"{problem}. A path in `source` is relative to raw_data/, or to the task file if it "
        f"starts with ./ or ../. {hint}"
    )


@contextmanager
def _open(file: DataFile) -> Iterator[tuple[IO[bytes], int]]:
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
        raise _damaged_error(file, error) from None


def _gunzip(file: DataFile, stream: IO[bytes], packed_size: int) -> bytes:
    import gzip

    stream.seek(max(packed_size - 4, 0))
    stated_size = int.from_bytes(stream.read(4), "little")
    if MAX_BYTES < stated_size <= packed_size * _MAX_DEFLATE_RATIO:
        raise too_large_error(file, ", according to its last bytes (or it is truncated)")
    # The stated size wraps at 4 GiB and covers only the last of several joined files, so count.
    stream.seek(0)
    buffer, size = io.BytesIO(), 0
    with gzip.GzipFile(fileobj=stream, mode="rb") as unpacked:
        while block := unpacked.read(_BLOCK_BYTES):
            size += len(block)
            if size > MAX_BYTES:
                raise too_large_error(file)
            if size <= _MAX_BUFFER_BYTES:
                buffer.write(block)
    if size <= _MAX_BUFFER_BYTES:
        return buffer.getvalue()
    stream.seek(0)
    with gzip.GzipFile(fileobj=stream, mode="rb") as unpacked:
        return unpacked.read(size)


def too_large_error(file: DataFile, caveat: str = "", limit: int = MAX_BYTES) -> TaskError:
    return TaskError(
        f"{file} is over the limit of {limit >> 30} GiB unpacked{caveat}. "
        "Point `source` at a file with only the part that the task needs."
    )


def _damaged_error(file: DataFile, error: Exception) -> TaskError:
    return TaskError(f"{file} cannot be unpacked: {error}. Copy or export it again.")
