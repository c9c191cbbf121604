"""Show the first differences of outputs that are too large to align."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.scoring.alignment.unordered import pair_greedily
from pytest_nlsense.scoring.diff import DiffRow, diff_streams
from pytest_nlsense.scoring.diff_text import render_rows
from pytest_nlsense.scoring.excerpt import plain_name
from pytest_nlsense.scoring.field_comparison import Comparer, streams_to_score
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.tasks.task import Output, Streams
from pytest_nlsense.text import count

_ITEMS = 200  # how many are aligned, from the first difference on


def render_first_differences(
    expected: Streams,
    actual: Streams,
    outputs: Sequence[Output],
    timings: Mapping[str, Timing],
    max_rows: int,
) -> str:
    lines = []
    for output, wanted, got in streams_to_score(expected, actual, outputs):
        timing = timings.get(output.name)
        find_rows = _ordered_rows if output.ordered else _unordered_rows
        with contextlib.suppress(TooLargeToScore):  # a single text can be too long to compare
            if rows := find_rows(output, wanted, got, timing)[:max_rows]:
                sizes = f"expected {count(len(wanted), 'item')}, got {len(got):,}"
                lines.append(f"{plain_name(output.name)}: {sizes}. The first differences:")
                lines += render_rows(rows, output, wanted, got, timing)
    return "\n".join(lines)


def _ordered_rows(
    output: Output, expected: list[Any], actual: list[Any], timing: Timing | None
) -> list[DiffRow]:
    pairs = enumerate(range(min(len(expected), len(actual))))
    head = Comparer(output).matching_run(expected, actual, pairs, timing)
    wanted, got = expected[: head + _ITEMS], actual[: head + _ITEMS]
    name = output.name
    timings = {name: timing.select(range(len(wanted)), range(len(got)))} if timing else {}
    (diff,) = diff_streams({name: wanted}, {name: got}, [output], timings)
    # An item near the cut may have its partner beyond it.
    return [
        row
        for row in diff.rows
        if row.kind != "same"
        and max(row.expected_index or 0, row.actual_index or 0) < head + _ITEMS // 2
    ]


def _unordered_rows(
    output: Output, expected: list[Any], actual: list[Any], timing: Timing | None
) -> list[DiffRow]:
    """Return the items for which a quick search finds no equal partner, from each side in turn."""
    partners = pair_greedily(Comparer(output), expected, actual, timing)
    taken = set(partners.values())
    missing = [DiffRow("missing", i, None) for i in range(len(expected)) if i not in partners]
    extra = [DiffRow("extra", None, j) for j in range(len(actual)) if j not in taken]
    ranked = [*enumerate(missing[:_ITEMS]), *enumerate(extra[:_ITEMS])]
    return [row for _, row in sorted(ranked, key=lambda entry: entry[0])]
