"""Name the files of a report folder, and move an earlier run's files to `previous/`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pytest_nlsense.atomic import remove_temp_files
from pytest_nlsense.errors import NlsenseError

RUN = "run.json"
JOURNAL = "cases.jsonl"
SET_ASIDE = "set-aside.jsonl"  # finished cases that the last resumed run did not select
REPORT = "report.json"
CSV = "cases.csv"
HTML = "report.html"
QUESTIONS = "questions.jsonl"
PREVIOUS = "previous"

# Bytes near the start of each file that identify it as ours. A valid run.json identifies the
# whole folder, so it is listed last, and therefore moved last.
_SIGNATURES = {
    HTML: b'content="pytest-nlsense',
    CSV: b"id,task,domain,",
    REPORT: b'"pytest-nlsense"',
    SET_ASIDE: b'"format"',
    JOURNAL: b'"format"',
    RUN: b'"pytest-nlsense"',
}


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Convert an OSError into an error message that names `path` and suggests a fix."""
    try:
        yield
    except OSError as error:
        raise NlsenseError(
            f"Cannot write the report to {path}: {error.strerror or error}. "
            "Free some space or choose a writable folder. The existing files are kept."
        ) from None


def remove_leftovers(folder: Path) -> None:
    """Delete the temporary files of a run that was killed while it wrote its reports."""
    for name in (*_SIGNATURES, QUESTIONS):
        remove_temp_files(folder / name)


def existing_report_files(folder: Path) -> list[Path]:
    """List an earlier run's files. Raise if a user's file has the name of a report file."""
    found = [folder / name for name in _SIGNATURES if os.path.lexists(folder / name)]
    if not _has_signature(folder / RUN, _SIGNATURES[RUN]):
        for path in found:
            if not _has_signature(path, _SIGNATURES[path.name]):
                raise NlsenseError(
                    f"{path} was not written by pytest-nlsense, and the report would replace it. "
                    "Move it, or choose another report folder."
                )
    # Only `nlsense eval` writes this file, so a user's file with the same name is left alone.
    questions = [folder / QUESTIONS] if _has_signature(folder / QUESTIONS, b'{"format":') else []
    return [*sorted(folder.glob("replies.sqlite*")), *questions, *found]


def _has_signature(path: Path, signature: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(1024)
    return not start or signature in start


def move_to_previous(folder: Path) -> None:
    """Move the run in `folder` to `previous/`."""
    files = existing_report_files(folder)
    previous = folder / PREVIOUS
    has_cases = (folder / JOURNAL).is_file() and (folder / JOURNAL).stat().st_size > 0
    if not files:
        return
    if not _has_finished(folder) and _has_finished(previous):
        # A run that never finished must not overwrite the last one that did.
        if not has_cases:
            _remove(files)
            return
        _move(existing_report_files(previous), previous / PREVIOUS)
    _move(files, previous)


def _has_finished(folder: Path) -> bool:
    """Return whether the run finished. An interrupted run may also have a `report.json`."""
    if not (folder / REPORT).is_file():
        return False
    with (folder / REPORT).open("rb") as file:
        return b'"finished": null' not in file.read(4096)


def _move(files: list[Path], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    _remove(existing_report_files(folder))
    for path in files:
        path.replace(folder / path.name)


def _remove(files: list[Path]) -> None:
    for path in files:
        path.unlink()
