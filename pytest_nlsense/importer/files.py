"""Write imported files without losing what is already there."""

import os
from collections.abc import Mapping
from pathlib import Path

from pytest_nlsense.atomic import atomic_write
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import shown_path


def holds(path: Path, data: bytes) -> bool:
    try:
        return path.read_bytes() == data
    except OSError:
        return False


def first_conflict(folder: Path, files: Mapping[str, bytes]) -> Path | None:
    """Return the first of `files` that exists with other content."""
    paths = ((folder / name, data) for name, data in files.items())
    return next((p for p, data in paths if os.path.lexists(p) and not holds(p, data)), None)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        path = folder / name
        try:
            if not holds(path, data):
                atomic_write(path, data)
        except OSError as error:
            is_blocked = isinstance(error, FileExistsError | NotADirectoryError)
            reason = "a folder on its path is a file" if is_blocked else error.strerror
            raise NlsenseError(
                f"{shown_path(path)} cannot be written: {reason}. Choose another --out."
            ) from None
