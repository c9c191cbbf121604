"""Open a file for a format's library, and turn that library's failures into messages."""

import importlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pytest_nlsense.data.errors import EmptyFileError
from pytest_nlsense.data.file_lookup import DataFile, open_unpacked, read_bytes
from pytest_nlsense.errors import TaskError
from pytest_nlsense.text import shorten


def import_extra(module: str, file: DataFile) -> Any:
    """Import a library of the extra `[formats]`, which `file` needs."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = module.partition(".")[0].replace("_", "-")
        raise TaskError(
            f"{file} needs the library {package} ({error}). Run `pip install {package}`, or get "
            'every format from your clone: `pip install "path/to/pytest-nlsense[formats]"`.'
        ) from None


def check_has_data(file: DataFile) -> None:
    """Refuse an empty file, and the pointer that Git LFS leaves in place of a file."""
    with open_unpacked(file, max_bytes=None) as stream:
        start = stream.read(32)
    if not start:
        raise EmptyFileError.of(file)
    if start.startswith(b"version https://git-lfs"):
        raise TaskError(f"{file} is a Git LFS pointer. Run `git lfs pull`.")


def path_or_buffer(file: DataFile) -> str | io.BytesIO:
    """Return the file's path or, if it is compressed, its unpacked content."""
    check_has_data(file)
    return io.BytesIO(read_bytes(file)) if file.is_packed else str(file.path)


def damaged_error(file: DataFile, kind: str, reason: object) -> TaskError:
    reason = shorten(" ".join(str(reason).split()), 150).rstrip(".")
    return TaskError(f"{file} is damaged, or is not {kind} ({reason}). Copy or export it again.")


@contextmanager
def library_errors(file: DataFile, kind: str) -> Iterator[None]:
    """Report whatever a library raises as a damaged file. `kind` is such as "a workbook"."""
    try:
        yield
    except TaskError:
        raise
    except BaseException as error:
        # A panic in a Rust library is not an Exception.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise damaged_error(file, kind, reason) from None
