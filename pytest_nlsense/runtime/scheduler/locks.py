"""Locks that wait on the scheduler.

Conditions, events, semaphores, barriers, queues and futures are built on these in Python, so they
need no replacement of their own.
"""

import queue
import threading
from collections import deque
from typing import Any

from pytest_nlsense.runtime.scheduler.core import AgentThread, Scheduler, process, running
from pytest_nlsense.runtime.scheduler.polling import LOCK_COST
from pytest_nlsense.runtime.scheduler.real import real


class Lock:
    """Wraps a real lock, so that it still works in other threads and after the run."""

    __slots__ = ("__weakref__", "_lock", "_waiters")
    _lock: Any
    _waiters: deque[tuple[Scheduler, AgentThread]] | None

    def __new__(cls) -> Any:
        if not (process.is_sandbox or running()):
            return real.allocate_lock()
        self = object.__new__(cls)
        self._lock = real.allocate_lock()
        self._waiters = None
        return self

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self._lock.acquire(False):
            return True
        if not blocking or timeout == 0:
            return False
        scheduler = running()
        if scheduler is None or (timeout < 0 and timeout != -1):
            return bool(self._lock.acquire(True, timeout))
        waiter = scheduler, scheduler.current
        if self._waiters is None:
            self._waiters = deque()
        self._waiters.append(waiter)
        scheduler.throttle.cost += LOCK_COST
        acquired = False
        try:
            acquired = scheduler.wait(None if timeout < 0 else float(timeout))
        finally:
            if not acquired and waiter in self._waiters:
                self._waiters.remove(waiter)
        return acquired

    def release(self) -> None:
        # The lock passes straight to the first waiter, so the releaser cannot take it back.
        while self._waiters:
            scheduler, thread = self._waiters.popleft()
            if not scheduler.is_closed and scheduler.wake(thread):
                return
        self._lock.release()

    def locked(self) -> bool:
        return bool(self._lock.locked())

    __enter__ = acquire

    def __exit__(self, *_: object) -> None:
        if self._waiters:
            self.release()
        else:
            self._lock.release()

    def _at_fork_reinit(self) -> None:
        self._lock._at_fork_reinit()
        self._waiters = None

    def __reduce__(self) -> Any:
        raise TypeError("cannot pickle '_thread.lock' object")


class RLock(threading._PyRLock):  # type: ignore[name-defined,misc]
    """The standard library's pure-Python RLock, which is built on `Lock`."""

    def __new__(cls) -> Any:
        return object.__new__(cls) if process.is_sandbox or running() else real.RLock()


def replacements() -> list[tuple[object, object]]:
    simple_queue = queue._PySimpleQueue  # type: ignore[attr-defined]
    return [(real.allocate_lock, Lock), (real.RLock, RLock), (real.SimpleQueue, simple_queue)]
