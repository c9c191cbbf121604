"""Build the rows of the HTML report's tables, for the template."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pytest_nlsense.reporting.formats.columns import TableColumn, untimed_mark
from pytest_nlsense.reporting.formats.tables import NOT_RUN, TableSection, group_cell, group_order
from pytest_nlsense.reporting.formatting import (
    NO_VALUE,
    format_interval,
    format_p_value,
    format_percent,
    format_score,
    format_statuses,
)
from pytest_nlsense.reporting.ranking.rows import Row, RowKey
from pytest_nlsense.reporting.ranking.summary import Summary
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.reporting.run_info import DeclaredTask, RunInfo
from pytest_nlsense.result import STATUSES
from pytest_nlsense.text import count, printable


class HeatmapCell(NamedTuple):
    text: str
    css_class: str
    tooltip: str
    case: int | None = None  # the index of its first case
    filters: str = ""  # a query string that selects its cases


class HeatmapRow(NamedTuple):
    name: str
    detail: str
    cells: list[HeatmapCell]


class Breakdown(NamedTuple):
    kind: str
    suite: str  # empty if the report has only one
    figure: str
    columns: list[str]
    rows: list[HeatmapRow]


def bar_segments(statuses: Mapping[str, int]) -> Iterator[tuple[str, float, float]]:
    """Yield each status with the start and the width of its segment of a stacked bar."""
    total, start = sum(statuses.values()), 0
    for status, number in statuses.items():
        if number:
            yield status, start / total, number / total
            start += number


def status_counts(report: Report) -> dict[str, int]:
    counts = Counter(case.status for case in report.cases)
    return {status: counts[status] for status in STATUSES}


def axis_origin(report: Report) -> float:
    """Return where the leaderboard's axis starts: a multiple of 0.2 below every interval."""
    intervals = (entry.interval_of(entry.ranked_by) for entry in report.summary)
    lows = [interval[0] for interval in intervals if interval]
    return min(int(min(lows, default=0) * 5), 4) / 5


def explained_columns(sections: Iterable[TableSection]) -> Iterator[list[TableColumn]]:
    """Yield, for each table, the columns that no earlier table had. One line covers every k."""
    seen: set[str] = set()
    for section in sections:
        new = {}
        for column in section.columns:
            name, _, k = column.title.partition("@")
            general = column._replace(title=f"{name}@k", help=column.help.replace(f" {k} ", " k "))
            if column.key not in seen:
                new[column.key] = general if k else column
        seen.update(new)
        yield list(new.values())


def verdict_details(entry: Summary) -> tuple[str, str]:
    """Return the p-value of a row's test against the next, and a sentence on what was paired."""
    if (test := entry.versus_next) is None or not test.better + test.worse:
        return "", ""
    pairs = count(test.pairs, test.unit)
    counts = f"Higher {test.figure} on {test.better:,} and lower on {test.worse:,} of {pairs}."
    return f"p {format_p_value(test.p_value)}", counts


def _sorted_names(names: Iterable[str | None]) -> list[str]:
    return sorted(set(filter(None, names)), key=group_order)


def breakdowns(report: Report) -> list[Breakdown]:
    """Return a table for each kind of group and each suite."""
    suites = _by_suite(report.summary)
    tables = []
    for kind in ("difficulty", "domain", "tag", "mode"):
        for suite, entries in suites.items():
            rows = [
                HeatmapRow(name, "", [_group_cell(entry, kind, name) for entry in entries])
                for name in _sorted_names(name for entry in entries for name in entry.by[kind])
            ]
            columns = [", ".join(filter(None, (e.key.label, untimed_mark(e)))) for e in entries]
            if rows:
                name = suite if len(suites) > 1 else ""
                tables.append(Breakdown(kind, name, entries[0].ranked_by, columns, rows))
    # The page opens on the first kind, so put those with only one-row tables last.
    informative = {table.kind for table in tables if len(table.rows) > 1}
    return sorted(tables, key=lambda table: table.kind not in informative)


def _by_suite(summary: Iterable[Summary]) -> dict[str, list[Summary]]:
    return {suite: list(entries) for suite, entries in groupby(summary, lambda each: each.suite)}


