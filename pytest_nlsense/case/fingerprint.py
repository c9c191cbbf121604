"""Hash what a verdict depends on, so that a resumed run can reuse unchanged cases."""

import contextlib
import hashlib
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from pytest_nlsense import __version__
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.sandbox.execution import Program
from pytest_nlsense.scoring.metric import Metric

PACKAGE_DIR = os.path.dirname(os.path.dirname(__file__)) + os.sep
_MAX_HASHED_BYTES = 1 << 18


def digest(values: object, extra: bytes = b"") -> str:
    """Hash JSON-serializable values, followed by `extra`."""
    try:
        encoded = msgspec.json.encode(values)
    except UnicodeError:
        encoded = ascii(values).encode()
    hashed = hashlib.sha256(encoded)
    hashed.update(extra)
    return hashed.hexdigest()[:32]


def run_digest(run: Settings, guards: Sequence[str]) -> str:
    """Hash the settings that can change a verdict."""
    private = set(map(os.path.realpath, run.private if run.paths else ()))
    options = (run.metric, run.threshold, run.timeout, run.memory, run.model_calls, run.update)
    rest = (run.output_items, guards, run.models.fingerprint(), files_digest(run.paths, private))
    return digest((__version__, options, run.deadlines, rest))


def metric_digest(metric: Metric) -> str:
    """Hash the file that defines an extension's metric. The version covers the built-in ones."""
    code = getattr(metric.score, "__code__", None)
    if code is None or code.co_filename.startswith(PACKAGE_DIR):
        return files_digest([])
    return files_digest([code.co_filename])


def program_identity(program: Program) -> tuple[str, ...]:
    """Return the values that identify a program, wherever its file is."""
    mode = program.driver_source or os.path.basename(program.driver_file)
    return program.source, mode, files_digest(program.siblings)


def files_digest(paths: Iterable[str], private: Collection[str] = ()) -> str:
    """Hash the files under `paths`. Use a large file's size and mtime instead of its content."""
    hashed = hashlib.sha256()
    for file in (file for path in paths for file in _files_under(path, private)):
        with contextlib.suppress(OSError):
            stat = file.stat()
            is_small = stat.st_size < _MAX_HASHED_BYTES
            content = file.read_bytes() if is_small else b"%d" % stat.st_mtime_ns
            hashed.update(b"%b %d %b" % (os.fsencode(file.name), stat.st_size, content))
    return hashed.hexdigest()


def _files_under(path: str, private: Collection[str]) -> Iterator[Path]:
    if os.path.isfile(path):
        yield Path(path)
    for parent, folders, names in os.walk(path):
        if "pyvenv.cfg" in names:
            folders.clear()
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith((".", "__pycache__"))
            and os.path.join(parent, name) not in private
        )
        files = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (file for file in files if str(file) not in private and file.is_file())
