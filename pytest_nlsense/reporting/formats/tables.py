"""Lay out a report's figures as tables of text, which each format then renders."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pytest_nlsense.errors import NlsenseError, did_you_mean
from pytest_nlsense.reporting.formats.columns import (
    REQUIRED,
    TableColumn,
    every_column,
    origin_columns,
    ranking_columns,
    sample_columns,
    untimed_mark,
)
from pytest_nlsense.reporting.formatting import NO_VALUE, format_interval, format_score
from pytest_nlsense.reporting.ranking.figures import Figures, compute_figures
from pytest_nlsense.reporting.ranking.rows import RowKey, make_rows
from pytest_nlsense.reporting.ranking.summary import Summary, TaskScore, rankings, sample_counts
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.text import one_line

NOT_RUN = "not run"
_DIFFICULTIES = {"easy": 0, "medium": 1, "hard": 2}


class View(NamedTuple):
    """What to show instead of the usual tables: a breakdown, or one table of chosen columns."""

    by: str | None = None
    columns: Sequence[str] = ()


DEFAULT_VIEW = View()


class TextTable(NamedTuple):
    title: str  # empty for a report's only ranking
    rows: list[list[str]]  # the first is the header
    labels: int  # how many columns name the row
    left: set[int]  # the columns of text
    priorities: list[int]


class TableSection(NamedTuple):
    """Some rows of the summary, and the columns to show for them."""

    kind: str  # ranking, samples or origin
    title: str
    entries: list[Summary]
    columns: list[TableColumn]

    def name(self, entry: Summary) -> str:
        """Return a row's label. It has the untimed mark if there is no column for it."""
        mark = "" if any(each.key == "latency" for each in self.columns) else untimed_mark(entry)
        return one_line(entry.key.label) + (f", {mark}" if mark else "")


def tables(report: Report, view: View = DEFAULT_VIEW) -> list[TextTable]:
    if view.by:
        return list(_breakdown_tables(report, view.by))
    found = [_table(section) for section in sections(report, view.columns)]
    return found if view.columns else [*found, *recording_tables(report)]


def check_columns(keys: Sequence[str]) -> None:
    known = [column.key for column in every_column([1])]
    for key in keys:
        if key not in known:
            raise NlsenseError(f"There is no column {key!r}. {did_you_mean(key, known, 'columns')}")


def sections(report: Report, keys: Sequence[str] = ()) -> list[TableSection]:
    """Return each ranking, then each one's figures at k samples, then their origin and cost."""
    groups = [(_ranking_name(report, entries), entries) for entries in rankings(report.summary)]
    if keys:
        available = every_column(_shown_counts(report, report.summary) or [1])
        chosen = [column for key in keys for column in available if column.key == key]
        return [
            TableSection("ranking", _title("", name), entries, chosen) for name, entries in groups
        ]
    found = [
        TableSection("ranking", _title("", name), entries, ranking_columns(entries))
        for name, entries in groups
    ]
    for name, entries in groups:
        if counts := _shown_counts(report, entries):
            columns = sample_columns(entries, counts)
            found.append(TableSection("samples", _title("With k samples", name), entries, columns))
    for name, entries in groups:
        if columns := origin_columns(entries):
            found.append(TableSection("origin", _title("Origin and cost", name), entries, columns))
    return found


def recording_tables(report: Report) -> Iterator[TextTable]:
    """Yield the score on each task that has recordings, beside the task's own baselines."""
    subject = f"Scores on the {report.conditions['split']} recordings, with 95% intervals over them"
    scored = {(case.task, case.split, case.metric) for case in report.cases}
    for entries in rankings(report.summary):
        tasks = [t for t in report.run.tasks if any(t.name in e.task_scores for e in entries)]
        # A baseline holds only for the test split and the task's own metric.
        known = {t.name: t.baselines for t in tasks if (t.name, "test", t.metric) in scored}
        names = list(dict.fromkeys(name for baselines in known.values() for name in baselines))
        cells = {
            task.name: [_task_cell(entry.task_scores.get(task.name)) for entry in entries]
            + [format_score(known.get(task.name, {}).get(name), places=2) for name in names]
            for task in tasks
        }
        if cells:
            title = _title(subject, _ranking_name(report, entries))
            yield _table_by_group(title, "task", entries, cells, names)


