"""Place the leaderboard's rows on a plot of their headline figure against their cost."""

import math
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from pytest_nlsense.reporting.formatting import format_count, format_money, format_score
from pytest_nlsense.reporting.ranking.summary import Summary
from pytest_nlsense.text import one_line, shorten

_MAX_TICKS = 6
_LOG_RATIO = 50  # from this ratio of the highest cost to the lowest, the axis is logarithmic
# In the picture's own units. Labels are in a monospace font, so their width is known.
_WIDTH, _LEFT, _RIGHT, _TOP = 760, 56, 720, 24
_CHAR, _LINE, _DOT = 6.7, 15, 6
_MAX_LABEL_CHARS = 40


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "_Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Point(NamedTuple):
    label: str
    x: float
    y: float
    interval: tuple[float, float]
    tooltip: str
    label_x: float  # the end of the label that is nearest to the point
    label_y: float


class CostPlot(NamedTuple):
    figure: str
    unit: str
    frame: _Box
    ticks: list[tuple[float, str]]
    levels: list[tuple[float, str]]
    points: list[Point]
    unknown: list[str]  # the rows that cannot be placed


def cost_plot(entries: list[Summary]) -> CostPlot | None:
    """Plot one ranking against money, or against tokens if no row has a known price."""
    currency = next((e.cost.currency for e in entries if e.cost and e.cost.total), None)
    amounts = [(e.cost.total if e.cost else None) if currency else _tokens(e) for e in entries]
    if not any(amounts):
        return None
    share, ticks, scale = _axis([amount for amount in amounts if amount is not None])
    figure = entries[0].ranked_by
    frame = _Box(_LEFT, _TOP, _RIGHT, _TOP + max(260, _LINE * len(entries)))

    def x_of(amount: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * share(amount), 1)

    def y_of(value: float) -> float:
        return round(frame.bottom - (frame.bottom - _TOP) * value, 1)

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
        x, y, ends = x_of(amount), y_of(value), (y_of(interval[0]), y_of(interval[1]))
        points.append(Point(shorten(one_line(label), _MAX_LABEL_CHARS), x, y, ends, tooltip, x, y))
    return CostPlot(
        figure,
        (currency or "tokens") + scale,
        frame,
        [(x_of(tick), f"{tick:,.12f}".rstrip("0").rstrip(".")) for tick in ticks],
        [(y_of(level), f"{level:g}") for level in (0, 0.25, 0.5, 0.75, 1)],
        _place_labels(points, frame),
        unknown,
    )


def _axis(amounts: list[float]) -> tuple[Callable[[float], float], list[float], str]:
    """Return a function from a cost to its share of the axis, the ticks, and a note."""
    least, most = min(amounts), max(amounts)
    if least and most >= least * _LOG_RATIO:
        low, high = math.floor(math.log10(least)), math.ceil(math.log10(most))
        powers = [10.0**power for power in range(low, high + 1)]
        return lambda amount: (math.log10(amount) - low) / (high - low), powers, " (log scale)"
    power = 10.0 ** math.floor(math.log10(most / _MAX_TICKS))
    step = next(power * n for n in (1, 2, 5, 10) if most <= power * n * _MAX_TICKS)
    ticks = [index * step for index in range(math.ceil(most / step) + 1)]
    return lambda amount: amount / ticks[-1], ticks, ""


def _place_labels(points: list[Point], frame: _Box) -> list[Point]:
    """Give each label the nearest place that covers no point and no earlier label."""
    taken = [_Box(p.x - _DOT, p.y - _DOT, p.x + _DOT, p.y + _DOT) for p in points]
    lines = int(frame.bottom // _LINE)
    shifts = [
        (side * across, line * _LINE)
        for across in (10, 24, 48, 96, 192)
        for line in range(-lines, lines + 1)
        for side in (1, -1)
    ]
    # A label that leaves its point's line needs room for a line back to the point.
    shifts = sorted((s for s in shifts if not s[1] or abs(s[0]) > 10), key=lambda s: math.hypot(*s))
    placed = []
    for point in points:
        width = _CHAR * sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in point.label)
        for across, down in shifts:
            x, y = point.x + across, point.y + down
            left = x if across > 0 else x - width
            box = _Box(left, y - _LINE / 2 + 0.1, left + width, y + _LINE / 2)
            is_inside = _LEFT <= box.left <= _WIDTH - width and _LINE / 2 <= y <= frame.bottom
            if is_inside and not any(map(box.overlaps, taken)):
                taken.append(box)
                placed.append(point._replace(label_x=round(x, 1), label_y=round(y, 1)))
                break
        else:
            placed.append(point._replace(label=""))  # its tooltip still names it
    return placed


def _tokens(entry: Summary) -> int | None:
    writing, running = entry.generation.tokens if entry.generation else None, entry.usage.tokens
    return None if writing is None or running is None else writing + running
