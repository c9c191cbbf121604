"""Find out which file a task lacks, and unzip it if one of the checkout's archives has it."""

import os
import sys
import traceback
import zipfile
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any

from pytest_nlsense.importer.messages import Unconvertible


class MissingFiles:
    """Watches `os.path`, since some loaders test a path and then raise without naming it."""

    def __init__(self) -> None:
        self._last: tuple[CodeType, str] | None = None
        for name in ("exists", "isdir", "isfile"):
            setattr(os.path, name, self._watched(getattr(os.path, name)))

    def cause_of(self, error: BaseException) -> Path | None:
        """Return the path whose absence caused `error`, if there is one."""
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        last, self._last = self._last, None
        if isinstance(error, FileNotFoundError) and isinstance(error.filename, str | os.PathLike):
            return Path(os.path.abspath(error.filename))
        is_raised_there = last and last[0] is frame.f_code
        return Path(os.path.abspath(last[1])) if last and is_raised_there else None

    def _watched(self, test: Callable[[Any], bool]) -> Callable[[Any], bool]:
        def watched(path: Any) -> bool:
            found = test(path)
            is_missing = not found and isinstance(path, str | os.PathLike)
            self._last = (sys._getframe(1).f_code, os.fspath(path)) if is_missing else None
            return found

        return watched


def unzip_for(path: Path, root: Path) -> bool:
    """Unzip the archive that holds `path`, from a folder above it. Return whether there was one.

    An archive is unzipped in its own folder, or in a folder named after it.
    """
    if os.path.lexists(path):
        return False
    damaged = None
    for folder in (each for each in path.parents if each.is_relative_to(root)):
        for file in sorted(folder.glob("*.zip")):
            try:
                with zipfile.ZipFile(file) as archive:
                    if any(_unzip(archive, base, path) for base in (folder, folder / file.stem)):
                        return True
            except Exception as error:  # zipfile and its codecs raise many unrelated exceptions
                damaged = damaged or f"{file} cannot be unzipped: {error}"
    if damaged:
        raise Unconvertible(f"lacks {path}, and {damaged}. Fetch it again.")
    return False


def _unzip(archive: zipfile.ZipFile, base: Path, wanted: Path) -> bool:
    names = archive.namelist()
    if not any((base / name).is_relative_to(wanted) for name in names):
        return False
    archive.extractall(base, [name for name in names if not os.path.lexists(base / name)])
    return os.path.lexists(wanted)
