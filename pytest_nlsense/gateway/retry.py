"""The retry rules: how many times to retry a failed request, and how long to back off."""

import random
import re
import time
from email.utils import mktime_tz, parsedate_tz

from pytest_nlsense.gateway.settings import ModelSettings

MAX_TOTAL_WAIT = 120.0  # seconds of back-off for one request
_MAX_BACKOFF = 30.0
_REDUCED_RETRIES = 2


class Retries:
    """The retry state of one request."""

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self.attempts = 0
        self._failures = 0
        self._waited = 0.0

    def next_wait(self, retry_after: float, *, timed_out: bool, reachable: bool) -> float | None:
        """Count a failed attempt. Return the seconds to wait before a retry, or None to give up.

        `reachable` says whether the endpoint has ever accepted a connection.
        """
        self.attempts += 1
        self._failures += 1
        retries = self._settings.retries
        if timed_out or not reachable:
            retries = min(retries, _REDUCED_RETRIES)
        backoff = self._settings.retry_interval * 2 ** min(self.attempts - 1, 20)
        wait = max(retry_after, min(backoff, _MAX_BACKOFF) * random.uniform(0.8, 1.0))
        self._waited += wait
        exhausted = self._failures > retries or self.attempts > 10 * retries
        return None if exhausted or self._waited > MAX_TOTAL_WAIT else wait

    def reset_failures(self) -> None:
        """Allow more retries. The limits on total attempts and total wait still apply."""
        self._failures = 0


def parse_retry_after(headers: dict[str, str]) -> float:
    """Return the seconds that a response asks the client to wait, or 0."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        if re.fullmatch(r"\d{1,12}(\.\d+)?", headers.get(name, "").strip(), re.ASCII):
            return float(headers[name]) * unit
    try:
        date = parsedate_tz(headers.get("retry-after"))
        return max(0.0, mktime_tz(date) - time.time()) if date else 0.0
    except (ValueError, OverflowError):
        return 0.0
