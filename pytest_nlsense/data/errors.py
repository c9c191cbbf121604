"""The errors that the data readers raise and catch among themselves."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pytest_nlsense.errors import TaskError
from pytest_nlsense.text import printable


class CastError(Exception):
    """A value cannot be cast. The message follows the value, as "is not a number" does."""


class CellError(TaskError):
    """A CastError with the file, line and column of its cell."""

    def __init__(self, message: str, cell: Any, problem: str) -> None:
        super().__init__(message)
        self.cell, self.problem = cell, problem


class EmptyFileError(TaskError):
    """A file is empty. For one file of a glob, this becomes a warning."""


class RecordsNeededError(TaskError):
    """A JSON file holds one object, and the task must say where its list of rows is."""

    def __init__(self, name: str, paths: list[str]) -> None:
        others = f" (other lists: {', '.join(paths[1:6])})" if paths[1:] else ""
        super().__init__(
            f"{name} holds one object, not a list. Say where its items are with "
            f"`records: {paths[0]}`{others}, or name its keys in `fields` to make it one item."
        )
        self.path = paths[0]


@contextmanager
def as_task_errors(prefix: str = "") -> Iterator[None]:
    """Re-raise these errors as printable TaskErrors. Other subclasses pass through."""
    try:
        yield
    except TaskError as error:
        if type(error) not in (TaskError, CellError, EmptyFileError, RecordsNeededError):
            raise
        raise TaskError(printable(f"{prefix}{error}")) from error.__cause__
