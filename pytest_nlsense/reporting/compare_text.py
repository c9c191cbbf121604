"""A comparison as plain text or Markdown."""

from collections import Counter
from typing import get_args

from pytest_nlsense.reporting.compare import CaseOutcome, Comparison, Kind, Pair
from pytest_nlsense.reporting.leaderboard import NOTHING, decimal, span, verdict
from pytest_nlsense.reporting.markdown import escape, markdown_table
from pytest_nlsense.reporting.terminal import table_lines
from pytest_nlsense.text import one_line

_KINDS: tuple[Kind, ...] = get_args(Kind)
_MOST_CHANGES = 50
# Fewer differing tasks all lean one way by chance more than one time in twenty.
_FEWEST_TO_TELL = 6


def comparison_lines(comparison: Comparison, *, markdown: bool, every_case: bool) -> list[str]:
    """The pairs, then the cases that changed, regressions first."""
    table = markdown_table if markdown else table_lines
    blocks = []
    if comparison.pairs:
        titles = ["A", "B", "score A", "score B", "B - A", "95% interval", "tasks", "up", "down"]
        blocks.append(table([[*titles, "verdict"], *map(_pair_row, comparison.pairs)], {0, 1, 9}))
    changes = sorted(comparison.cases, key=lambda change: _KINDS.index(change.change))
    shown = changes if every_case else changes[:_MOST_CHANGES]
    if shown:
        rows = [
            [change.change, one_line(change.id), _verdict(change.before), _verdict(change.after)]
            for change in shown
        ]
        blocks.append(table([["change", "case", "A", "B"], *rows], range(4)))
    notes = list(comparison.notes)
    if changes or comparison.unchanged:
        counts = Counter(change.change for change in changes)
        found = [f"{counts[kind]:,} {kind}" for kind in _KINDS if counts[kind]]
        found.append(f"{comparison.unchanged:,} unchanged")
        cut = f" The first {len(shown)} are listed; --all lists all." * (shown != changes)
        notes.insert(0, f"Cases: {', '.join(found)}.{cut}")
    blocks += [[escape(note)] for note in notes] if markdown else [notes]
    return [line for block in blocks if block for line in ("", *block)][1:]


def _pair_row(pair: Pair) -> list[str]:
    return [
        one_line(pair.a),
        one_line(pair.b),
        decimal(pair.score_a),
        decimal(pair.score_b),
        decimal(pair.difference, "+"),
        span(pair.interval, "+"),
        *map(str, (pair.tasks, pair.better, pair.worse)),
        _finding(pair),
    ]


def _finding(pair: Pair) -> str:
    if pair.interval is None:
        return "no shared task"
    if not pair.better and not pair.worse:
        return "same"
    if pair.better + pair.worse < _FEWEST_TO_TELL or pair.interval[0] <= 0 <= pair.interval[1]:
        return "not clear"
    return "B better" if pair.interval[0] > 0 else "B worse"


def _verdict(side: CaseOutcome | None) -> str:
    return verdict(side.status, side.score) if side else NOTHING