def _group_cell(entry: Summary, kind: str, name: str) -> HeatmapCell:
    figures = entry.by[kind].get(name)
    value = figures.value(entry.ranked_by) if figures and figures.tasks else None
    if figures is None or value is None:
        return HeatmapCell(NOT_RUN, "none", "not attempted")
    tooltip = (
        f"{entry.ranked_by}, 95% interval {format_interval(figures.interval_of(entry.ranked_by))}; "
        f"pass rate {format_percent(figures.pass_rate)}; "
        f"{figures.tasks} of {figures.tasks_total} attempted"
    )
    chosen = {"suite": entry.suite, "candidate": entry.candidate, "mode": entry.mode, kind: name}
    filters = urlencode({key: printable(text) for key, text in chosen.items() if text})
    text = group_cell(figures, entry.ranked_by)
    return HeatmapCell(text, f"level l{round(value * 10)}", tooltip, filters=filters)


def grid_columns(report: Report) -> list[RowKey]:
    """Return the grid's columns. A candidate's suites share one, since their tasks differ."""
    return list(dict.fromkeys(entry.key._replace(suite="") for entry in report.summary))


def case_columns(report: Report, rows: Mapping[RowKey, Row]) -> dict[str, int]:
    """Return the grid column of each case that has one, by id."""
    places = {key: place for place, key in enumerate(grid_columns(report))}
    return {
        case.id: places[key._replace(suite="")] for key, row in rows.items() for case in row.cases
    }


def grid(
    report: Report, tasks: Mapping[str, DeclaredTask], rows: Mapping[RowKey, Row]
) -> dict[str, list[HeatmapRow]]:
    """Return each suite's rows. `tasks` must be sorted by suite."""
    columns, places = grid_columns(report), case_columns(report, rows)
    first_case: dict[tuple[str, int | None], int] = {}
    for number, case in enumerate(report.cases):
        first_case.setdefault((case.task, places.get(case.id)), number)
    faulty = {task for entry in report.summary for task in entry.left_out}

    def cell(task: DeclaredTask, place: int) -> HeatmapCell:
        row = rows.get(columns[place]._replace(suite=task.suite))
        outcome = row.outcomes.get(task.name) if row else None
        if outcome is None:
            return HeatmapCell(NO_VALUE, "none", "not attempted")
        statuses, case = outcome.statuses, first_case.get((task.name, place))
        if outcome.score is None:
            return HeatmapCell(min(statuses), "none", format_statuses(statuses), case)
        all_passed = statuses["passed"] == statuses.total()
        css_class = "all" if all_passed else f"s{min(int(outcome.score_all * 5), 4)}"
        warning = " !" if statuses["error"] or statuses["limit"] else ""
        return HeatmapCell(
            format_score(outcome.score_all, places=2) + warning,
            css_class,
            format_statuses(statuses),
            case,
        )

    def line(task: DeclaredTask) -> HeatmapRow:
        detail = "faulty" if task.name in faulty else task.difficulty or ""
        return HeatmapRow(task.name, detail, [cell(task, place) for place in range(len(columns))])

    suites = groupby(tasks.values(), lambda task: task.suite)
    return {suite: list(map(line, members)) for suite, members in suites}


def filter_choices(report: Report, tasks: Mapping[str, DeclaredTask]) -> dict[str, list[str]]:
    statuses = [status for status, number in status_counts(report).items() if number]
    return {
        "status": ["failed", *statuses] if len(statuses) > 1 else statuses,
        "suite": _sorted_names(task.suite for task in tasks.values()),
        "candidate": list(dict.fromkeys(entry.candidate for entry in report.summary)),
        "domain": _sorted_names(task.domain for task in tasks.values()),
        "difficulty": _sorted_names(task.difficulty for task in tasks.values()),
        "tag": _sorted_names(tag for task in tasks.values() for tag in task.tags),
        "mode": _sorted_names(mode for entry in report.summary for mode in entry.by["mode"]),
    }


def subtitle(report: Report) -> list[str]:
    parts = [count(len(report.cases), "case")]
    if metrics := _sorted_names(case.metric for case in report.cases):
        parts.append(f"scored by {', '.join(metrics)}")
    try:
        started = datetime.fromisoformat(report.run.started).astimezone(UTC)
    except ValueError:
        return parts
    return [*parts, f"{started.day} {started:%b %Y, %H:%M} UTC"]


def run_details(run: RunInfo) -> dict[str, str | None]:
    return {
        "Started": run.started,
        "Finished": run.finished,
        "Options": _format_settings(run.options),
        "Model": _format_settings(run.model),
        "Guards": ", ".join(run.guards) or "none",
        "Packs": ", ".join(f"{name} ({digest[:12]})" for name, digest in run.packs.items()),
        "Versions": ", ".join(f"{name} {version}" for name, version in run.versions.items()),
    }


def _format_settings(settings: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{name}={','.join(map(str, value)) if isinstance(value, list) else value}"
        for name, value in settings.items()
        if value not in (None, "", [], {}) and value is not False
    )
