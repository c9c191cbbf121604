"""The files of a report folder: their names, and replacing them without losing any."""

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
SPREADSHEET = "cases.csv"
PAGE = "report.html"
QUESTIONS = "questions.jsonl"
PREVIOUS = "previous"

# What the start of each file holds when it is ours. run.json is last, as it vouches for the rest.
_MARKS = {
    PAGE: b'content="pytest-nlsense',
    SPREADSHEET: b"id,task,domain,",
    REPORT: b'"pytest-nlsense"',
    SET_ASIDE: b'"format"',
    JOURNAL: b'"format"',
    RUN: b'"pytest-nlsense"',
}


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    """Turn the system's refusal into one error that says what to do."""
    try:
        yield
    except OSError as error:
        raise NlsenseError(
            f"Cannot write the report to {place}: {error.strerror or error}. "
            "Free some space or choose a folder that can be written; what was there is kept."
        ) from None


def remove_leftovers(folder: Path) -> None:
    """Delete the temporary files of a run that was killed while it wrote its reports."""
    for name in (*_MARKS, QUESTIONS):
        remove_temp_files(folder / name)


def own_files(folder: Path) -> list[Path]:
    """What an earlier run left in `folder`. Raises if a file of the user's has one of our names."""
    found = [folder / name for name in _MARKS if os.path.lexists(folder / name)]
    if not _is_ours(folder / RUN, _MARKS[RUN]):
        for path in found:
            if not _is_ours(path, _MARKS[path.name]):
                raise NlsenseError(
                    f"{path} was not written by pytest-nlsense, and the report would replace it. "
                    "Move it, or choose another report folder."
                )
    # Only `nlsense eval` writes this one, so a file of the user's may have its name.
    questions = [folder / QUESTIONS] if _is_ours(folder / QUESTIONS, b'{"format":') else []
    return [*sorted(folder.glob("replies.sqlite*")), *questions, *found]


def _is_ours(path: Path, mark: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(1024)
    return not start or mark in start


def retire(folder: Path) -> None:
    """Move the run in `folder` to `previous/`."""
    files = own_files(folder)
    previous = folder / PREVIOUS
    has_cases = (folder / JOURNAL).is_file() and (folder / JOURNAL).stat().st_size > 0
    if not files:
        return
    if not _has_finished(folder) and _has_finished(previous):
        # A run that never finished must not push out the last one that did.
        if not has_cases:
            _remove(files)
            return
        _move(own_files(previous), previous / PREVIOUS)
    _move(files, previous)


def _has_finished(folder: Path) -> bool:
    """Ctrl-C and `nlsense report` also leave a report.json, but with no time of finishing."""
    if not (folder / REPORT).is_file():
        return False
    with (folder / REPORT).open("rb") as file:
        return b'"finished": null' not in file.read(4096)


def _move(files: list[Path], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    _remove(own_files(folder))
    for path in files:
        path.replace(folder / path.name)


def _remove(files: list[Path]) -> None:
    for path in files:
        path.unlink()
