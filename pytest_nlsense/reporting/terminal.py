"""Format the leaderboard as the plain-text table printed at the end of a run."""

import textwrap
from collections.abc import Collection, Sequence
from unicodedata import combining, east_asian_width

from pytest_nlsense.reporting.leaderboard import columns, notes, rows
from pytest_nlsense.reporting.report import Report

_GAP = "  "
_REQUIRED_PRIORITY = 7  # columns with at least this priority stay, even if lines wrap


def summary_lines(report: Report, width: int) -> list[str]:
    """Return the leaderboard and its notes, dropping low-priority columns to fit `width`."""
    shown = columns(report)
    while True:
        lines = table_lines(rows(report, shown), left={1})
        lowest = min(shown, key=lambda column: column.priority)
        if len(lines[0]) <= width or lowest.priority >= _REQUIRED_PRIORITY:
            break
        shown.remove(lowest)
    wrapped = [
        line
        for note in notes(report)
        for line in textwrap.wrap(note, max(width, 40), break_on_hyphens=False)
    ]
    return (lines if report.summary else []) + wrapped


def table_lines(table: Sequence[Sequence[str]], left: Collection[int]) -> list[str]:
    """Align rows in columns. Columns whose index is not in `left` are right-aligned."""
    widths = [max(map(_display_width, column)) for column in zip(*table, strict=True)]

    def pad(index: int, text: str) -> str:
        space = " " * (widths[index] - _display_width(text))
        return text + space if index in left else space + text

    return [_GAP.join(pad(*cell) for cell in enumerate(row)).rstrip() for row in table]


def _display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(char) in "WF") for char in text if not combining(char))
