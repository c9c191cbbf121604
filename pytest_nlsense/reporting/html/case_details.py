"""What a click on a case shows, packed in chunks that the page unpacks on demand."""

import base64
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

import msgspec

from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.reporting.html.diff_budget import Allowance
from pytest_nlsense.reporting.html.diff_table import KINDS, diff_table, tally
from pytest_nlsense.reporting.json_format import json_bytes
from pytest_nlsense.reporting.run_info import DeclaredTask
from pytest_nlsense.reporting.summary import ATTEMPTED
from pytest_nlsense.result import CaseResult, Series, Trace
from pytest_nlsense.scoring.diff import StreamDiff, diff_streams
from pytest_nlsense.scoring.field_comparison import streams_to_score
from pytest_nlsense.scoring.values import read_time
from pytest_nlsense.tasks.task import Output
from pytest_nlsense.text import cut_middle, printable

CHUNK = 100  # cases
_MOST_PAIRS = 4_000_000
_MOST_MARKS = 100  # of each kind, on a lane
_LONGEST_TEXT = 8_000
_LONGEST_CODE = 40_000

Mark = tuple[float, str]
# A task's cases share most of their times.
_read_time = lru_cache(maxsize=4096)(read_time)


def packed_details(
    cases: Sequence[CaseResult], whole: Iterable[CaseResult], tasks: Mapping[str, DeclaredTask]
) -> Iterator[str]:
    """Base64 of zlib of JSON, a chunk at a time. `whole` is `cases` with their bulky keys."""
    allowance = Allowance(cases)
    remaining = iter(whole)
    while True:
        chunk = _Chunk(allowance)
        for case in islice(remaining, CHUNK):
            chunk.add(case, tasks[case.task])
        if not chunk.cases:
            return
        yield chunk.packed()


class _Chunk:
    """Neighbouring cases. What several have in common is worked out and stored once."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self.cases: list[dict[str, Any]] = []
        self._shared: dict[bytes, int] = {}
        self._streams: dict[int, tuple[int, bool]] = {}

    def add(self, case: CaseResult, task: DeclaredTask) -> None:
        inputs = [_named_safely(series) for series in (case.trace.inputs if case.trace else ())]
        self.cases.append(
            {
                "threshold": case.threshold,
                "metric": printable(case.metric or ""),
                "code_similarity": case.code_similarity,
                "calls": case.usage.calls,
                "message": _excerpt(case.message, _LONGEST_TEXT),
                "stdout": _excerpt(case.stdout, _LONGEST_TEXT),
                "code": _excerpt(case.code, _LONGEST_CODE),
                "inputs": self._share(inputs),
                "streams": self._streams_of(case, task),
            }
        )

    def packed(self) -> str:
        data = json_bytes({"shared": list(map(msgspec.Raw, self._shared)), "cases": self.cases})
        return base64.b64encode(zlib.compress(data, 3)).decode()

    def _share(self, value: Any) -> int:
        return self._shared.setdefault(json_bytes(value), len(self._shared))

    def _streams_of(self, case: CaseResult, task: DeclaredTask) -> int:
        if case.status not in ATTEMPTED:
            return self._share([])
        times = case.trace and (case.trace.expected, case.trace.actual)
        key = hash(json_bytes([case.task, case.expected, case.outputs, times]))
        known = self._streams.get(key)
        tabled = bool(known and known[1]) or self._allowance.grants(case)
        if not known or tabled > known[1]:
            self._streams[key] = self._share(list(_streams(case, task, tabled))), tabled
        return self._streams[key][0]


def _named_safely(series: Series) -> Series:
    field = series.field and printable(series.field)
    return Series(printable(series.stream), field, series.times, series.values)


def _excerpt(text: str, limit: int) -> str:
    """The start and the end, where a traceback has its cause."""
    text = cut_middle(text, limit, "[{} characters left out; cases.jsonl has them]")
    return text if text.replace("\n", "").isprintable() else printable(text)


def _streams(case: CaseResult, task: DeclaredTask, tabled: bool) -> Iterator[dict[str, Any]]:
    for output, expected, actual in streams_to_score(case.expected, case.outputs, task.outputs):
        diff = _diff(output, expected, actual, case) if tabled else None
        wanted, got = _kinds(diff, len(expected), len(actual))
        trace = case.trace or Trace()
        emitted = [side.get(output.name, []) for side in (trace.expected, trace.actual)]
        columns, rows = diff_table(diff, output, expected, actual) if diff else ([], [])
        stamp = _time_field(output, expected)
        # Items with no time that all came at once are spread out, from 0 to 1, in their order.
        by_order = not stamp and any(len(side) > 1 and side[0] == side[-1] for side in emitted)
        if by_order:
            most = max(len(expected), len(actual))
            emitted = [[round((place + 0.5) / most, 4) for place in range(most)]] * 2
        yield {
            "by_order": by_order,
            "name": printable(output.name),
            "tally": diff and tally(diff),
            "columns": columns,
            "rows": rows,
            "expected_marks": _marks(expected, wanted, stamp, emitted[0]),
            "actual_marks": _marks(actual, got, stamp, emitted[1]),
        }


def _diff(
    output: Output, expected: list[Any], actual: list[Any], case: CaseResult
) -> StreamDiff | None:
    with suppress(TooLargeToScore, RecursionError):
        if len(expected) * len(actual) <= _MOST_PAIRS or expected == actual:
            return diff_streams(case.expected, case.outputs, [output])[0]
    return None


def _kinds(
    diff: StreamDiff | None, expected: int, actual: int
) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    """The indexes of the expected and of the actual items, by what became of them."""
    if diff is None:
        return {"unaligned": list(range(expected))}, {"unaligned": list(range(actual))}
    sides: tuple[dict[str, list[int]], dict[str, list[int]]] = {}, {}
    for row in diff.rows:
        for side, start in zip(sides, (row.expected_index, row.actual_index), strict=True):
            if start is not None:
                side.setdefault(KINDS[row.kind], []).extend(range(start, start + row.count))
    return sides


def _time_field(output: Output, expected: list[Any]) -> str | None:
    """The field that says when an item happened, since a batch agent emits all at the end."""
    if output.fields:
        stamps = [field for field in output.fields if field.type == "time"]
        return next((field.name for field in sorted(stamps, key=lambda one: not one.key)), None)
    first = expected[0] if expected and isinstance(expected[0], dict) else {}
    texts = (name for name, value in first.items() if isinstance(value, str) and ":" in value)
    return next((name for name in texts if read_time(first[name]) is not None), None)


def _marks(
    items: list[Any], kinds: dict[str, list[int]], stamp: str | None, emitted: list[float]
) -> list[Mark]:
    marks = []
    for kind, indexes in kinds.items():
        for index in indexes[:: -(-len(indexes) // _MOST_MARKS) or 1]:
            item = items[index]
            value = item.get(stamp) if stamp and isinstance(item, dict) else None
            time = _read_time(value) if isinstance(value, str) else read_time(value)
            if time is None and index < len(emitted):
                time = emitted[index]
            if time is not None:
                marks.append((time, kind))
    return marks
