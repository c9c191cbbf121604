"""Pack the data of the case dialog into compressed chunks that the page decodes on demand."""

import base64
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

import msgspec

from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.reporting.formatting import format_score
from pytest_nlsense.reporting.html.diff_budget import DiffBudget
from pytest_nlsense.reporting.html.diff_table import CSS_CLASSES, diff_summary, diff_table
from pytest_nlsense.reporting.json_format import json_bytes
from pytest_nlsense.reporting.outcomes import ATTEMPTED
from pytest_nlsense.reporting.run_info import DeclaredTask
from pytest_nlsense.result import CaseResult, Series, Trace
from pytest_nlsense.scoring.diff import StreamDiff, diff_streams
from pytest_nlsense.scoring.field_comparison import streams_to_score
from pytest_nlsense.scoring.values import read_time
from pytest_nlsense.tasks.task import Output
from pytest_nlsense.text import cut_middle, printable

CHUNK_SIZE = 100  # cases
_MAX_PAIRS = 4_000_000
_MAX_MARKS = 100  # for each kind of mark, in one lane of the plot
_MAX_TEXT_CHARS = 8_000
_MAX_CODE_CHARS = 40_000

Mark = tuple[float, str]
# A task's cases share most of their times.
_read_time = lru_cache(maxsize=4096)(read_time)


def packed_details(
    cases: Sequence[CaseResult], full_cases: Iterable[CaseResult], tasks: Mapping[str, DeclaredTask]
) -> Iterator[str]:
    """Yield chunks of JSON, compressed with zlib and encoded in base64.

    `full_cases` yields the same cases as `cases`, including their bulky keys.
    """
    budget = DiffBudget(cases)
    remaining = iter(full_cases)
    while True:
        chunk = _Chunk(budget)
        for case in islice(remaining, CHUNK_SIZE):
            chunk.add(case, tasks[case.task])
        if not chunk.cases:
            return
        yield chunk.packed()


class _Chunk:
    """A group of consecutive cases. Data that several share is computed and stored once."""

    def __init__(self, budget: DiffBudget) -> None:
        self._budget = budget
        self.cases: list[dict[str, Any]] = []
        self._shared: dict[bytes, int] = {}
        # Maps a hash of the streams to their index in `shared`, and whether they have a table.
        self._stream_cache: dict[int, tuple[int, bool]] = {}

    def add(self, case: CaseResult, task: DeclaredTask) -> None:
        inputs = [
            _with_printable_names(series) for series in (case.trace.inputs if case.trace else ())
        ]
        similarity = case.code_similarity
        self.cases.append(
            {
                "threshold": case.threshold,
                "metric": printable(case.metric or ""),
                "code_similarity": None
                if similarity is None
                else format_score(similarity, places=2),
                "calls": case.usage.calls,
                "message": _truncate(case.message, _MAX_TEXT_CHARS),
                "stdout": _truncate(case.stdout, _MAX_TEXT_CHARS),
                "code": _truncate(case.code, _MAX_CODE_CHARS),
                "inputs": self._share(inputs),
                "streams": self._shared_streams(case, task),
            }
        )

    def packed(self) -> str:
        data = json_bytes({"shared": list(map(msgspec.Raw, self._shared)), "cases": self.cases})
        return base64.b64encode(zlib.compress(data, 3)).decode()

    def _share(self, value: Any) -> int:
        """Store `value` once, and return its index in the chunk's `shared` list."""
        return self._shared.setdefault(json_bytes(value), len(self._shared))

    def _shared_streams(self, case: CaseResult, task: DeclaredTask) -> int:
        if case.status not in ATTEMPTED:
            return self._share([])
        times = case.trace and (case.trace.expected, case.trace.actual)
        key = hash(json_bytes([case.task, case.expected, case.outputs, times]))
        cached = self._stream_cache.get(key)
        with_table = bool(cached and cached[1]) or self._budget.allows(case)
        if not cached or (with_table and not cached[1]):
            index = self._share(list(_stream_details(case, task, with_table)))
            self._stream_cache[key] = index, with_table
        return self._stream_cache[key][0]


