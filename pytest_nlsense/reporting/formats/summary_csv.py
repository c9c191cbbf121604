"""Format the leaderboard as CSV: a line for each row, with every figure as a plain number."""

import csv
import io
from collections.abc import Iterator, Sequence

from pytest_nlsense.reporting.cost import Generation
from pytest_nlsense.reporting.formats.cases_csv import safe_cell
from pytest_nlsense.reporting.formats.tables import breakdown, group_order
from pytest_nlsense.reporting.formatting import format_number, format_score
from pytest_nlsense.reporting.ranking.figures import Figures
from pytest_nlsense.reporting.ranking.summary import Summary, sample_counts
from pytest_nlsense.reporting.report import Report

_AT_K = ("success_at", "expected_best", "pass_at", "pass_all", "best_of")
# An empty cell is a value that is unknown, or does not apply.
_Record = dict[str, object]


def summary_csv(report: Report, by: str | None = None) -> str:
    """Return the text. With `by`, there is a line for each row and group of tasks."""
    records = list(_records(report, by))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(records[0] if records else ["rank", "candidate"])
    writer.writerows([safe_cell(value) for value in record.values()] for record in records)
    return text.getvalue()


def _records(report: Report, by: str | None) -> Iterator[_Record]:
    counts = sample_counts(report.run)
    groups = breakdown(report, by) if by else {}
    for entry in report.summary:
        row: _Record = {"rank": entry.rank, "candidate": entry.candidate, "mode": entry.mode}
        about: _Record = {
            "ranked_by": entry.ranked_by,
            "timed": entry.timed,
            "untimed": entry.untimed,
            "provisional": entry.provisional,
            **report.conditions,
            "suite": entry.suite,
        }
        if by is None:
            yield row | _figures(entry, counts) | _lead(entry) | _origin(entry) | about
            continue
        for name in sorted(groups[entry.key], key=group_order):
            figures = _figures(groups[entry.key][name], counts)
            if not figures["tasks"]:
                figures |= {key: None for key in figures if not key.startswith("tasks")}
            if by == "task":  # its only interval is over its recordings
                figures |= {key: None for key in figures if key.endswith(("_low", "_high"))}
                if (found := entry.task_scores.get(name)) and found.interval:
                    low, high = map(format_score, found.interval)
                    figures |= {"score_all_low": low, "score_all_high": high}
            yield row | {"by": by, "group": name} | figures | about


def _figures(figures: Figures, counts: Sequence[int]) -> _Record:
    shares: dict[str, float | None] = {}
    for name in ("solved", "score_all"):
        low, high = figures.interval_of(name) or (None, None)
        shares |= {name: figures.value(name), f"{name}_low": low, f"{name}_high": high}
    shares |= {name: getattr(figures, name) for name in ("score", "pass_rate", "success_rate")}
    for name in _AT_K:
        shares |= {f"{name}_{k}": getattr(figures, name).get(str(k)) for k in counts}
    usage = figures.usage
    return {
        **{name: None if share is None else format_score(share) for name, share in shares.items()},
        "tasks": figures.tasks,
        "tasks_total": figures.tasks_total,
        "latency_median": figures.latency and _number(figures.latency.median, 3),
        "latency_max": figures.latency and _number(figures.latency.max, 3),
        "run_calls": usage.calls,
        "run_tokens": usage.tokens,
        "run_truncated": usage.truncated,
    }


def _lead(entry: Summary) -> _Record:
    test = entry.versus_next
    return {
        "versus_next": test and test.verdict,
        "versus_next_figure": test and test.figure,
        "versus_next_p": test and _number(test.p_value, 4),
    }


def _origin(entry: Summary) -> _Record:
    made, cost = entry.generation or Generation(unlogged=1), entry.cost
    is_counted = made.tokens is not None
    return {
        "model": made.model,
        "served": made.served,
        "strategy": made.strategy,
        "temperature": made.temperature,
        "tokens": made.tokens,
        "prompt_tokens": made.usage.prompt_tokens if is_counted else None,
        "completion_tokens": made.usage.completion_tokens if is_counted else None,
        "seconds": _number(made.seconds, 1),
        "rounds": entry.generation and _number(made.rounds, 1),
        "truncated": entry.generation and made.usage.truncated,
        "generation_cost": cost and _number(cost.generation, 6),
        "run_cost": cost and _number(cost.run, 6),
        "cost": cost and _number(cost.total, 6),
        "currency": cost and cost.currency,
    }


def _number(value: float | None, places: int) -> str | None:
    return None if value is None else format_number(value, places)
