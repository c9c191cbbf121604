"""Atomic file writes: a reader or a crash sees the old file or the new one, never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import encodable


class AtomicWriter:
    """Writes several files, and replaces their targets only once all of them are on disk.

    Targets are replaced in the order in which they were opened, when the `with` block ends.
    If the block raises, none is replaced.
    """

    def __init__(self) -> None:
        self._temp_files: dict[Path, Path] = {}

    def __enter__(self) -> "AtomicWriter":
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        try:
            if error_type is None:
                for temp, target in self._temp_files.items():
                    temp.replace(target)
        finally:
            self.discard()

    @contextmanager
    def open(self, target: Path, binary: bool = False) -> Iterator[IO[Any]]:
        """Open a temporary file that will replace `target`, creating the folder if needed."""
        target.parent.mkdir(parents=True, exist_ok=True)
        temp = target.with_name(f"{_temp_prefix(target)}{os.urandom(6).hex()}.tmp")
        self._temp_files[temp] = target
        with temp.open("xb") if binary else temp.open("x", encoding="utf-8", newline="") as file:
            with suppress(OSError):  # the target is new, or the file system has no modes
                temp.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())

    def discard(self) -> None:
        """Delete the temporary files, so that they replace nothing."""
        while self._temp_files:
            with suppress(OSError):
                self._temp_files.popitem()[0].unlink()


def atomic_write(target: Path, data: bytes, *, overwrite: bool = True) -> bool:
    """Write one file. Return False if it exists and `overwrite` is false."""
    with AtomicWriter() as writer:
        with writer.open(target, binary=True) as file:
            file.write(data)
        if not overwrite and os.path.lexists(target):
            writer.discard()
            return False
    return True


def write_text(target: Path, text: str, *, overwrite: bool = False) -> bool:
    """Write a UTF-8 file like `atomic_write`, and report a failure as an NlsenseError."""
    try:
        return atomic_write(target, encodable(text).encode(), overwrite=overwrite)
    except OSError as error:
        reason = "its folder's path is a file" if isinstance(error, FileExistsError) else None
        raise NlsenseError(f"{target} cannot be written: {reason or error.strerror}.") from None


def remove_temp_files(target: Path) -> None:
    """Delete what killed writers of `target` left behind. The caller must be its only writer."""
    with suppress(OSError):
        for path in target.parent.iterdir():
            if path.name.startswith(_temp_prefix(target)) and path.suffix == ".tmp":
                path.unlink()


def _temp_prefix(target: Path) -> str:
    # The dot hides a leftover file from discovery. The slice keeps the name within 255 bytes.
    return f".{target.name[:40]}.nlsense-"