def _with_printable_names(series: Series) -> Series:
    field = series.field and printable(series.field)
    return Series(printable(series.stream), field, series.times, series.values)


def _truncate(text: str, limit: int) -> str:
    """Keep the start and the end of a long text: a traceback ends with its cause."""
    text = cut_middle(text, limit, "[{} characters left out; cases.jsonl has them]")
    return text if text.replace("\n", "").isprintable() else printable(text)


def _stream_details(
    case: CaseResult, task: DeclaredTask, with_table: bool
) -> Iterator[dict[str, Any]]:
    for output, expected, actual in streams_to_score(case.expected, case.outputs, task.outputs):
        diff = _diff(output, expected, actual, case) if with_table else None
        expected_kinds, actual_kinds = _indexes_by_kind(diff, len(expected), len(actual))
        trace = case.trace or Trace()
        emit_times = [side.get(output.name, []) for side in (trace.expected, trace.actual)]
        columns, rows = diff_table(diff, output, expected, actual) if diff else ([], [])
        time_field = _time_field(output, expected)
        # If items have no time field and were emitted at once, plot them by position, from 0 to 1.
        by_order = not time_field and any(
            len(side) > 1 and side[0] == side[-1] for side in emit_times
        )
        if by_order:
            longest = max(len(expected), len(actual))
            emit_times = [[round((index + 0.5) / longest, 4) for index in range(longest)]] * 2
        yield {
            "by_order": by_order,
            "name": printable(output.name),
            "summary": diff and diff_summary(diff),
            "columns": columns,
            "rows": rows,
            "expected_marks": _marks(expected, expected_kinds, time_field, emit_times[0]),
            "actual_marks": _marks(actual, actual_kinds, time_field, emit_times[1]),
        }


def _diff(
    output: Output, expected: list[Any], actual: list[Any], case: CaseResult
) -> StreamDiff | None:
    with suppress(TooLargeToScore, RecursionError):
        if len(expected) * len(actual) <= _MAX_PAIRS or expected == actual:
            return diff_streams(case.expected, case.outputs, [output])[0]
    return None


def _indexes_by_kind(
    diff: StreamDiff | None, expected: int, actual: int
) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    """Group the indexes of the expected items, and of the actual items, by kind of diff row."""
    if diff is None:
        return {"unaligned": list(range(expected))}, {"unaligned": list(range(actual))}
    sides: tuple[dict[str, list[int]], dict[str, list[int]]] = {}, {}
    for row in diff.rows:
        for side, start in zip(sides, (row.expected_index, row.actual_index), strict=True):
            if start is not None:
                side.setdefault(CSS_CLASSES[row.kind], []).extend(range(start, start + row.count))
    return sides


def _time_field(output: Output, expected: list[Any]) -> str | None:
    """Return the field that holds an item's time. A batch agent emits everything at the end."""
    if output.fields:
        time_fields = [field for field in output.fields if field.type == "time"]
        time_fields.sort(key=lambda field: not field.key)
        return time_fields[0].name if time_fields else None
    first = expected[0] if expected and isinstance(expected[0], dict) else {}
    texts = (name for name, value in first.items() if isinstance(value, str) and ":" in value)
    return next((name for name in texts if read_time(first[name]) is not None), None)


def _marks(
    items: list[Any], kinds: dict[str, list[int]], time_field: str | None, emit_times: list[float]
) -> list[Mark]:
    marks = []
    for kind, indexes in kinds.items():
        for index in indexes[:: -(-len(indexes) // _MAX_MARKS) or 1]:
            item = items[index]
            value = item.get(time_field) if time_field and isinstance(item, dict) else None
            time = _read_time(value) if isinstance(value, str) else read_time(value)
            if time is None and index < len(emit_times):
                time = emit_times[index]
            if time is not None:
                marks.append((time, kind))
    return marks
