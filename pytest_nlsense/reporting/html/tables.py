"""The rows of the page's tables, ready for the template."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pytest_nlsense.reporting.leaderboard import NOTHING, decimal, percent, span, tally
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.reporting.run_info import DeclaredTask, RunInfo
from pytest_nlsense.reporting.summary import Figures, group, task_outcomes
from pytest_nlsense.result import STATUSES
from pytest_nlsense.text import count

_DIFFICULTIES = {"easy": 0, "medium": 1, "hard": 2}


class Cell(NamedTuple):
    text: str
    shade: str  # CSS classes
    hint: str
    case: int | None = None  # the number of its first case


class HeatRow(NamedTuple):
    name: str
    detail: str
    cells: list[Cell]


def shares(statuses: Mapping[str, int]) -> Iterator[tuple[str, float, float]]:
    """Each status with where its part of a bar starts, and how wide it is."""
    total, done = sum(statuses.values()), 0
    for status, number in statuses.items():
        if number:
            yield status, done / total, number / total
            done += number


def status_counts(report: Report) -> dict[str, int]:
    counts = Counter(case.status for case in report.cases)
    return {status: counts[status] for status in STATUSES}


def axis_origin(report: Report) -> float:
    """Where the leaderboard's axis starts: the fifth below the lowest interval."""
    lows = [entry.interval[0] for entry in report.summary if entry.interval]
    return min(int(min(lows, default=0) * 5), 4) / 5


def _in_order(names: Iterable[str | None]) -> list[str]:
    return sorted(set(filter(None, names)), key=lambda name: (_DIFFICULTIES.get(name, 3), name))


def breakdowns(report: Report) -> dict[str, list[HeatRow]]:
    tables = {}
    for kind in ("difficulty", "domain", "tag", "mode"):
        own = [entry.by.get(kind, {}) for entry in report.summary]
        rows = []
        for name in _in_order(name for groups in own for name in groups):
            size = max(groups[name].tasks_total for groups in own if name in groups)
            cells = [_group_cell(groups.get(name)) for groups in own]
            rows.append(HeatRow(name, count(size, "task"), cells))
        if rows:
            tables[kind] = rows
    # The first is the one that the page opens on, and a single row tells nothing.
    return dict(sorted(tables.items(), key=lambda table: len(table[1]) == 1))


def _group_cell(figures: Figures | None) -> Cell:
    if figures is None or figures.score_all is None:
        return Cell(NOTHING, "none", "not attempted")
    hint = (
        f"95% interval {span(figures.interval)}; pass rate {percent(figures.pass_rate)}; "
        f"{figures.tasks} of {figures.tasks_total} attempted"
    )
    return Cell(decimal(figures.score_all), f"level l{round(figures.score_all * 10)}", hint)


def grid(report: Report, tasks: Mapping[str, DeclaredTask]) -> list[HeatRow]:
    by_candidate = group(report.cases, lambda case: case.candidate)
    columns = {
        entry.candidate: task_outcomes(by_candidate.get(entry.candidate, ()))
        for entry in report.summary
    }
    first: dict[tuple[str, str], int] = {}
    for number, case in enumerate(report.cases):
        first.setdefault((case.task, case.candidate), number)
    broken = set(report.summary[0].left_out if report.summary else ())

    def cell(task: str, candidate: str) -> Cell:
        outcome = columns[candidate].get(task)
        if outcome is None:
            return Cell(NOTHING, "none", "not attempted")
        statuses, case = outcome.statuses, first[task, candidate]
        if outcome.score is None:
            return Cell(min(statuses), "none", tally(statuses), case)
        clean = statuses["passed"] == statuses.total()
        shade = "all" if clean else f"s{min(int(outcome.score_all * 5), 4)}"
        alarm = " !" if statuses["error"] or statuses["limit"] else ""
        return Cell(decimal(outcome.score_all, places=2) + alarm, shade, tally(statuses), case)

    return [
        HeatRow(
            name,
            "broken" if name in broken else task.difficulty or "",
            [cell(name, candidate) for candidate in columns],
        )
        for name, task in tasks.items()
    ]


def filter_choices(report: Report, tasks: Mapping[str, DeclaredTask]) -> dict[str, list[str]]:
    statuses = [status for status, number in status_counts(report).items() if number]
    return {
        "status": ["not passed", *statuses] if len(statuses) > 1 else statuses,
        "candidate": [entry.candidate for entry in report.summary],
        "domain": _in_order(task.domain for task in tasks.values()),
        "difficulty": _in_order(task.difficulty for task in tasks.values()),
        "tag": _in_order(tag for task in tasks.values() for tag in task.tags),
        "mode": _in_order(mode for entry in report.summary for mode in entry.by["mode"]),
    }


def subtitle(report: Report) -> list[str]:
    parts = [count(len(report.cases), "case")]
    if metrics := _in_order(case.metric for case in report.cases):
        parts.append(f"scored by {', '.join(metrics)}")
    try:
        started = datetime.fromisoformat(report.run.started).astimezone(UTC)
    except ValueError:
        return parts
    return [*parts, f"{started.day} {started:%b %Y, %H:%M} UTC"]


def facts(run: RunInfo) -> dict[str, str | None]:
    return {
        "Started": run.started,
        "Finished": run.finished,
        "Options": _listed(run.options),
        "Model": _listed(run.model),
        "Guards": ", ".join(run.guards) or "none",
        "Packs": ", ".join(f"{name} ({digest[:12]})" for name, digest in run.packs.items()),
        "Versions": ", ".join(f"{name} {version}" for name, version in run.versions.items()),
    }


def _listed(settings: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{name}={','.join(map(str, value)) if isinstance(value, list) else value}"
        for name, value in settings.items()
        if value not in (None, "", [], {}) and value is not False
    )
