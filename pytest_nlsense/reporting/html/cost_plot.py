"""Place the leaderboard's rows on a plot of their headline figure against their cost."""

import math
from typing import NamedTuple

from pytest_nlsense.reporting.formatting import format_count, format_money, format_score
from pytest_nlsense.reporting.summary import Summary

_MAX_TICKS = 6


class Point(NamedTuple):
    label: str
    x: float  # from 0 to 1
    y: float
    interval: tuple[float, float]
    tooltip: str


class CostPlot(NamedTuple):
    figure: str
    unit: str
    ticks: list[tuple[float, str]]  # a position from 0 to 1, and its label
    points: list[Point]
    unknown: list[str]  # the rows that cannot be placed


def cost_plot(entries: list[Summary]) -> CostPlot | None:
    """Plot one ranking against money, or against tokens if no row has a known price."""
    currency = next((e.cost.currency for e in entries if e.cost and e.cost.total), None)
    amounts = [(e.cost.total if e.cost else None) if currency else _tokens(e) for e in entries]
    if not (largest := max(amount or 0 for amount in amounts)):
        return None
    power = 10.0 ** math.floor(math.log10(largest / _MAX_TICKS))
    step = next(power * n for n in (1, 2, 5, 10) if largest <= power * n * _MAX_TICKS)
    steps = math.ceil(largest / step)
    figure = entries[0].ranked_by
    points, unknown = [], []
    for entry, amount in zip(entries, amounts, strict=True):
        value, interval, label = entry.value(figure), entry.interval_of(figure), entry.key.label
        if amount is None or value is None or interval is None:
            unknown.append(label)
            continue
        price = (
            format_money(amount, currency) if currency else f"{format_count(int(amount))} tokens"
        )
        tooltip = f"{label}: {figure} {format_score(value)} for {price}"
        points.append(Point(label, amount / (steps * step), value, interval, tooltip))
    ticks = [(index / steps, f"{index * step:,.12g}") for index in range(steps + 1)]
    return CostPlot(figure, currency or "tokens", ticks, points, unknown)


def _tokens(entry: Summary) -> int | None:
    writing, running = entry.generation.tokens if entry.generation else None, entry.usage.tokens
    return None if writing is None or running is None else writing + running
