"""The scheduler on the real clock: it waits for each moment that a replay would jump to."""

from collections.abc import Callable
from math import inf
from typing import NoReturn

import time_machine

from pytest_nlsense.runtime.live.feed import LiveFeed
from pytest_nlsense.runtime.scheduler.core import INPUT, Scheduler
from pytest_nlsense.runtime.scheduler.polling import PollingThrottle
from pytest_nlsense.runtime.scheduler.real import real

# The clock shows an input's or a timer's exact time, as in a replay, unless that is this far back.
_MAX_LAG_SECONDS = 0.1
# `select` does not notice a suspended machine or a corrected clock.
_LONGEST_SELECT_SECONDS = 1.0


class LiveScheduler(Scheduler):
    is_live = True

    def __init__(
        self,
        feed: LiveFeed,
        throttle: PollingThrottle,
        on_deadlock: Callable[[], NoReturn],
        on_first_wait: Callable[[], None],
    ) -> None:
        super().__init__(feed.header.start, throttle, on_deadlock)
        self._feed = feed
        self._on_first_wait: Callable[[], None] | None = on_first_wait

    def catch_up(self) -> None:
        if (now := _real_time()) - self.now > _MAX_LAG_SECONDS:
            self.now = round(now * 1e6) / 1e6

    def is_idle_until(self, moment: float) -> bool:
        return moment <= self._feed.known_until and super().is_idle_until(moment)

    def _exactly_after(self, timeout: float) -> float:
        self.catch_up()
        return super()._exactly_after(timeout)

    def _serve_io(self) -> bool:
        """Wait for the earliest entry of the heap. Return True if it may not be next any more."""
        heap, feed = self.heap, self._feed
        if feed.is_cut_short and feed.has_ended and (callback := feed.on_cut_short):
            feed.on_cut_short = None
            callback()
        if self._wake_watchers():
            return True
        if heap and heap[0][3] is None:  # it was cancelled
            return False
        calls = self._calls_in_flight()
        due = heap[0][0] if heap else inf
        if feed.has_ended and heap and heap[0][1] == INPUT:
            # No input can come first any more. As in a replay, only model calls are waited for.
            due = inf if calls else -inf
        if not calls and (due <= feed.known_until or not (heap or feed.is_awaited)):
            return False
        if self._on_first_wait:
            self._on_first_wait()
            self._on_first_wait = None
        seconds = min(max(due - _real_time(), 0), _LONGEST_SELECT_SECONDS)
        readable = real.select([*calls, feed] if feed.has_room else calls, [], [], seconds)[0]
        for source in readable:
            if source is feed:
                feed.receive(self)
            else:
                source.receive()
                self.calls_received += 1
        return bool(readable) or _real_time() < due


def _real_time() -> float:
    return time_machine.escape_hatch.time.time()
