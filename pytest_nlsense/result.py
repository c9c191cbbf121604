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
# In `cases.jsonl` but not in `report.json`.
BULKY_KEYS = ("outputs", "expected", "stdout", "code", "trace")


class Usage(Struct, frozen=True):
    """Model usage. Of the `calls`, `stored` were cache hits and `refused` got an HTTP error."""

    calls: int = 0
    stored: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    refused: int = 0


def total_usage(usages: Iterable[Usage]) -> Usage:
    return Usage(*map(sum, zip(*(astuple(usage) for usage in usages if usage.calls), strict=True)))


class Series(Struct, frozen=True):
    """An input field over time, downsampled for plotting. With no field, only arrival times."""

    stream: str
    field: str | None
    times: list[float]
    values: list[float]


class Trace(Struct, frozen=True):
    """The times, in epoch seconds, of the inputs and of each emitted item."""

    inputs: tuple[Series, ...] = ()
    expected: dict[str, list[float]] = {}
    actual: dict[str, list[float]] = {}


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
    outputs: dict[str, list[Any]] = {}
    expected: dict[str, list[Any]] = {}
    stdout: str = ""
    code: str = ""
    trace: Trace | None = None
