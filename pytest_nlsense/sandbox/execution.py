"""A program to run in the sandbox, and the record of what it did."""

from typing import Literal

from msgspec import Struct

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.runtime import wire
from pytest_nlsense.tasks.task import Streams

LimitName = Literal[
    "cpu", "real time", "pytest-timeout", "memory", "threads", "scratch", "output", "deadlock"
]

MAX_DEPTH = 64  # of an output item's nesting
# The number of values is limited too, because 64 MiB of `[],` would decode to gigabytes.
VALUES_PER_ITEM = 20


class SandboxError(NlsenseError):
    """The sandbox itself failed. The program is not at fault."""


class Program(Struct, frozen=True):
    source: str
    filename: str
    driver_file: str
    driver_source: str = ""
    siblings: tuple[str, ...] = ()
    entry_point: wire.EntryPoint | None = None


class LocatedFault(Struct, frozen=True):
    """An exception, and the input that was being processed when it was raised."""

    fault: wire.Fault
    input_index: int  # an index into the timeline, or -1


class Execution(Struct, frozen=True, kw_only=True):
    """What a program did. Only `exceeded_limit` and `exit_code` are observed from outside."""

    outputs: Streams
    causes: dict[str, list[int]]  # for each output item, the index of the current input
    times: dict[str, list[float]]
    finished: bool = False
    corrupt: bool = False
    faults: tuple[LocatedFault, ...] = ()
    fault_count: int = 0
    undeclared: tuple[str, ...] = ()
    input_index: int = -1
    stopped_at: tuple[wire.Frame, ...] = ()
    deadlocked: tuple[wire.Stack, ...] = ()
    exceeded_limit: LimitName | None = None
    outer_seconds: float | None = None  # the time that pytest-timeout allowed
    exit_code: int = 0
    stdout: str = ""
    exception: BaseException | None = None  # set only with isolation off, for the debugger

    @property
    def clean(self) -> bool:
        """Whether the program ran to the end with no error, within its limits."""
        crashed = self.faults or self.fault_count or self.exit_code
        return self.finished and not (crashed or self.corrupt or self.exceeded_limit)
