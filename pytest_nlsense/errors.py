"""Faults that are the user's to mend. Each is shown as its message alone, with no traceback."""

import contextlib
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path

from pytest_nlsense.text import shown_path


class NlsenseError(Exception):
    """Bad input. The message names the cause and the fix."""


class TaskError(NlsenseError):
    """A task file, its data or its reference is at fault: the task's cases are `broken`."""


class DataUnavailable(TaskError):
    """A task's data has to be downloaded and has not been: its check is skipped."""


class TooLargeToScore(NlsenseError):
    """An exact score would take too long: the case is a `limit`."""


class ExtensionError(NlsenseError):
    """A hook, or something that it returned, is at fault."""


@contextlib.contextmanager
def extension_errors(extension: str, kind: type[NlsenseError] = ExtensionError) -> Iterator[None]:
    """Turn an extension's exception into an error that says whose it is, and where."""
    try:
        yield
    except NlsenseError:
        raise
    except (Exception, SystemExit) as error:
        raise kind(*extension_error(extension, error).args) from error


def extension_error(extension: str, error: BaseException) -> ExtensionError:
    last = traceback.extract_tb(error.__traceback__)[-1]
    if isinstance(error, SyntaxError) or Path(last.filename).is_relative_to(Path(__file__).parent):
        # The place is in the message already, or it is ours: a method that was not overridden.
        missing = f"it has no method `{last.name}`." * isinstance(error, NotImplementedError)
        return ExtensionError(f"{extension} raised {type(error).__name__}: {missing or error}")
    place = f"{shown_path(last.filename)}:{last.lineno}"
    return ExtensionError(f"{extension} raised {type(error).__name__}: {error} (at {place})")


def name_of(extension: object) -> str:
    kind = type(extension)
    module = kind.__module__.partition("@")[0]  # less what keeps the packs' conftests apart
    return f"{getattr(extension, 'name', '')!r} ({module}.{kind.__qualname__})"


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a slip for, if any is close."""
    import difflib

    by_folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.6)
    return by_folded[close[0]] if close else None


def did_you_mean(word: str, choices: Iterable[str], noun: str = "choices") -> str:
    """A sentence that offers the nearest choice, or else lists them."""
    names = list(choices)
    if close := nearest(word, names):
        return f"Did you mean {close!r}?"
    if not names:
        return f"There are no {noun}."
    more = f" and {len(names) - 20} more" if len(names) > 20 else ""
    return f"The {noun} are {', '.join(names[:20])}{more}."
