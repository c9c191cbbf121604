# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Predict the price's logarithm as a daily profile, plus part of its recent departures from it."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from math import exp, log
from statistics import median
from typing import Any

DAYS = 7  # in the profile
LAST, RECENT = 0.3, 0.35  # the weights of the latest departure, and of the median of several
HOURS = 6  # in that median
SPIKE = 0.3  # the latest departure counts only up to this far from the median


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    day: deque[float] = deque(maxlen=24)
    # By the hour of the day, the price relative to the level of the day before it.
    profile: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=DAYS))
    adjusted: deque[float] = deque(maxlen=HOURS)
    for _, reading in events:
        hour, price = datetime.fromisoformat(reading["at"]).hour, log(max(reading["value"], 1e-9))
        day.append(price)
        level = median(day)
        now, ahead = (median(profile[each % 24] or [0]) for each in (hour, hour + 1))
        profile[hour].append(price - level)
        adjusted.append(price - now)
        recent = median(adjusted)
        last = min(max(adjusted[-1], recent - SPIKE), recent + SPIKE)
        forecast = level + ahead + LAST * (last - level) + RECENT * (recent - level)
        yield "forecasts", {"price": exp(forecast)}
