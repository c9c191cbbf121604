"""Format a report as Markdown, for a CI job summary or a pull request."""

import re
from collections.abc import Collection, Sequence

from pytest_nlsense.reporting.formats import captions
from pytest_nlsense.reporting.formats.tables import DEFAULT_VIEW, View, tables
from pytest_nlsense.reporting.formatting import first_line, format_score
from pytest_nlsense.reporting.ranking.outcomes import untimed_cases
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.text import count, one_line, shorten

_MAX_FAILURES = 50  # GitHub rejects a job summary over 1 MiB
# Matches markup, autolinks and mentions. An underscore inside a word needs no escape.
_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$!@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "@": "@&#8203;"}


def escape(text: str) -> str:
    """Escape `text` so that it renders literally, on one line."""
    return _SPECIAL.sub(lambda match: _ENTITIES.get(match[0], f"\\{match[0]}"), one_line(text))


def markdown_table(table: Sequence[Sequence[str]], left: Collection[int]) -> list[str]:
    """Format a table, whose first row is the header."""
    separator = [":--" if index in left else "--:" for index in range(len(table[0]))]
    header, *body = [
        [cell if _is_interval(cell) else escape(cell) for cell in row] for row in table
    ]
    return [f"| {' | '.join(row)} |" for row in (header, separator, *body)]


def _is_interval(cell: str) -> bool:
    return re.fullmatch(r"\[[-+\d., ]+\]", cell) is not None


def markdown_lines(report: Report, view: View = DEFAULT_VIEW) -> list[str]:
    """Return the tables and their notes. The default view ends with the failing cases."""
    lines = [f"## {escape(captions.title(report))}"]
    if warning := captions.provisional(report):
        lines += ["", f"**{escape(warning)}**"]
    for table in tables(report, view):
        lines += ["", f"### {escape(table.title)}"] if table.title else []
        lines += ["", *markdown_table(table.rows, table.left)]
    for note in [*captions.notes(report), captions.conditions_text(report)]:
        lines += ["", escape(note)]
    failures = [case for case in report.cases if case.status not in ("passed", "skipped")]
    if failures and view == DEFAULT_VIEW:
        untimed = {case.id for case in untimed_cases(report.run, failures)}
        rows = [
            [
                case.id,
                f"{case.status}, untimed" if case.id in untimed else case.status,
                format_score(case.score),
                shorten(first_line(case.message), 160),
            ]
            for case in failures[:_MAX_FAILURES]
        ]
        truncated = f" (the first {len(rows)})" if len(rows) < len(failures) else ""
        heading = count(len(failures), "failing case") + truncated
        lines += ["", f"<details><summary>{heading}</summary>"]
        lines += ["", *markdown_table([["case", "status", "score", "why"], *rows], {0, 1, 3})]
        lines += ["", "</details>"]
    return lines
