"""The data model of a parsed task file. All paths are absolute."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct

from pytest_nlsense.tasks.suites import Suite

FieldType = Literal["text", "label", "number", "bool", "time", "json", "image", "images", "audio"]
MEDIA_TYPES = ("image", "images", "audio")
Streams = dict[str, list[Any]]
# The hidden field in which --nlsense-update stores when an item is due.
STORED_DUE = "_due"
# The hidden field in which a recorded or copied input stores when an item arrives.
ARRIVAL_FIELD = "_at"
TYPE_BY_VALUE: dict[type, FieldType] = {str: "text", int: "number", float: "number", bool: "bool"}


def common_type(values: Iterable[Any]) -> FieldType:
    """Return the field type that all JSON values but None share, or else `json`."""
    types = {TYPE_BY_VALUE.get(type(value), "json") for value in values if value is not None}
    return types.pop() if len(types) == 1 else "json"


class Field(Struct, frozen=True, omit_defaults=True):
    name: str
    type: FieldType
    description: str = ""
    # Outputs only. With `relative`, the tolerance is a fraction of the expected value (2% is 0.02).
    key: bool = False
    tolerance: float | None = None
    relative: bool = False
    exact: bool = False  # case and spacing count
    # Inputs only.
    column: str | tuple[str, ...] | None = None  # several are joined with a space
    hidden: bool = False
    format: str | None = None
    timezone: str | None = None
    decimal: Literal[".", ","] | None = None
    unit: str | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        """Return the columns of the data file that this field is read from."""
        return self.column if isinstance(self.column, tuple) else (self.column or self.name,)


class Faults(Struct, frozen=True, omit_defaults=True):
    """What goes wrong with an input. The first four are shares of its items, from 0 to 1."""

    drop: float = 0.0
    duplicate: float = 0.0
    blank: float = 0.0
    delay: float = 0.0
    delay_up_to: float = 0.0
    outages: int = 0
    outage_seconds: float = 0.0


class Input(Struct, frozen=True, omit_defaults=True):
    """An input stream. Exactly one of `path`, `use` and `items` is set."""

    name: str
    description: str = ""
    path: str | None = None  # a file, `data.zip/inner.csv`, or a glob
    use: str | None = None  # the name of a source from a hook
    options: dict[str, Any] = {}  # the other keys beside `use`
    items: list[Any] | None = None
    records: str | None = None
    missing: tuple[str, ...] = ()
    fields: tuple[Field, ...] | None = None
    where: dict[str, Any] = {}
    time_field: str | None = None
    every: float | None = None  # this and `time_field` are both None if there is no `time` key
    sampled: bool = True
    recording_by: str | None = None  # the `by` of the task's recordings, unless this is a table
    arrivals: tuple[float, ...] | None = None  # the time of each of `items`, in epoch seconds
    faults: Faults | None = None

    @property
    def is_table(self) -> bool:
        """Check whether all of its items arrive before any timed item."""
        has_time = (self.time_field, self.every, self.arrivals) != (None, None, None)
        return not self.sampled and not has_time


class Output(Struct, frozen=True, omit_defaults=True):
    name: str
    description: str = ""
    fields: tuple[Field, ...] | None = None  # those that are compared; empty if all are hidden
    ordered: bool = True
    items: list[Any] | None = None
    path: str | None = None  # the expected items, as JSON Lines
    deadline: float | str | None = None  # seconds after an item is due, or a time field
    early: float | None = None
    due: str | None = None
    hidden: tuple[str, ...] = ()  # the names of time fields that only `due` and `deadline` read

    @property
    def written_out(self) -> bool:
        """Check whether the task lists the expected items, so that no reference is needed."""
        return self.items is not None or self.path is not None

    @property
    def lacks_its_file(self) -> bool:
        """Check whether the file of expected items has not been created yet."""
        return self.path is not None and not os.path.exists(self.path)


class Sample(Struct, frozen=True):
    how: Literal["consecutive", "random"]
    size: int


class Recordings(Struct, frozen=True):
    by: str  # a column, or "file"
    practice: tuple[str, ...]


class Limits(Struct, frozen=True):
    timeout: float = 10.0  # CPU seconds
    memory: int = 1024  # MiB
    model_calls: int = 1000
    output_items: int = 100_000


MAX_LIMITS = {"timeout": 1e7, "memory": 1e7, "model_calls": 1e9, "output_items": 1e8}


def default_threshold(uses_model: str | None) -> float:
    return 0.9 if uses_model else 1.0


class Task(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    description: str
    inputs: tuple[Input, ...]
    outputs: tuple[Output, ...]
    agent: str  # the stem of the agent files that it tests
    threshold: float
    domain: str = ""
    file: str | None = None  # None for a task built in code
    data_dir: str = "."  # the pack's raw_data/
    reference: str | None = None  # None if the task lists the expected items of every output
    solver: str | None = None
    metric: str = "aligned"
    sample: Sample | None = None
    run_on: float = 0.0
    tick: float | None = None
    timezone: str = "UTC"  # the agent's local zone
    uses_model: Literal["text", "image", "audio"] | None = None
    limits: Limits = Limits()
    difficulty: Literal["easy", "medium", "hard"] | None = None
    tags: tuple[str, ...] = ()
    suite: Suite = "core"
    modes: tuple[str, ...] = ()  # empty if any mode may solve it
    recordings: Recordings | None = None
    baselines: dict[str, float] = {}  # other answers' scores on the test split, by name

    def takes_mode(self, mode: str) -> bool:
        return not self.modes or mode in self.modes

    def mode_refusal(self, mode: str) -> str:
        """Return a sentence that says why the task does not take `mode`."""
        why = ", which could see the future" if mode == "batch" else ""
        return f"{self.name} takes no {mode} agent{why}. Its modes are: {', '.join(self.modes)}."


class Hit(Struct, frozen=True):
    """One occurrence of a fault."""

    stream: str
    kind: Literal["drop", "outage", "duplicate", "delay", "blank"]
    time: float  # when the item arrived, or when the first lost one would have
    seconds: float = 0.0  # the length of a delay or an outage
    count: int = 1  # the number of items
    index: int = -1  # the item's place on the timeline, or -1 if it was lost


class Timeline(Struct, frozen=True):
    """A task's inputs for one seed, merged in order. The three sequences are parallel.

    Items still hold their hidden fields. An image or audio field holds its file's absolute path,
    and an `images` field a list of them.
    """

    streams: list[int]  # indexes into Task.inputs
    times: list[float]  # epoch seconds; they never decrease
    items: Sequence[Any]  # if there are many, each is built on demand
    start: float  # the clock before the first item
    end: float  # the last item's time plus `run_on`
    files: tuple[str, ...] = ()  # the data files that were read, which no agent may open
    warnings: tuple[str, ...] = ()
    recording: str | None = None
    every: dict[int, float] = {}  # by input: the seconds between frames or clips
    hits: tuple[Hit, ...] = ()  # in time order
