"""Build the rows of the HTML report's tables, for the template."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pytest_nlsense.reporting.columns import untimed_mark
from pytest_nlsense.reporting.figures import Figures
from pytest_nlsense.reporting.formatting import (
    NO_VALUE,
    format_interval,
    format_percent,
    format_score,
    format_statuses,
)
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.reporting.rows import RowKey, make_rows
from pytest_nlsense.reporting.run_info import DeclaredTask, RunInfo
from pytest_nlsense.reporting.summary import Summary
from pytest_nlsense.reporting.tables import NOT_RUN, group_cell, group_order
from pytest_nlsense.result import STATUSES
from pytest_nlsense.text import count


class HeatmapCell(NamedTuple):
    text: str
    css_class: str
    tooltip: str
    case: int | None = None  # the index of its first case


class HeatmapRow(NamedTuple):
    name: str
    detail: str
    cells: list[HeatmapCell]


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


def _sorted_names(names: Iterable[str | None]) -> list[str]:
    return sorted(set(filter(None, names)), key=group_order)


def breakdowns(report: Report) -> dict[str, list[HeatmapRow]]:
    tables = {}
    for kind in ("difficulty", "domain", "tag", "mode"):
        by_candidate = [entry.by.get(kind, {}) for entry in report.summary]
        rows = []
        for name in _sorted_names(name for groups in by_candidate for name in groups):
            cells = [_group_cell(entry.by[kind].get(name), entry) for entry in report.summary]
            rows.append(HeatmapRow(name, "", cells))
        if rows:
            tables[kind] = rows
    # The page opens on the first table, so put uninformative one-row tables last.
    return dict(sorted(tables.items(), key=lambda table: len(table[1]) == 1))


def _group_cell(figures: Figures | None, entry: Summary) -> HeatmapCell:
    value = figures.value(entry.ranked_by) if figures and figures.tasks else None
    if figures is None or value is None:
        return HeatmapCell(NOT_RUN, "none", "not attempted")
    tooltip = (
        f"{entry.ranked_by}, 95% interval {format_interval(figures.interval_of(entry.ranked_by))}; "
        f"pass rate {format_percent(figures.pass_rate)}; "
        f"{figures.tasks} of {figures.tasks_total} attempted"
    )
    return HeatmapCell(group_cell(figures, entry.ranked_by), f"level l{round(value * 10)}", tooltip)


def row_names(report: Report) -> list[str]:
    """Name each row of the summary, for a table that has the rows of every ranking."""
    has_suites = len({entry.suite for entry in report.summary}) > 1
    parts = ((e.key.label, e.suite if has_suites else "", untimed_mark(e)) for e in report.summary)
    return [", ".join(filter(None, words)) for words in parts]


def grid_columns(report: Report) -> list[RowKey]:
    """Return the grid's columns. A candidate's suites share one, since their tasks differ."""
    return list(dict.fromkeys(entry.key._replace(suite="") for entry in report.summary))


def case_columns(report: Report) -> dict[str, int]:
    """Return the grid column of each case that has one, by id."""
    places = {key: place for place, key in enumerate(grid_columns(report))}
    return {
        case.id: places[key._replace(suite="")]
        for key, row in make_rows(report.run, report.cases).items()
        for case in row.cases
    }


def grid(report: Report, tasks: Mapping[str, DeclaredTask]) -> list[HeatmapRow]:
    columns, rows = grid_columns(report), make_rows(report.run, report.cases)
    places = case_columns(report)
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

    return [
        HeatmapRow(
            name,
            "faulty" if name in faulty else task.difficulty or "",
            [cell(task, place) for place in range(len(columns))],
        )
        for name, task in tasks.items()
    ]


def filter_choices(report: Report, tasks: Mapping[str, DeclaredTask]) -> dict[str, list[str]]:
    statuses = [status for status, number in status_counts(report).items() if number]
    return {
        "status": ["not passed", *statuses] if len(statuses) > 1 else statuses,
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
