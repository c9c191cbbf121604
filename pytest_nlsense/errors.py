"""Errors that the user can fix, shown without a traceback, and helpers for their messages."""

import contextlib
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path

from pytest_nlsense.text import printable, shown_path


class NlsenseError(Exception):
    """Bad input. The message names the cause and the fix."""

    def __str__(self) -> str:
        return printable(super().__str__())  # it may quote a task, an agent or a model


class TaskError(NlsenseError):
    """A task file, its data or its reference is invalid. The task's cases are `broken`."""


class DataUnavailable(TaskError):
    """A task's data has not been downloaded yet. Its check is skipped."""


class TooLargeToScore(NlsenseError):
    """Computing an exact score would take too long. The case gets the status `limit`."""


class ExtensionError(NlsenseError):
    """A hook, or an object that it returned, failed or is invalid."""


@contextlib.contextmanager
def extension_errors(extension: str, kind: type[NlsenseError] = ExtensionError) -> Iterator[None]:
    """Re-raise an extension's exception as an error that names the extension and the line."""
    try:
        yield
    except NlsenseError:
        raise
    except (Exception, SystemExit) as error:
        raise kind(*extension_error(extension, error).args) from error


def extension_error(extension: str, error: BaseException) -> ExtensionError:
    last = traceback.extract_tb(error.__traceback__)[-1]
    if isinstance(error, SyntaxError) or Path(last.filename).is_relative_to(Path(__file__).parent):
        # Omit the location: the message has it, or it is in a base class of this package.
        is_abstract = isinstance(error, NotImplementedError)
        detail = f"it has no method `{last.name}`." if is_abstract else error
        return ExtensionError(f"{extension} raised {type(error).__name__}: {detail}")
    place = f"{shown_path(last.filename)}:{last.lineno}"
    return ExtensionError(f"{extension} raised {type(error).__name__}: {error} (at {place})")


def name_of(extension: object) -> str:
    """Return an extension's name and class, for an error message."""
    kind = type(extension)
    module = kind.__module__.partition("@")[0]  # a pack's conftest is imported as conftest@HASH
    return f"{getattr(extension, 'name', '')!r} ({module}.{kind.__qualname__})"


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that `word` is most likely a typo of, or None."""
    import difflib

    by_folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.6)
    return by_folded[close[0]] if close else None


def did_you_mean(word: str, choices: Iterable[str], noun: str = "choices") -> str:
    """Return a sentence that suggests the nearest choice, or else lists the choices."""
    names = list(choices)
    if close := nearest(word, names):
        return f"Did you mean {close!r}?"
    if not names:
        return f"There are no {noun}."
    more = f" and {len(names) - 20} more" if len(names) > 20 else ""
    return f"The {noun} are {', '.join(names[:20])}{more}."
