"""Describe an agent's exception, keeping only the agent's own stack frames."""

import linecache
import os
import sys
import traceback
from collections.abc import Iterable
from types import FrameType

from pytest_nlsense.runtime.serialize import NotData
from pytest_nlsense.runtime.wire import Fault, Frame

_LIBRARIES = (
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
    os.path.dirname(os.__file__) + os.sep,
    *(entry + os.sep for entry in sys.path if entry.endswith("-packages")),
    "<",
)
_MAX_FRAMES = 12


class AgentError(Exception):
    """The agent breaks the contract of its mode."""


class UnknownStream(LookupError):
    def __init__(self, name: str, inputs: list[str], outputs: list[str], noun: str) -> None:
        rest = f"; the outputs are {', '.join(outputs)}" if outputs else ""
        super().__init__(f"there is no {noun} {name!r}. The inputs are {', '.join(inputs)}{rest}.")
        self.name = name


def own_frames(stack: Iterable[tuple[FrameType, int]], filename: str) -> list[Frame]:
    places = [
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in stack
        if frame.f_code.co_filename == filename
        or not frame.f_code.co_filename.startswith(_LIBRARIES)
    ]
    return [
        Frame(file, line, function, linecache.getline(file, line).strip()[:200])
        for file, line, function in places[-_MAX_FRAMES:]
    ]


def describe(error: BaseException, phase: str, filename: str) -> Fault:
    frames = own_frames(traceback.walk_tb(error.__traceback__), filename)
    if not frames and not isinstance(error, AgentError | NotData | SyntaxError):
        # No frame is the agent's, so a plugin's driver may be at fault.
        stack = traceback.extract_tb(error.__traceback__)
        drivers = [each for each in stack if each.filename.startswith("<driver ")]
        frames = [Frame(each.filename, each.lineno or 0, each.name, "") for each in drivers]
    try:
        message = str(error)
    except Exception:
        message = ""
    subject: object = None
    if isinstance(error, SyntaxError):
        message = str(error.msg or "")
        file, line = error.filename or filename, error.lineno or 0
        frames.append(Frame(file, line, "<module>", (error.text or "").strip()[:200]))
    elif isinstance(error, KeyError) and error.args:
        subject = error.args[0]
    elif isinstance(error, ModuleNotFoundError | NameError | AttributeError | UnknownStream):
        subject = error.name
    elif isinstance(error, OSError):
        subject = error.filename
    errno = _errno(error)
    subject = subject[:500] if isinstance(subject, str) else None
    return Fault(phase, type(error).__name__, message[:2000], frames, subject, errno)


def _errno(error: BaseException | None) -> int | None:
    """Find the system's error number, even if a library wrapped it in its own exception."""
    for _ in range(8):
        if error is None:
            break
        if isinstance(error, OSError) and isinstance(error.errno, int):
            return error.errno
        error = error.__cause__ or error.__context__
    return None
