"""Format the leaderboard as the plain-text tables printed at the end of a run."""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from unicodedata import combining, east_asian_width

from pytest_nlsense.reporting.formats import captions
from pytest_nlsense.reporting.formats.columns import REQUIRED
from pytest_nlsense.reporting.formats.tables import DEFAULT_VIEW, TextTable, View, tables
from pytest_nlsense.reporting.report import Report

_GAP = "  "


def summary_lines(
    report: Report, width: int, view: View = DEFAULT_VIEW, *, brief: bool = True
) -> list[str]:
    """Return the tables and their notes. Columns past `width` continue in a further table.

    If `brief`, columns of low priority are dropped first, and the run's conditions are omitted.
    """
    lines = []
    for table in tables(report, view):
        shown = _most_important(table, width) if brief else range(len(table.priorities))
        for number, part in enumerate(_split_to_fit(table, shown, width)):
            lines += ["", table.title] if table.title and not number else [""]
            lines += _lines(table, part)
    notes = [captions.provisional(report), *captions.notes(report)]
    for note in filter(None, [*notes, None if brief else captions.conditions_text(report)]):
        lines += textwrap.wrap(note, max(width, 40), break_on_hyphens=False)
    return lines[1:] if report.summary else lines


def _most_important(table: TextTable, width: int) -> list[int]:
    """Drop the columns of the lowest priority, together, until the rest fit."""
    for lowest in range(REQUIRED + 1):
        shown = [index for index, priority in enumerate(table.priorities) if priority >= lowest]
        if _width(table, shown) <= width:
            break
    return shown


def _split_to_fit(table: TextTable, shown: Sequence[int], width: int) -> Iterator[list[int]]:
    labels = list(shown[: table.labels])
    part: list[int] = []
    for index in shown[table.labels :]:
        # If the names alone are too wide, every part would wrap as well.
        if part and _width(table, [*labels, index]) <= width < _width(
            table, [*labels, *part, index]
        ):
            yield labels + part
            part = []
        part.append(index)
    yield labels + part


def _width(table: TextTable, shown: Sequence[int]) -> int:
    widths = (max(_display_width(row[index]) for row in table.rows) for index in shown)
    return sum(widths) + len(_GAP) * (len(shown) - 1)


def _lines(table: TextTable, shown: Sequence[int]) -> list[str]:
    left = [place for place, index in enumerate(shown) if index in table.left]
    return table_lines([[row[index] for index in shown] for row in table.rows], left)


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
