"""Format scores, percentages, intervals and names in the same way in every report."""

import math
from collections.abc import Collection, Mapping

from pytest_nlsense.reporting.ranking.statistics import Interval
from pytest_nlsense.result import SCORE_EPSILON, STATUSES, Latency
from pytest_nlsense.text import format_duration, one_line

NO_VALUE = "-"
UNKNOWN = "unknown"
_MAX_NAMES = 8


def format_number(value: float, places: int, sign: str = "") -> str:
    """Round a number for display. Every figure in every format, the page too, is rounded here."""
    # The order of additions must not decide which way a half goes, nor the sign of a zero.
    return f"{round(value, 12):{sign}z.{places}f}"


def format_score(value: float | None, sign: str = "", places: int = 3) -> str:
    """Format a score without ever rounding an imperfect one up to 1."""
    if value is None:
        return NO_VALUE
    shown = min(value, 1 - 10**-places) if value < 1 - SCORE_EPSILON else value
    return format_number(shown, places, sign)


def format_percent(value: float | None) -> str:
    """Format a rate with the digits that it has as a score."""
    return NO_VALUE if value is None else f"{format_number(100 * float(format_score(value)), 1)}%"


def format_p_value(value: float) -> str:
    """Return text such as `= 0.031` or `< 0.001`."""
    return "< 0.001" if value < 0.001 else f"= {format_number(value, 3)}"


def format_count(number: int | None) -> str:
    return UNKNOWN if number is None else f"{number:,}"


def format_money(amount: float | None, currency: str) -> str:
    """Show cents, or two significant digits of a smaller amount, so that it never looks free."""
    if amount is None:
        return UNKNOWN
    places = max(2, 1 - math.floor(math.log10(amount))) if amount else 2
    return f"{format_number(amount, min(places, 9))} {one_line(currency)}"


def format_interval(interval: Interval | None, sign: str = "") -> str:
    if interval is None:
        return NO_VALUE
    return f"[{format_score(interval[0], sign)}, {format_score(interval[1], sign)}]"


def format_latency(latency: Latency) -> str:
    return f"{format_duration(latency.median)} ({format_duration(latency.max)})"


def format_outcome(status: str, score: float | None) -> str:
    """Return text such as `mismatch 0.800`, or only the status if there is no score."""
    return status if score is None else f"{status} {format_score(score)}"


def format_statuses(statuses: Mapping[str, int]) -> str:
    """Return text such as `3 passed, 1 error`."""
    parts = [f"{statuses[status]:,} {status}" for status in STATUSES if statuses.get(status)]
    return ", ".join(parts) or "no cases"


def format_names(names: Collection[str]) -> str:
    """List the first few names, and count the rest."""
    more = f" and {len(names) - _MAX_NAMES} more" if len(names) > _MAX_NAMES else ""
    return ", ".join(map(one_line, sorted(names)[:_MAX_NAMES])) + more


def first_line(message: str) -> str:
    return one_line(message.lstrip().partition("\n")[0])
