"""Format a comparison as plain text or Markdown."""

from collections import Counter
from typing import get_args

from pytest_nlsense.reporting.compare import CandidatePair, CaseOutcome, ChangeKind, Comparison
from pytest_nlsense.reporting.formats.markdown import escape, markdown_table
from pytest_nlsense.reporting.formats.terminal import table_lines
from pytest_nlsense.reporting.formatting import (
    NO_VALUE,
    format_interval,
    format_outcome,
    format_p_value,
    format_score,
)
from pytest_nlsense.reporting.ranking.paired import PairedTest
from pytest_nlsense.text import count, one_line

_KINDS: tuple[ChangeKind, ...] = get_args(ChangeKind)
_MAX_CHANGES = 50
_TITLES = "A|B|figure|of A|of B|B - A|95% interval|paired|up|down|p|verdict"


def comparison_lines(comparison: Comparison, *, markdown: bool, all_cases: bool) -> list[str]:
    """Format the candidate pairs, then the changed cases with regressions first."""
    table = markdown_table if markdown else table_lines
    blocks = []
    if comparison.pairs:
        has_suites = len({pair.suite for pair in comparison.pairs}) > 1
        rows = [
            _test_row(pair, test, has_suites) for pair in comparison.pairs for test in pair.tests
        ]
        blocks.append(table([_TITLES.split("|"), *rows], {0, 1, 2, 11}))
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


def _test_row(pair: CandidatePair, test: PairedTest, has_suites: bool) -> list[str]:
    figure = f"{pair.suite} {test.figure}" if has_suites else test.figure
    return [
        *map(one_line, (pair.a, pair.b, test.task or figure)),
        format_score(test.a),
        format_score(test.b),
        format_score(test.difference, "+"),
        format_interval(test.interval, "+"),
        count(test.pairs, test.unit),
        *(f"{number:,}" for number in (test.better, test.worse)),
        format_p_value(test.p_value).removeprefix("= "),
        f"B {test.verdict}" if test.verdict in ("better", "worse") else test.verdict,
    ]


def _outcome_cell(side: CaseOutcome | None) -> str:
    return format_outcome(side.status, side.score) if side else NO_VALUE
