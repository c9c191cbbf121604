"""Naming and writing the files that the generator and `nlsense new` make."""

from pathlib import Path

from pytest_nlsense.atomic import atomic_write
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import encodable


def write_file(path: Path, text: str, *, overwrite: bool = False) -> bool:
    """False if the file exists, and so was left alone."""
    try:
        return atomic_write(path, encodable(text).encode(), overwrite=overwrite)
    except OSError as error:
        reason = "a file is in its folder's place" if isinstance(error, FileExistsError) else None
        raise NlsenseError(f"{path} cannot be written: {reason or error.strerror}.") from None


def check_stem(stem: str, what: str) -> None:
    """Refuse a name that would leave its folder, or that pytest would pass over."""
    is_plain = stem.isprintable() and not any(mark in stem for mark in '/\\:*?"<>|')
    if not stem or not is_plain or stem.startswith(("_", ".")) or stem != stem.strip():
        raise NlsenseError(
            f"{what} {stem!r} cannot name a file that pytest would find. "
            "Use letters, digits, - and _, and start with a letter or a digit."
        )
