"""Format scores, percentages, intervals and names in the same way in every report."""

from collections.abc import Collection, Mapping

from pytest_nlsense.reporting.statistics import Interval
from pytest_nlsense.result import SCORE_EPSILON, STATUSES
from pytest_nlsense.text import one_line

NO_VALUE = "-"
_MAX_NAMES = 8


def format_score(value: float | None, sign: str = "", places: int = 3) -> str:
    """Format a score without ever rounding an imperfect one up to 1."""
    if value is None:
        return NO_VALUE
    return f"{min(value, 1 - 10**-places) if value < 1 - SCORE_EPSILON else value:{sign}.{places}f}"


def format_percent(value: float | None) -> str:
    """Format a rate without ever rounding an imperfect one up to 100%."""
    if value is None:
        return NO_VALUE
    return f"{min(value, 0.999) if value < 1 - SCORE_EPSILON else value:.1%}"


def format_interval(interval: Interval | None, sign: str = "") -> str:
    if interval is None:
        return NO_VALUE
    return f"[{format_score(interval[0], sign)}, {format_score(interval[1], sign)}]"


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
