"""The session of a live run, which sends each output and each error at once."""

import os
from collections.abc import Callable
from math import inf
from typing import Any, NoReturn

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.feed import Input
from pytest_nlsense.runtime.live.feed import LiveFeed
from pytest_nlsense.runtime.live.scheduler import LiveScheduler
from pytest_nlsense.runtime.scheduler.core import Scheduler
from pytest_nlsense.runtime.scheduler.polling import PollingThrottle
from pytest_nlsense.runtime.session import Session


class _ResultsPipe:
    def __init__(self, fd: int) -> None:
        self._fd = fd
        self.current_input = memoryview(bytearray(wire.HEADER_BYTES)).cast("q")

    def write(self, line: bytes) -> None:
        while line:
            line = line[os.write(self._fd, line) :]

    def tell(self) -> int:
        """Return 0, since nothing accumulates: the size limit applies to each item alone."""
        return 0

    def mark_end(self) -> None:
        pass


class LiveSession(Session):
    feed: LiveFeed
    max_faults_described = inf

    def __init__(
        self, job: wire.RunSpec, feed: LiveFeed, results_fd: int, halt: Callable[[], NoReturn]
    ) -> None:
        super().__init__(job, feed, _ResultsPipe(results_fd), halt)

    def deliver(self, taken: Input) -> Any:
        try:
            return super().deliver(taken)
        except OSError as error:  # nothing has checked a live item's image before
            self.fail(error)
            fields = (field for stream, field, _ in self.feed.header.media if stream == taken[1])
            return taken[3] | dict.fromkeys(fields)

    def report_done(self) -> None:
        if self.fault_count and self.phase in ("load", "start"):
            self.report(wire.NOT_STARTED, None)
        super().report_done()

    def _make_scheduler(self, throttle: PollingThrottle) -> Scheduler:
        throttle.step = 0  # every wait is exact
        return LiveScheduler(
            self.feed, throttle, self._report_deadlock, lambda: self.report(wire.READY, None)
        )

    def _kind_of(self, stream: str) -> int | str:
        return stream
