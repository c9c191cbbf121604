"""Define the columns of the leaderboard's tables, for every format that people read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pytest_nlsense.reporting.cost import Cost, Generation
from pytest_nlsense.reporting.formatting import (
    NO_VALUE,
    UNKNOWN,
    format_count,
    format_interval,
    format_latency,
    format_money,
    format_number,
    format_percent,
    format_score,
)
from pytest_nlsense.reporting.ranking.summary import Summary
from pytest_nlsense.text import one_line

REQUIRED = 7  # the lowest priority of a column that a narrow terminal keeps


class TableColumn(NamedTuple):
    key: str  # its name in `nlsense report --columns`
    title: str
    help: str
    cell: Callable[[Summary], str]
    priority: int  # a narrow terminal drops the lowest first
    is_text: bool = False


def untimed_mark(entry: Summary) -> str:
    """Return `untimed`, or a count such as `3 untimed` for a row that also has timed tasks."""
    if not entry.untimed:
        return ""
    return f"{entry.untimed:,} untimed" if entry.timed else "untimed"


def ranking_columns(entries: Sequence[Summary]) -> list[TableColumn]:
    """Return the columns of a ranking that apply to `entries`, with its headline first."""
    figures = [_SOLVED, _SCORE_ALL] if entries[0].ranked_by == "solved" else [_SCORE_ALL, _SOLVED]
    shown = [figures[0]]
    if any(entry.tasks_total - len(entry.left_out) > 1 for entry in entries):
        shown.append(_INTERVAL)
    shown += [figures[1], _SCORE, _PASS, _SUCCESS, _TASKS]
    if any(entry.latency or entry.untimed for entry in entries):
        shown.append(_LATENCY)
    if len(entries) > 1:
        shown.append(_VERSUS_NEXT)
    return shown


def sample_columns(entries: Sequence[Summary], counts: Sequence[int]) -> list[TableColumn]:
    """Return the figures at each k, and what the samples cost."""
    shown = [_at_k(*figure, k) for figure in _AT_K for k in counts]
    has_logs = any(entry.generation for entry in entries)
    return [*shown, _TASKS, *([_TOKENS] if has_logs else [])]


def origin_columns(entries: Sequence[Summary]) -> list[TableColumn]:
    """Return the columns that say what made the rows and what they cost, if any is known."""
    has_logs = any(entry.generation for entry in entries)
    has_prices = any(entry.cost for entry in entries)
    has_calls = any(entry.usage.calls for entry in entries)
    return [
        *(_GENERATION if has_logs else ()),
        *(_RUN if has_calls and (has_logs or has_prices or len(entries) > 1) else ()),
        *([_GENERATION_COST, _RUN_COST] if has_prices and has_calls else ()),
        *([_COST] if has_prices else ()),
    ]


def every_column(counts: Sequence[int]) -> list[TableColumn]:
    return [
        *(_SOLVED, _INTERVAL, _SCORE_ALL, _SCORE, _PASS, _SUCCESS, _TASKS, _LATENCY, _VERSUS_NEXT),
        *(_at_k(*figure, k) for figure in _AT_K for k in counts),
        *(*_GENERATION, *_RUN, _GENERATION_COST, _RUN_COST, _COST),
    ]


def _at_k(
    key: str, title: str, text: str, show: Callable[[float | None], str], priority: int, k: int
) -> TableColumn:
    def cell(entry: Summary) -> str:
        return show(getattr(entry, key).get(str(k)))

    return TableColumn(key, f"{title}@{k}", text.format(k=k), cell, priority)


def _versus_next(entry: Summary) -> str:
    test = entry.versus_next
    if test is None:
        return NO_VALUE
    is_other_figure = test.verdict in ("better", "worse") and test.figure != entry.ranked_by
    return f"{test.verdict} {test.figure}" if is_other_figure else test.verdict


def _latency(entry: Summary) -> str:
    mark = untimed_mark(entry)
    if entry.latency is None:
        return mark or (NO_VALUE if entry.timed or not entry.tasks else UNKNOWN)
    shown = format_latency(entry.latency)
    return f"{shown}, {mark}" if mark else shown


def _generated(show: Callable[[Generation], str | None]) -> Callable[[Summary], str]:
    return lambda entry: one_line((entry.generation and show(entry.generation)) or UNKNOWN)


def _priced(amount: Callable[[Cost], float | None]) -> Callable[[Summary], str]:
    return lambda e: format_money(amount(e.cost), e.cost.currency) if e.cost else UNKNOWN


_SOLVED = TableColumn(
    "solved",
    "solved",
    "The share of samples that pass on every seed and repeat, averaged over all selected tasks.",
    lambda entry: format_score(entry.solved),
    9,
)
_INTERVAL = TableColumn(
    "interval",
    "95% interval",
    "How much the figure that ranks the rows depends on the choice of tasks.",
    lambda entry: format_interval(entry.interval_of(entry.ranked_by)),
    6,
)
_SCORE_ALL = TableColumn(
    "score_all",
    "score_all",
    "The mean score over all selected tasks. A case that did not run cleanly counts as 0.",
    lambda entry: format_score(entry.score_all),
    9,
)
_SCORE = TableColumn(
    "score", "score", "The mean score of the cases that ran.", lambda e: format_score(e.score), 1
)
_PASS = TableColumn(
    "pass_rate",
    "pass",
    "The share of the cases that ran and passed.",
    lambda entry: format_percent(entry.pass_rate),
    2,
)
_SUCCESS = TableColumn(
    "success_rate",
    "success",
    "The share of the cases that ran with no error and within the limits.",
    lambda entry: format_percent(entry.success_rate),
    3,
)
_TASKS = TableColumn(
    "tasks",
    "tasks",
    "The number of tasks attempted, and the number selected.",
    lambda entry: f"{entry.tasks}/{entry.tasks_total}",
    REQUIRED,
)
_LATENCY = TableColumn(
    "latency",
    "latency (max)",
    "The median and the longest time from when an item was due to when it was emitted. "
    "Untimed tasks have a deadline, but were judged on content alone.",
    _latency,
    REQUIRED,
)
_VERSUS_NEXT = TableColumn(
    "versus_next",
    "vs next",
    "The verdict of a paired test against the row below, at the 5% level.",
    _versus_next,
    5,
    is_text=True,
)
_AT_K = (
    (
        "success_at",
        "success",
        "The chance of a clean run in {k} samples.",
        format_percent,
        3,
    ),
    ("expected_best", "best", "The expected best score of {k} samples.", format_score, 4),
    ("pass_at", "pass", "The chance of a pass in {k} samples.", format_percent, 6),
    ("pass_all", "all", "The chance that all of {k} samples pass.", format_percent, 2),
    ("best_of", "first", "The best score of the first {k} samples.", format_score, 1),
)
_TOKENS = TableColumn(
    "tokens",
    "tokens",
    "The prompt and completion tokens that it took to write the agents.",
    _generated(lambda made: format_count(made.tokens)),
    REQUIRED,
)
_GENERATION = (
    TableColumn("model", "model", "The model asked for.", _generated(lambda g: g.model), 5, True),
    TableColumn(
        "served",
        "served",
        "The model that the endpoint named in its replies.",
        _generated(lambda made: ", ".join(made.served)),
        3,
        is_text=True,
    ),
    TableColumn(
        "strategy", "strategy", "How it was asked.", _generated(lambda g: g.strategy), 4, True
    ),
    TableColumn(
        "temperature",
        "temp",
        "The sampling temperature asked for.",
        _generated(lambda made: None if made.temperature is None else f"{made.temperature:g}"),
        1,
    ),
    _TOKENS,
    TableColumn(
        "seconds",
        "seconds",
        "The total time that the endpoint took over the replies.",
        _generated(lambda made: None if made.seconds is None else format_number(made.seconds, 1)),
        2,
    ),
    TableColumn(
        "rounds",
        "rounds",
        "The mean number of replies that it took to write an agent.",
        _generated(lambda made: format_number(made.rounds, 1)),
        2,
    ),
    TableColumn(
        "truncated",
        "cut off",
        "The replies that were cut off at the token limit while the agents were written.",
        _generated(lambda made: format_count(made.usage.truncated)),
        6,
    ),
)
_RUN = (
    TableColumn(
        "run_calls",
        "run calls",
        "The model calls that the agents made in this run.",
        lambda entry: format_count(entry.usage.calls),
        4,
    ),
    TableColumn(
        "run_tokens",
        "run tokens",
        "The tokens of those calls.",
        lambda entry: format_count(entry.usage.tokens),
        REQUIRED,
    ),
)
_GENERATION_COST = TableColumn(
    "generation_cost", "gen cost", "The price of writing.", _priced(lambda c: c.generation), 3
)
_RUN_COST = TableColumn(
    "run_cost", "run cost", "The price of the agents' own calls.", _priced(lambda c: c.run), 6
)
_COST = TableColumn(
    "cost",
    "cost",
    "The price of writing the agents and of their own model calls.",
    _priced(lambda cost: cost.total),
    REQUIRED,
)
