"""The leaderboard's title, columns and notes, shared by every report format."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pytest_nlsense.reporting.formatting import (
    NO_VALUE,
    format_interval,
    format_names,
    format_percent,
    format_score,
)
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.reporting.summary import (
    SAMPLE_COUNTS,
    Summary,
    broken_tasks,
    selected_tasks,
)
from pytest_nlsense.result import total_usage
from pytest_nlsense.text import count, format_duration, one_line

UNFINISHED = "This run has not finished. Cases that have not run count as not attempted."


class LeaderboardColumn(NamedTuple):
    title: str
    cell: Callable[[Summary], str]
    priority: int  # a narrow terminal drops the lowest first


def title(report: Report) -> str:
    entries = report.summary
    subject = entries[0].candidate if len(entries) == 1 else count(len(entries), "candidate")
    return f"{subject} on {count(len(selected_tasks(report.run, report.cases)), 'task')}"


def columns(report: Report) -> list[LeaderboardColumn]:
    """Return the columns after rank and name, omitting those that do not apply to this run."""
    shown = [LeaderboardColumn("score_all", lambda entry: format_score(entry.score_all), 9)]
    if any(entry.tasks_total - len(entry.left_out) > 1 for entry in report.summary):
        shown.append(
            LeaderboardColumn("95% interval", lambda entry: format_interval(entry.interval), 6)
        )
    shown += [
        LeaderboardColumn("score", lambda entry: format_score(entry.score), 4),
        LeaderboardColumn("pass", lambda entry: format_percent(entry.pass_rate), 8),
        LeaderboardColumn("success", lambda entry: format_percent(entry.success_rate), 5),
        LeaderboardColumn("tasks", lambda entry: f"{entry.tasks}/{entry.tasks_total}", 7),
    ]
    if any(entry.latency or entry.untimed for entry in report.summary):
        shown.append(LeaderboardColumn("latency (max)", _latency_cell, 5))
    sample_counts = {k for entry in report.summary for k in entry.pass_at}
    if len(sample_counts) > 1:
        shown += [_pass_at_column(str(k)) for k in SAMPLE_COUNTS if str(k) in sample_counts]
        max_k = max(sample_counts, key=int)
        shown.append(
            LeaderboardColumn(
                f"best of {max_k}", lambda entry: format_score(entry.best_of.get(max_k)), 1
            )
        )
    return shown


def rows(report: Report, shown: Sequence[LeaderboardColumn]) -> list[list[str]]:
    """Return the header row, then one row for each candidate."""
    return [["#", "candidate", *(column.title for column in shown)]] + [
        [str(entry.rank), one_line(entry.candidate), *(column.cell(entry) for column in shown)]
        for entry in report.summary
    ]


def _latency_cell(entry: Summary) -> str:
    if entry.latency is None:
        return "untimed" if entry.untimed else NO_VALUE
    text = f"{format_duration(entry.latency.median)} ({format_duration(entry.latency.max)})"
    return f"{text}, {entry.untimed:,} untimed" if entry.untimed else text


def _pass_at_column(k: str) -> LeaderboardColumn:
    return LeaderboardColumn(
        f"pass@{k}", lambda entry: format_percent(entry.pass_at.get(k)), 3 if k != "1" else 2
    )


def notes(report: Report) -> list[str]:
    """Return the notes printed under the table: skipped cases, model usage and so on."""
    lines = [] if report.run.finished else [UNFINISHED]
    if report.run.options.get("rescored"):
        lines.append(f"Re-scored by {one_line(str(report.run.options.get('metric')))}.")
    if broken := broken_tasks(report.run, report.cases):
        lines.append(
            f"{count(len(broken), 'broken task')} left out of score_all for every candidate: "
            f"{format_names(broken)}."
        )
    if skipped := sum(case.status == "skipped" for case in report.cases):
        lines.append(
            f"{count(skipped, 'case')} skipped (no model configured), counted as 0 in score_all."
        )
    if untimed := sum(entry.untimed for entry in report.summary):
        is_off = report.run.options.get("deadlines") is False
        why = "deadlines are off" if is_off else "a batch agent, or a metric that ignores time"
        lines.append(f"{count(untimed, 'case')} untimed, and judged on content alone ({why}).")
    if resumed := sum(case.resumed for case in report.cases):
        lines.append(f"{count(resumed, 'case')} resumed from an earlier run.")
    usage = total_usage(case.usage for case in report.cases)
    if usage.calls:
        lines.append(
            f"Model usage: {count(usage.calls, 'call')} ({usage.stored:,} from the reply cache), "
            f"{usage.prompt_tokens:,} prompt and {usage.completion_tokens:,} completion tokens."
        )
    if usage.refused:
        lines.append(f"The endpoint refused {count(usage.refused, 'call')}. Scores may be lower.")
    return lines
