"""Describe each output of one run of an agent, as a diff table and as marks on the plot."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.reporting.html.diff_table import CSS_CLASSES, diff_summary, diff_table, row_key
from pytest_nlsense.reporting.run_info import DeclaredTask
from pytest_nlsense.result import Windows
from pytest_nlsense.scoring.diff import StreamDiff, diff_streams
from pytest_nlsense.scoring.field_comparison import streams_to_score
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.scoring.values import read_time
from pytest_nlsense.scoring.verdict import Emitted
from pytest_nlsense.tasks.task import Output
from pytest_nlsense.text import printable

_MAX_PAIRS = 4_000_000
_MAX_MARKS = 100  # of each kind

# The indexes of an expected item and of the actual one that goes with it.
_Pair = tuple[int | None, int | None]
# The kind, the key of its diff row, the time in the expected lane, the time in the actual lane,
# and the deadline.
Mark = tuple[str, str, float | None, float | None, float | None]
# A task's cases share most of their times.
_read_time = lru_cache(maxsize=4096)(read_time)


def stream_details(
    expected: Emitted, actual: Emitted, task: DeclaredTask, with_table: bool
) -> Iterator[dict[str, Any]]:
    for output, wanted, got in streams_to_score(expected.outputs, actual.outputs, task.outputs):
        name = output.name
        times = [expected.times.get(name, []), actual.times.get(name, [])]
        windows = expected.windows.get(name)
        timing = Timing.of(windows, times[1]) if windows else None
        diff = _diff(output, wanted, got, timing) if with_table else None
        columns, rows = diff_table(diff, output, wanted, got, timing) if diff else ([], [])
        field = None if windows else _time_field(output, wanted)
        # If items have no time field and were emitted at once, plot them by position, from 0 to 1.
        at_once = any(len(side) > 1 and side[0] == side[-1] for side in times)
        if by_order := at_once and not field and not windows:
            longest = max(len(wanted), len(got))
            times = [[round((index + 0.5) / longest, 4) for index in range(longest)]] * 2
        if windows:
            times[0] = windows.due
        yield {
            "by_order": by_order,
            "timed": windows is not None,
            "name": printable(name),
            "summary": diff and diff_summary(diff),
            "columns": columns,
            "rows": rows,
            "marks": list(_marks(diff, wanted, got, field, times, windows)),
        }


def _diff(
    output: Output, expected: list[Any], actual: list[Any], timing: Timing | None
) -> StreamDiff | None:
    name = output.name
    with suppress(TooLargeToScore, RecursionError):
        if len(expected) * len(actual) <= _MAX_PAIRS or expected == actual:
            timings = {name: timing} if timing else {}
            return diff_streams({name: expected}, {name: actual}, [output], timings)[0]
    return None


def _pairs_by_kind(diff: StreamDiff | None, expected: int, actual: int) -> list[tuple[str, Any]]:
    if diff is None:
        return [
            ("unaligned", [(i, None) for i in range(expected)]),
            ("unaligned", [(None, j) for j in range(actual)]),
        ]
    kinds: dict[str, list[_Pair]] = {}
    for row in diff.rows:
        i, j = row.expected_index, row.actual_index
        pairs = kinds.setdefault(CSS_CLASSES[row.kind], [])
        if i is None or j is None:
            pairs.append((i, j))
        else:
            pairs += zip(range(i, i + row.count), range(j, j + row.count), strict=True)
    return list(kinds.items())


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
    diff: StreamDiff | None,
    expected: list[Any],
    actual: list[Any],
    field: str | None,
    times: list[list[float]],
    windows: Windows | None,
) -> Iterator[Mark]:
    def time_of(items: list[Any], emitted: list[float], index: int | None) -> float | None:
        if index is None:
            return None
        item = items[index]
        value = item.get(field) if field and isinstance(item, dict) else None
        time = _read_time(value) if isinstance(value, str) else read_time(value)
        return emitted[index] if time is None and index < len(emitted) else time

    for kind, pairs in _pairs_by_kind(diff, len(expected), len(actual)):
        for i, j in pairs[:: -(-len(pairs) // _MAX_MARKS) or 1]:
            key = "" if kind == "equal" else row_key(i, j)
            latest = windows.latest[i] if windows and i is not None else None
            yield kind, key, time_of(expected, times[0], i), time_of(actual, times[1], j), latest