def _task_cell(found: TaskScore | None) -> str:
    if found is None:
        return NOT_RUN
    interval = f" {format_interval(found.interval)}" if found.interval else ""
    return format_score(found.score) + interval


def breakdown(report: Report, kind: str) -> dict[RowKey, dict[str, Figures]]:
    """Return each row's figures for each mode, domain, difficulty, tag or task."""
    if kind != "task":
        return {entry.key: entry.by[kind] for entry in report.summary}
    counts = sample_counts(report.run)
    return {
        key: {
            task: compute_figures(row.outcomes, [task], row.left_out, counts) for task in row.tasks
        }
        for key, row in make_rows(report.run, report.cases).items()
    }


def group_order(name: str) -> tuple[int, str]:
    """Sort difficulties from easy to hard, and other names by their spelling."""
    return _DIFFICULTIES.get(name, len(_DIFFICULTIES)), name


def group_cell(figures: Figures | None, figure: str) -> str:
    """Show a group's figure with the number of its tasks that were attempted."""
    if figures is None or not figures.tasks:
        return NOT_RUN
    if figures.value(figure) is None:
        return NO_VALUE
    return f"{format_score(figures.value(figure))} ({figures.tasks}/{figures.tasks_total})"


def _shown_counts(report: Report, entries: Sequence[Summary]) -> Sequence[int]:
    """Return the values of k that were asked for, or else those that several samples allow."""
    if report.run.options.get("k"):
        return sample_counts(report.run)
    counts = sorted({int(k) for entry in entries for k in entry.pass_at})
    return counts if len(counts) > 1 else ()


def _ranking_name(report: Report, entries: Sequence[Summary]) -> str:
    """Say what sets a ranking apart from the report's others."""
    first, parts = entries[0], []
    if {entry.suite for entry in report.summary} != {"core"}:
        parts.append(f"{first.suite} suite")
    if len({entry.timed for entry in report.summary if entry.suite == first.suite}) > 1:
        parts.append("timed" if first.timed else "untimed")
    return ", ".join(parts)


def _title(subject: str, ranking: str) -> str:
    if subject and ranking:
        return f"{subject}: {ranking}"
    return subject or ranking.capitalize()


def _table(section: TableSection) -> TextTable:
    columns = section.columns
    body = [
        [str(entry.rank), section.name(entry), *(column.cell(entry) for column in columns)]
        for entry in section.entries
    ]
    return TextTable(
        title=section.title,
        rows=[["#", "candidate", *(column.title for column in columns)], *body],
        labels=2,
        left={1, *(index for index, column in enumerate(columns, 2) if column.is_text)},
        priorities=[REQUIRED, REQUIRED, *(column.priority for column in columns)],
    )


def _breakdown_tables(report: Report, kind: str) -> Iterator[TextTable]:
    groups = breakdown(report, kind)
    for entries in rankings(report.summary):
        figure = entries[0].ranked_by
        names = sorted({name for entry in entries for name in groups[entry.key]}, key=group_order)
        cells = {n: [group_cell(groups[e.key].get(n), figure) for e in entries] for n in names}
        title = _title(f"{figure} by {kind} (tasks attempted)", _ranking_name(report, entries))
        yield _table_by_group(title, kind, entries, cells)


def _table_by_group(
    title: str,
    kind: str,
    entries: list[Summary],
    cells: dict[str, list[str]],
    more: Sequence[str] = (),
) -> TextTable:
    """Lay out a line for each group of tasks, and a column for each row of the ranking."""
    header = [
        kind,
        *map(TableSection(kind, title, entries, []).name, entries),
        *map(one_line, more),
    ]
    rows = [header, *([one_line(name), *line] for name, line in cells.items())]
    return TextTable(title, rows, labels=1, left={0}, priorities=[REQUIRED] * len(header))
