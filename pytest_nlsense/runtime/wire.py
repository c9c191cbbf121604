"""The JSON messages that pass into and out of the sandbox.

The input is a `RunSpec` line, a `FeedHeader` line, and then `Chunk` lines. The output is a shared
buffer: the index of the current input, then one `[kind, input index, time, payload]` line for each
event. The buffer outlives the process, so items emitted before a crash or a kill are kept.

A live run has a pipe each way instead, and the kind of an item is the name of its output.
"""

from typing import Any

from msgspec import Struct

HEADER_BYTES = 8
# Room for the last reports when the items have filled their share of the buffer.
RESERVE_BYTES = 256 * 1024

# A kind from 0 up is an item of the output with that index. The others, with their payloads:
DONE = -1  # the number of faults
FAULT = -2  # a Fault
UNDECLARED = -3  # the name of a stream that the task does not declare
OUTPUT_FULL = -4  # None
STOPPED_AT = -5  # the agent's frames when it was told to stop
DEADLOCK = -6  # a list of Stack
READY = -7  # None: a live agent is waiting for the first time
NOT_STARTED = -8  # None: a live agent failed before it asked for an input
ASKED_FOR = -9  # the name of a stream that a live agent without a task wants to read

# The one output of a replay that declares none. Each of its items is `[stream, item]`.
ANY_OUTPUT = "*"

GATEWAY_ADDRESS = ("127.0.0.1", 8471)  # not a real port: network.py intercepts it


class Frame(Struct, frozen=True, array_like=True):
    file: str
    line: int
    function: str
    text: str


class Stack(Struct, frozen=True, array_like=True):
    """Where a thread or an asyncio task is waiting."""

    name: str
    frames: list[Frame]


class Fault(Struct, frozen=True):
    """An exception that the agent did not catch."""

    phase: str  # "load", "start", "run" or "stop"
    type: str
    message: str
    frames: list[Frame] = []
    subject: str | None = None  # the missing key, module or name, or the refused file
    errno: int | None = None


class FeedHeader(Struct, frozen=True):
    """What a program is told about its streams and its clock before the first input."""

    inputs: list[str]
    outputs: list[str]
    start: float
    end: float = 0.0  # a live run learns it from its last chunk
    length: int = 0  # the number of inputs; in a live run, of the table rows that come first
    tick: float | None = None
    media: list[tuple[str, str, str]] = []  # the input, the field, and the field's type
    timezone: str = "UTC"  # a value for the TZ variable
    is_live: bool = False
    accepts_any_stream: bool = False  # a live run without a task


class Chunk(Struct, frozen=True, array_like=True):
    """Consecutive inputs, as the program may see them."""

    first: int = 0  # the index of the first one; in a live run, its line number
    names: list[str] = []
    streams: list[int] = []  # indexes into `names`
    times: list[float] = []
    items: list[Any] = []
    end: float | None = None  # set in the last chunk of a live run, which has no inputs


class EntryPoint(Struct, frozen=True):
    """An agent that is imported from the user's package, and not run as a file."""

    module: str
    name: str
    root: str  # the real path of its top-level package, or of the module if it is in none
    params: bytes  # a pickled dict of keyword arguments
    calls_instance: bool  # whether a class is built first, and then used as the function


class RunSpec(Struct, frozen=True):
    source: str
    filename: str
    driver_file: str
    driver_source: str
    seed: int
    start_only: bool
    siblings: list[str]  # the `_*` files beside the agent
    import_paths: list[str]
    gateway: tuple[str, int]
    scratch: str
    media_dir: str
    environment: dict[str, str]
    cpu_seconds: float
    memory_bytes: int
    scratch_bytes: int
    output_items: int
    output_bytes: int
    entry_point: EntryPoint | None = None
