"""Compute the differences between an agent's output and the expected one, from their alignment."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from pytest_nlsense.scoring.alignment.align import align
from pytest_nlsense.scoring.alignment.matching import MatchRun
from pytest_nlsense.scoring.alignment.pairing import pair_items
from pytest_nlsense.scoring.budget import WorkBudget
from pytest_nlsense.scoring.field_comparison import Comparer, streams_to_score
from pytest_nlsense.scoring.metrics.aligned import stream_score
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.tasks.task import Output, Streams


class DiffRow(Struct, frozen=True):
    """A missing or extra item, a pair that differs or is not on time, or `count` equal pairs."""

    kind: Literal["same", "missing", "extra", "differs", "late", "early"]
    expected_index: int | None  # None for `extra`
    actual_index: int | None  # None for `missing`
    fields: tuple[str, ...] = ()  # those that differ; none if the items are bare values
    count: int = 1
    similarity: float = 0.0  # of each pair


class StreamDiff(Struct, frozen=True, kw_only=True):
    """One output stream's `aligned` score, counts of items, and rows in order.

    An unordered stream's rows go in expected order, with its extra items last.
    """

    name: str
    score: float
    expected_count: int
    actual_count: int
    same: int
    missing: int
    extra: int
    differs: int
    late: int = 0
    early: int = 0
    rows: tuple[DiffRow, ...]

    @property
    def differences(self) -> int:
        return self.missing + self.extra + self.differs + self.late + self.early


def diff_streams(
    expected: Streams,
    actual: Streams,
    outputs: Sequence[Output],
    timings: Mapping[str, Timing] | None = None,
) -> list[StreamDiff]:
    """Return a diff for each output. Raises TooLargeToScore whenever `aligned` would."""
    return [
        _diff_stream(output, wanted, got, (timings or {}).get(output.name))
        for output, wanted, got in streams_to_score(expected, actual, outputs)
    ]


def first_difference(diffs: Iterable[StreamDiff]) -> tuple[str, DiffRow] | None:
    """Return the name of the first stream that differs, and its first row that is not `same`."""
    found = ((diff.name, row) for diff in diffs for row in diff.rows if row.kind != "same")
    return next(found, None)


def _diff_stream(
    output: Output, expected: list[Any], actual: list[Any], timing: Timing | None
) -> StreamDiff:
    matching = align(output, expected, actual, timing)
    runs = matching.runs
    off_time: dict[int, DiffRow] = {}
    if timing is not None:
        pairing = pair_items(output, expected, actual, timing)
        runs = tuple([(i, j, 1) for i, j in pairing.on_time.items()])
        for i, j in pairing.off_time.items():
            off_time[i] = DiffRow("late" if timing.delay(i, j) > 0 else "early", i, j)
    taken = {row.actual_index for row in off_time.values()}
    # No budget is needed, because the alignment has already compared these pairs within one.
    comparer = Comparer(output, WorkBudget(output.name, math.inf))
    rows: list[DiffRow] = []
    next_i = next_j = 0
    for i, j, length in (*_merge_runs(runs), (len(expected), len(actual), 0)):
        extra = range(next_j, j) if output.ordered else range(0)
        if timing is None:
            rows += _unmatched_rows(comparer, expected, actual, range(next_i, i), extra)
        else:
            rows += [off_time.get(k) or DiffRow("missing", k, None) for k in range(next_i, i)]
            rows += [DiffRow("extra", None, k) for k in extra if k not in taken]
        rows += _paired_rows(comparer, expected, actual, (i, j, length))
        next_i, next_j = i + length, j + length
    if not output.ordered:
        taken |= {index for _, j, length in runs for index in range(j, j + length)}
        rows += [
            DiffRow("extra", None, index) for index in range(len(actual)) if index not in taken
        ]

    counts: Counter[str] = Counter()
    for row in rows:
        counts[row.kind] += row.count
    return StreamDiff(
        name=output.name,
        score=stream_score(matching, expected, actual),
        expected_count=len(expected),
        actual_count=len(actual),
        same=counts["same"],
        missing=counts["missing"],
        extra=counts["extra"],
        differs=counts["differs"],
        late=counts["late"],
        early=counts["early"],
        rows=tuple(rows),
    )


def _merge_runs(runs: Iterable[MatchRun]) -> list[MatchRun]:
    merged: list[MatchRun] = []
    for i, j, length in runs:
        if merged and merged[-1][:2] == (i - (before := merged[-1][2]), j - before):
            merged[-1] = (i - before, j - before, before + length)
        else:
            merged.append((i, j, length))
    return merged


def _unmatched_rows(
    comparer: Comparer, expected: list[Any], actual: list[Any], missing: range, extra: range
) -> Iterable[DiffRow]:
    """Return rows for a gap. Equal numbers of missing and extra items read better as pairs."""
    if (
        len(missing) == len(extra)
        and not any(rule.key for rule in comparer.declared)
        and all(
            isinstance(expected[i], dict) == isinstance(actual[j], dict)
            for i, j in zip(missing, extra, strict=True)
        )
    ):
        return _paired_rows(comparer, expected, actual, (missing.start, extra.start, len(missing)))
    return [DiffRow("missing", i, None) for i in missing] + [
        DiffRow("extra", None, j) for j in extra
    ]


def _paired_rows(
    comparer: Comparer, expected: list[Any], actual: list[Any], run: MatchRun
) -> Iterator[DiffRow]:
    i, j, length = run
    stop = i + length
    while i < stop:
        if same := comparer.matching_run(expected, actual, enumerate(range(j, j + stop - i), i)):
            yield DiffRow("same", i, j, count=same, similarity=1.0)
        else:
            rules = comparer.differing(expected[i], actual[j])
            names = tuple([rule.name for rule in rules if rule.name is not None])
            yield DiffRow("differs", i, j, names, 1, comparer.similarity(expected[i], actual[j]))
        i, j = i + (same or 1), j + (same or 1)
