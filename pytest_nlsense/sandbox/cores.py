"""Track how long a child waits for a CPU core, and keep its threads on one. Linux only."""

import contextlib
import os
import random

from pytest_nlsense import real_time

# Waiting this long between two polls means that another process is using the same core.
_CONTENDED_SECONDS = 0.015


class CoreUse:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._waited: dict[int, float] = {}  # by thread
        self._core: int | None = None
        self._updated_at = real_time.monotonic()
        self.waited_seconds = 0.0

    def update(self) -> None:
        before, self._waited = self._waited, self._read_waits()
        waited = sum(max(now - before.get(thread, 0), 0) for thread, now in self._waited.items())
        # Several threads can wait at once, so the sum can exceed the time that has passed.
        self.waited_seconds += min(waited, real_time.monotonic() - self._updated_at)
        self._updated_at = real_time.monotonic()
        if len(self._waited) > 1 and (self._core is None or waited > _CONTENDED_SECONDS):
            self._pin()

    def _read_waits(self) -> dict[int, float]:
        waits, folder = {}, f"/proc/{self._pid}/task"
        with contextlib.suppress(OSError):
            for thread in os.listdir(folder):
                path = f"{folder}/{thread}/schedstat"
                with contextlib.suppress(OSError, IndexError), open(path, "rb") as file:
                    waits[int(thread)] = int(file.read().split()[1]) / 1e9
        return waits

    def _pin(self) -> None:
        """Use one core, as only one thread runs at a time, and waking another core is slow."""
        self._core = random.SystemRandom().choice(list(os.sched_getaffinity(0)))
        for thread in self._waited:
            with contextlib.suppress(OSError):
                os.sched_setaffinity(thread, {self._core})
