"""The faults that the readers tell apart, and how each reaches the user."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pytest_nlsense.errors import TaskError
from pytest_nlsense.text import printable


class Unreadable(Exception):
    """A value cannot be cast. The message goes on from the value: "is not a number. ..."."""


class CellFault(TaskError):
    def __init__(self, message: str, cell: Any, problem: str) -> None:
        super().__init__(message)
        self.cell, self.problem = cell, problem


class EmptyFile(TaskError):
    """Among the files of a glob, this is only worth a warning."""


class RecordsNeeded(TaskError):
    def __init__(self, name: str, paths: list[str]) -> None:
        others = f" (other lists: {', '.join(paths[1:6])})" if paths[1:] else ""
        super().__init__(
            f"{name} holds one object, not a list. Say where its items are with "
            f"`records: {paths[0]}`{others}, or name its keys in `fields` to make it one item."
        )
        self.path = paths[0]


@contextmanager
def reported(prefix: str = "") -> Iterator[None]:
    """Let faults out as plain TaskErrors, safe to show. A source's own kinds pass unchanged."""
    try:
        yield
    except TaskError as error:
        if type(error) not in (TaskError, CellFault, EmptyFile, RecordsNeeded):
            raise
        raise TaskError(printable(f"{prefix}{error}")) from error.__cause__
