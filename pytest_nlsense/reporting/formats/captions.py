"""Write the title and the notes of the leaderboard's tables, for every report format."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pytest_nlsense.reporting.cost import common_price, generation_price
from pytest_nlsense.reporting.formatting import UNKNOWN, format_names
from pytest_nlsense.reporting.ranking.outcomes import faulty_tasks, selected_tasks, untimed_cases
from pytest_nlsense.reporting.ranking.rows import RowKey
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.result import total_usage
from pytest_nlsense.text import count, one_line


def title(report: Report) -> str:
    names = {entry.candidate for entry in report.summary}
    subject = min(names) if len(names) == 1 else count(len(names), "candidate")
    return f"{subject} on {count(len(selected_tasks(report.run, report.cases)), 'task')}"


def provisional(report: Report) -> str | None:
    """Say why the ranking is provisional, if it is."""
    reasons = [] if report.run.finished else ["This run has not finished."]
    if faulty := faulty_tasks(report.run, report.cases):
        reasons.append(
            f"{count(len(faulty), 'faulty task')} left out for every candidate: "
            f"{format_names(faulty)}."
        )
    counted = [case for case in report.cases if case.task not in faulty]
    for status in ("broken", "skipped"):
        if cases := [case for case in counted if case.status == status]:
            reasons.append(f"{count(len(cases), f'{status} case')} counted as 0.")
    return " ".join(["PROVISIONAL:", *reasons]) if reasons else None


def conditions_text(report: Report) -> str:
    """Name the conditions of the run, which a reader needs to compare its figures with others."""
    parts = (f"{name}: {value}" for name, value in report.conditions.items())
    return one_line("; ".join(parts)).replace("metric", "Metric", 1) + "."


def notes(report: Report) -> list[str]:
    """Return the notes printed under the tables: resumed cases, model usage and so on."""
    lines = list(_no_agent_notes(report))
    if report.run.options.get("rescored"):
        lines.append(f"Re-scored by {one_line(str(report.run.options.get('metric')))}.")
    if untimed := len(untimed_cases(report.run, report.cases)):
        whose = format_names([entry.candidate for entry in report.summary if entry.untimed])
        is_off = report.run.options.get("deadlines") is False
        detail = " (deadlines are off)" if is_off else f", for {whose}"
        lines.append(f"{count(untimed, 'case')} untimed, and judged on content alone{detail}.")
    if resumed := sum(case.resumed for case in report.cases):
        lines.append(f"{count(resumed, 'case')} resumed from an earlier run.")
    reached = {int(k) for entry in report.summary for k in entry.pass_at}
    if too_many := [str(k) for k in report.run.options.get("k") or () if k not in reached]:
        lines.append(f"No figure for k = {', '.join(too_many)}: some task has fewer samples.")
    return [*lines, *_usage_notes(report), *_price_notes(report)]


def tasks_with_no_agent(report: Report) -> dict[RowKey, set[str]]:
    """Return, for each row that has any, the tasks that count as 0 because it has no agent."""
    partial = [entry.key for entry in report.summary if entry.tasks < entry.tasks_total]
    if not (partial and report.run.finished):  # an unfinished run may not have reached them
        return {}
    tasks, faulty = selected_tasks(report.run, report.cases), faulty_tasks(report.run, report.cases)
    attempted = defaultdict(set)
    for case in report.cases:
        for mode in (None, case.mode) if case.status != "missing" else ():
            attempted[RowKey(case.suite, case.candidate, mode)].add(case.task)
    absent = {
        key: {name for name in tasks if tasks[name].suite == key.suite} - faulty - attempted[key]
        for key in partial
    }
    return {key: names for key, names in absent.items() if names}


def _no_agent_notes(report: Report) -> Iterator[str]:
    if not (absent := tasks_with_no_agent(report)):
        return
    labels = {key.label for key in absent}
    which = count(sum(map(len, absent.values())), "task") if len(labels) == 1 else "some tasks"
    yield (
        f"{format_names(labels)} {'has' if len(labels) == 1 else 'have'} no agent for {which}. "
        "Such a task counts as 0 in solved and score_all."
    )


def _usage_notes(report: Report) -> Iterator[str]:
    usage = total_usage(case.usage for case in report.cases)
    if usage.calls:
        yield (
            f"Model usage: {count(usage.calls, 'call')} ({usage.stored:,} from the reply cache), "
            f"{usage.describe_tokens()}."
        )
    if usage.refused:
        yield f"The endpoint refused {count(usage.refused, 'call')}. Scores may be lower."
    if usage.truncated_prompts:
        yield usage.describe_truncated_prompts()
    if usage.truncated:
        names = {case.candidate for case in report.cases if case.usage.truncated}
        yield (
            f"The reply to {count(usage.truncated, 'call')} was cut off at the token limit, "
            f"for {format_names(names)}. Scores may be lower."
        )


def _price_notes(report: Report) -> Iterator[str]:
    if (prices := report.run.prices) is None:
        return
    unpriced = set()
    for entry in report.summary:
        if entry.generation and not generation_price(prices, entry.generation):
            unpriced.add(entry.generation.model or UNKNOWN)
        models: Iterable[str] = report.run.models_of(entry.candidate).values()
        if entry.usage.calls and not common_price(prices, models):
            unpriced.update(set(models) - prices.models.keys())
            if set(models) <= prices.models.keys():
                name = one_line(entry.key.label)
                yield f"The run cost of {name} is unknown, because its models differ in price."
    if unpriced:
        yield f"The prices file has no price for {format_names(unpriced)}."
