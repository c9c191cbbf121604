"""Format a comparison as plain text or Markdown."""

from collections import Counter
from typing import get_args

from pytest_nlsense.reporting.compare import CandidatePair, CaseOutcome, ChangeKind, Comparison
from pytest_nlsense.reporting.formatting import (
    NO_VALUE,
    format_interval,
    format_outcome,
    format_score,
)
from pytest_nlsense.reporting.markdown import escape, markdown_table
from pytest_nlsense.reporting.terminal import table_lines
from pytest_nlsense.text import one_line

_KINDS: tuple[ChangeKind, ...] = get_args(ChangeKind)
_MAX_CHANGES = 50
# With fewer differing tasks, even a unanimous sign test has p > 0.05.
_MIN_DIFFERING_TASKS = 6


def comparison_lines(comparison: Comparison, *, markdown: bool, all_cases: bool) -> list[str]:
    """Format the candidate pairs, then the changed cases with regressions first."""
    table = markdown_table if markdown else table_lines
    blocks = []
    if comparison.pairs:
        titles = ["A", "B", "score A", "score B", "B - A", "95% interval", "tasks", "up", "down"]
        blocks.append(table([[*titles, "verdict"], *map(_pair_row, comparison.pairs)], {0, 1, 9}))
    changes = sorted(comparison.cases, key=lambda change: _KINDS.index(change.change))
    shown = changes if all_cases else changes[:_MAX_CHANGES]
    if shown:
        rows = [
            [
                change.change,
                one_line(change.id),
                _outcome_cell(change.before),
                _outcome_cell(change.after),
            ]
            for change in shown
        ]
        blocks.append(table([["change", "case", "A", "B"], *rows], range(4)))
    notes = list(comparison.notes)
    if changes or comparison.unchanged:
        counts = Counter(change.change for change in changes)
        totals = [f"{counts[kind]:,} {kind}" for kind in _KINDS if counts[kind]]
        totals.append(f"{comparison.unchanged:,} unchanged")
        notes.insert(0, f"Cases: {', '.join(totals)}.")
        if shown != changes:
            notes[0] += f" The first {len(shown)} are listed; use --all to see the rest."
    blocks += [[escape(note)] for note in notes] if markdown else [notes]
    return [line for block in blocks if block for line in ("", *block)][1:]


def _pair_row(pair: CandidatePair) -> list[str]:
    return [
        one_line(pair.a),
        one_line(pair.b),
        format_score(pair.score_a),
        format_score(pair.score_b),
        format_score(pair.difference, "+"),
        format_interval(pair.interval, "+"),
        *map(str, (pair.tasks, pair.better, pair.worse)),
        _conclusion(pair),
    ]


def _conclusion(pair: CandidatePair) -> str:
    if pair.interval is None:
        return "no shared task"
    if not pair.better and not pair.worse:
        return "same"
    if pair.better + pair.worse < _MIN_DIFFERING_TASKS or pair.interval[0] <= 0 <= pair.interval[1]:
        return "not clear"
    return "B better" if pair.interval[0] > 0 else "B worse"


def _outcome_cell(side: CaseOutcome | None) -> str:
    return format_outcome(side.status, side.score) if side else NO_VALUE
