"""The retry rules: how many times to retry a failed request, and how long to back off."""

import random
import re
from email.utils import mktime_tz, parsedate_tz

from pytest_nlsense import real_time
from pytest_nlsense.gateway.classify_errors import Failure, is_rate_limit
from pytest_nlsense.gateway.settings import ModelSettings
from pytest_nlsense.gateway.transport import ApiResponse, TimedOut

MAX_WAIT = 120.0  # seconds: the longest single wait, and the total after which a request gives up
_MAX_BACKOFF = 30.0
_REDUCED_RETRIES = 2
_UNITS = {"ms": 0.001, "mil": 0.001, "s": 1.0, "m": 60.0, "h": 3600.0}
_DURATION = r"(\d{1,9}(?:\.\d{1,12})?) ?(ms|mil|s|m|h)?[a-z]{0,9} ?"
# A field such as "retryDelay": "50s", or a sentence such as "Please try again in 1m20s".
_WAIT_IN_BODY = (
    r"(?:retry_?(?:delay|after)(?:\W{0,9}_?seconds)?\W{1,9}|(?:retry|try again) (?:in|after) )"
    rf"((?:{_DURATION}){{1,3}})"
)


class Retries:
    """The retry state of one request."""

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self.attempts = 0
        self._failures = 0
        self._waited = 0.0

    def next_wait(self, failure: Failure, retry_after: float, *, reachable: bool) -> float | None:
        """Count a failed attempt. Return the seconds to wait before a retry, or None to give up.

        `reachable` says whether the endpoint has ever accepted a connection.
        """
        self.attempts += 1
        self._failures += 1
        retries = self._settings.retries
        if isinstance(failure, TimedOut) or not reachable:
            retries = min(retries, _REDUCED_RETRIES)
        elif is_rate_limit(failure):
            retries *= 2  # with the default back-off, this outlasts a limit per minute
        exhausted = self._failures > retries or self.attempts > 10 * retries
        if exhausted or max(self._waited, retry_after) > MAX_WAIT:
            return None
        backoff = self._settings.retry_interval * 2 ** min(self.attempts - 1, 20)
        wait = max(retry_after, min(backoff, _MAX_BACKOFF) * random.uniform(0.8, 1.0))
        self._waited += wait
        return wait

    def reset(self) -> None:
        """Allow more retries and more waiting. The limit on total attempts still applies."""
        self._failures, self._waited = 0, 0.0


def requested_wait(response: ApiResponse) -> float:
    """Return the seconds that a response's headers, or else its body, ask to wait. 0 if none."""
    return _wait_in_headers(response.headers) or _wait_in_body(response.body)


def _wait_in_body(body: bytes) -> float:
    # A date, as in "try again after 2026-01-05", is not a duration.
    text = re.sub(r"\d{4}-\d\d-\d\d", "date", body[:20_000].decode(errors="replace").lower())
    waits = (
        sum(float(n) * _UNITS.get(unit, 1.0) for n, unit in re.findall(_DURATION, found[1]))
        for found in re.finditer(_WAIT_IN_BODY, text)
    )
    return max(waits, default=0.0)


def _wait_in_headers(headers: dict[str, str]) -> float:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        if re.fullmatch(r"\d{1,12}(\.\d+)?", headers.get(name, "").strip(), re.ASCII):
            return float(headers[name]) * unit
    try:
        date = parsedate_tz(headers.get("retry-after"))
        return max(0.0, mktime_tz(date) - real_time.epoch_seconds()) if date else 0.0
    except (ValueError, OverflowError):
        return 0.0
