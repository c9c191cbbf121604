"""The result of one case. Every report is built from these records."""

from collections.abc import Iterable
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import astuple

FORMAT = 1
# Scores that are this close count as equal.
SCORE_EPSILON = 1e-9
Status = Literal["passed", "mismatch", "error", "limit", "missing", "skipped", "broken"]
STATUSES: tuple[Status, ...] = get_args(Status)
# The statuses of an agent that ran with no error and within its limits, and of any agent that ran.
CLEAN = frozenset({"passed", "mismatch"})
ATTEMPTED = CLEAN | {"error", "limit"}
# In `cases.jsonl` but not in `report.json`.
BULKY_KEYS = ("outputs", "emitted", "expected", "stdout", "code", "trace")


class Usage(Struct, frozen=True):
    """Model usage. Of the `calls`, `stored` were cache hits and `refused` got an HTTP error.

    `unknown` replies gave no token counts, and `truncated` ones were cut off at the token limit.
    For `truncated_prompts`, the endpoint counted far fewer tokens than it was sent.
    """

    calls: int = 0
    stored: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    refused: int = 0
    unknown: int = 0
    truncated: int = 0
    truncated_prompts: int = 0

    @property
    def tokens(self) -> int | None:
        """Return the total number of tokens, or None if some reply did not count its own."""
        total = self.prompt_tokens + self.completion_tokens
        # Release 0.1 had no `unknown`, and stored 0 tokens for such a reply.
        return None if self.unknown or (self.calls > self.refused and not total) else total

    def describe_tokens(self) -> str:
        """Return text such as `70 prompt and 30 completion tokens`."""
        known = f"{self.prompt_tokens:,} prompt and {self.completion_tokens:,} completion tokens"
        if self.tokens is not None:
            return known
        if not self.prompt_tokens + self.completion_tokens:
            return "tokens unknown"
        return f"at least {known} (unknown for {self.unknown:,} of the replies)"

    def describe_truncated_prompts(self) -> str:
        return (
            f"The endpoint seems to have read only part of {self.truncated_prompts:,} of the "
            "prompts, so scores may be lower. Raise the server's context length (for Ollama, set "
            "OLLAMA_CONTEXT_LENGTH), and run again without the stored replies."
        )


def total_usage(usages: Iterable[Usage]) -> Usage:
    return Usage(*map(sum, zip(*(astuple(usage) for usage in usages if usage.calls), strict=True)))


class Answers(Struct, frozen=True):
    """How a solver did on each question. `correct` has a 1 or a 0 for each, in order."""

    digest: str  # of the expected items, so that only the same questions are paired
    correct: str


class Series(Struct, frozen=True):
    """An input field over time, downsampled for plotting. With no field, only arrival times."""

    stream: str
    field: str | None
    times: list[float]
    values: list[float]
    gaps: list[int] = []  # the index of each point that follows missing data


class MediaFile(Struct, frozen=True):
    """An input's image or sound. `stamp` is the file's size and modification time."""

    field: str
    kind: Literal["image", "audio"]
    path: str
    stamp: tuple[int, int]


class InputItem(Struct, frozen=True, omit_defaults=True):
    """One input as an agent sees it, in shortened JSON."""

    index: int
    stream: str
    time: float
    text: str
    media: tuple[MediaFile, ...] = ()


class Cause(Struct, frozen=True):
    """The input behind a difference or, if `output` is None, behind an error or a limit."""

    output: str | None
    expected: int | None  # the indexes of the items that differ
    actual: int | None
    relation: str  # `cause`, `match` (by time or id), `before` or `current`
    inputs: tuple[InputItem, ...]  # that input, then any earlier frame or clip


class FaultMark(Struct, frozen=True):
    """Where the task's `faults` hit an input. `index` is -1 if the item was lost."""

    stream: str
    time: float
    seconds: float  # the length of an outage
    index: int
    text: str


class Windows(Struct, frozen=True):
    """When each expected item of a stream is due, and its deadline, in epoch seconds."""

    due: list[float]
    latest: list[float]
    early: float | None = None  # how long before it is due an item may be emitted; None is any time


class Latency(Struct, frozen=True):
    """The seconds from when the matched items were due to when they were emitted."""

    median: float
    max: float


class Trace(Struct, frozen=True):
    """The times, in epoch seconds, of the inputs and of each emitted item."""

    inputs: tuple[Series, ...] = ()
    expected: dict[str, list[float]] = {}
    actual: dict[str, list[float]] = {}
    windows: dict[str, Windows] = {}  # empty for a batch agent, and with deadlines off
    causes: tuple[Cause, ...] = ()
    faults: tuple[FaultMark, ...] = ()
    recordings: tuple["Trace", ...] = ()  # each one's `inputs`, `causes` and `faults`


class RecordingResult(Struct, frozen=True):
    """One recording's score, and how many of the case's items on each stream are its own."""

    name: str
    score: float
    expected: dict[str, int]
    actual: dict[str, int]


class CaseResult(Struct, frozen=True, kw_only=True):
    """The verdict on one agent, for one task, seed and repeat."""

    format: int = FORMAT
    id: str
    task: str
    domain: str = ""
    difficulty: str | None = None
    tags: tuple[str, ...] = ()
    mode: str
    candidate: str
    sample: int | None = None
    seed: int = 0
    repeat: int = 0
    status: Status
    score: float | None = None
    threshold: float | None = None
    metric: str | None = None
    message: str = ""
    seconds: float = 0.0
    code_similarity: float | None = None
    usage: Usage = Usage()
    fingerprint: str = ""
    resumed: bool = False
    suite: str = "core"
    split: str | None = None  # None if the task has no recordings
    recordings: tuple[RecordingResult, ...] = ()
    recordings_interval: tuple[float, float] | None = None  # 95%, of the pooled score
    faulty_task: bool | None = None  # broken by its task, data or reference; None in release 0.1
    answers: Answers | None = None
    timed: bool = False  # whether the score took deadlines into account
    latency: Latency | None = None
    content_score: float | None = None  # of a timed case: its score if time were not judged
    outputs: dict[str, list[Any]] = {}
    emitted: dict[str, list[str]] = {}  # the ISO time of each item in `outputs`
    expected: dict[str, list[Any]] = {}
    stdout: str = ""
    code: str = ""
    trace: Trace | None = None
