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

    @classmethod
    def of(cls, file: object) -> "EmptyFileError":
        return cls(f"{file} is empty. Export it again, or point `source` at another file.")


class RecordsNeededError(TaskError):
    """The task must say where in a nested file the rows are. The likeliest choice is first."""

    def __init__(self, message: str, choices: list[str]) -> None:
        super().__init__(message)
        self.choices = choices


class OptionNeededError(TaskError):
    """A file has several sheets or tables, and the task must choose. The largest is first."""

    def __init__(self, file: object, use: str, key: str, choices: list[str]) -> None:
        super().__init__(
            f"{file} has several {key}s: {list_choices(choices)}. Choose one, as in "
            f'`source: {{use: {use}, path: FILE, {key}: "{choices[0]}"}}`.'
        )
        self.use, self.key, self.choices = use, key, choices


def list_choices(choices: list[str]) -> str:
    return ", ".join(choices[:10]) + (f" and {len(choices) - 10} more" if choices[10:] else "")


@contextmanager
def as_task_errors(prefix: str = "") -> Iterator[None]:
    """Re-raise these errors as printable TaskErrors. Other subclasses pass through."""
    try:
        yield
    except TaskError as error:
        if type(error) is not TaskError and type(error).__module__ != __name__:
            raise
        raise TaskError(printable(f"{prefix}{error}")) from error.__cause__
