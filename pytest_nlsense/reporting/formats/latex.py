"""Format the leaderboard as LaTeX tables for the booktabs package."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

from pytest_nlsense.reporting.formats import captions
from pytest_nlsense.reporting.formats.tables import DEFAULT_VIEW, TextTable, View, tables
from pytest_nlsense.reporting.report import Report

_ESCAPES = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "\xa0": " ",
    "ß": r"\ss{}",
    "ø": r"\o{}",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))
_NOTE_WIDTH = 72
# In points, for \footnotesize in the article class, whose text is the narrowest of the usual ones.
_TEXT_WIDTH = 345
_COLUMN_GAP = 6


def latex_lines(report: Report, view: View = DEFAULT_VIEW) -> list[str]:
    """Return a `tabular` for each table. Each has the run's conditions, so it can stand alone."""
    warning = captions.provisional(report)
    footer = [rf"\textbf{{{line}}}" for line in _wrapped(warning or "")]
    footer += _wrapped(captions.conditions_text(report).replace(": ", ":\xa0"))  # keep pairs whole
    lines = [f"% {ascii(note)[1:-1]}" for note in captions.notes(report)]
    for number, table in enumerate(tables(report, view)):
        lines += ["", r"\bigskip"] if number else []
        lines += _tabular(table, footer) if view.columns else _fitted(table, footer)
    return lines


def _fitted(table: TextTable, footer: Sequence[str]) -> Iterator[str]:
    """Set a table in small type, and continue below it with the columns that do not fit."""
    yield rf"{{\footnotesize\setlength{{\tabcolsep}}{{{_COLUMN_GAP // 2}pt}}"
    parts = _split_columns(table)
    for number, columns in enumerate(parts):
        part = table._replace(
            title="" if number else table.title,
            rows=[[row[index] for index in columns] for row in table.rows],
            left={place for place, index in enumerate(columns) if index in table.left},
        )
        yield r"\par\smallskip\noindent" if number else r"\noindent"
        yield from _tabular(part, footer if columns is parts[-1] else ())
    yield r"\par}"


def _split_columns(table: TextTable) -> list[list[int]]:
    """Group the columns into parts that fit a page. Each part starts with the row's labels."""
    header = table.rows[0]
    widths = [_COLUMN_GAP + max(map(_width, cells)) for cells in zip(*table.rows, strict=True)]
    labels = list(range(table.labels))
    if sum(widths[: table.labels]) > _TEXT_WIDTH:
        return [list(range(len(header)))]  # no part would fit
    parts = [labels.copy()]
    # The columns of one figure at each k stay together, if a page is wide enough.
    figures = groupby(range(table.labels, len(header)), lambda n: header[n].partition("@")[0])
    for members in (list(indexes) for _, indexes in figures):
        for place, index in enumerate(members):
            wanted = [*parts[-1], *([index] if place else members)]
            if parts[-1] != labels and sum(widths[each] for each in wanted) > _TEXT_WIDTH:
                parts.append(labels.copy())
            parts[-1].append(index)
    return parts


def _width(text: str) -> float:
    """Estimate the width of a cell, erring on the wide side."""
    return sum(
        2.6 if char in " .,:-[]iljI" else 7.2 if char.isupper() or char in "%#@mw" else 4.6
        for char in text
    )


def _tabular(table: TextTable, footer: Sequence[str]) -> Iterator[str]:
    header, *body = table.rows
    size = len(header)
    alignment = "".join("l" if index in table.left else "r" for index in range(size))
    yield rf"\begin{{tabular}}{{{alignment}}}"
    if table.title:
        yield rf"\multicolumn{{{size}}}{{l}}{{{_escape(table.title)}}} \\"
    yield r"\toprule"
    yield from _grouped_header(header) if table.labels > 1 else [_row(header)]
    yield r"\midrule"
    yield from map(_row, body)
    yield r"\bottomrule"
    for line in footer:
        yield rf"\multicolumn{{{size}}}{{l}}{{\footnotesize {line}}} \\"
    yield r"\end{tabular}"


def _grouped_header(titles: Sequence[str]) -> list[str]:
    """Put `pass@1` and `pass@3` under one heading, which makes the table narrower."""
    headings, rules, start = [], [], 1
    for name, members in groupby(title.rpartition("@")[0] for title in titles):
        size = len(list(members))
        if name:
            headings.append(rf"\multicolumn{{{size}}}{{c}}{{{_escape(name)}@$k$}}")
            rules.append(rf"\cmidrule(lr){{{start}-{start + size - 1}}}")
        else:
            headings += [""] * size
        start += size
    below = _row([title.rpartition("@")[2] for title in titles])
    return [" & ".join(headings) + r" \\", " ".join(rules), below] if rules else [below]


def _row(cells: Sequence[str]) -> str:
    line = " & ".join(map(_escape, cells)) + r" \\"
    # The command that ends the line above would take these as its options.
    return "{}" + line if line.lstrip().startswith(("[", "*")) else line


def _wrapped(text: str) -> list[str]:
    return [_escape(line) for line in textwrap.wrap(text, _NOTE_WIDTH, break_on_hyphens=False)]


def _escape(text: str) -> str:
    escaped = "".join(map(_escape_char, unicodedata.normalize("NFC", text)))
    return re.sub("-(?=-)", "-{}", escaped)


def _escape_char(char: str) -> str:
    """Write a character in ASCII. pdfLaTeX stops at one that its fonts lack, such as an emoji."""
    if char in _ESCAPES or char.isascii():
        return _ESCAPES.get(char, char)
    parts = unicodedata.normalize("NFD", char)
    letter, accent = parts[0], _ACCENTS.get(parts[1:])
    if letter.isascii() and letter.isalpha() and accent:
        return f"\\{accent}{{{letter}}}"
    return f"(U+{ord(char):04X})"
