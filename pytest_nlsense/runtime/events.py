"""The `events` of function mode: inputs and timers in time order, for `for` and `async for`."""

from collections import deque
from collections.abc import Callable
from math import inf
from typing import Any, Self

from pytest_nlsense.runtime.feed import NO_INPUT
from pytest_nlsense.runtime.scheduler.core import EPSILON
from pytest_nlsense.runtime.scheduler.event_loops import running_loop
from pytest_nlsense.runtime.session import Session

Event = tuple[str | None, Any]


class Events:
    """Gives `(stream, item)` for each input, and `(None, item)` for each timer that is due."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._scheduler = session.scheduler
        self._feed = session.feed
        self._due_timers: deque[tuple[float, Any]] = deque()
        self._dropped_timers = 0  # how often all timers have been dropped
        self._waiters: list[Callable[[], object]] = []
        # A step is the next input, the end of the run, or the end of the grace period after it.
        self._is_step_scheduled = self._is_step_due = False
        self._grace_ends: float | None = None
        self._is_over = session.start_only

    def set_timer(self, seconds: float, item: Any = None) -> None:
        """Give the event `(None, item)` in `seconds` from now."""
        if not hasattr(seconds, "__float__") or seconds != seconds:
            raise TypeError(f"set_timer takes a number of seconds, not {seconds!r}")
        scheduler, dropped = self._scheduler, self._dropped_timers

        def expire() -> None:
            if dropped == self._dropped_timers:
                self._due_timers.append((due, item))
                self._notify()

        if (due := scheduler.due_after(float(seconds))) < inf:
            scheduler.call_when_idle(due - EPSILON, expire)  # before an input at the same time

    def drop_timers(self) -> None:
        self._dropped_timers += 1
        self._due_timers.clear()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Event:
        scheduler = self._scheduler
        while (event := self._take(may_skip_wait=not running_loop())) is None:
            if self._is_over:
                raise StopIteration
            self._waiters.append(lambda me=scheduler.current: scheduler.wake(me))  # type: ignore[misc]
            scheduler.wait()
        return event

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Event:
        """Wait for the next event. If this is cancelled, as by `wait_for`, no event is lost."""
        while (event := self._take(may_skip_wait=False)) is None:
            if self._is_over:
                raise StopAsyncIteration
            await self._notified()
        return event

    async def _notified(self) -> None:
        loop = running_loop()
        future = loop.create_future()

        def wake() -> None:
            loop.call_soon_threadsafe(lambda: future.done() or future.set_result(None))

        self._waiters.append(wake)
        try:
            await future
        finally:
            if wake in self._waiters:
                self._waiters.remove(wake)

    def _take(self, *, may_skip_wait: bool) -> Event | None:
        """Return the next event if it is due. Otherwise, arrange to be notified."""
        session, scheduler, feed = self._session, self._scheduler, self._feed
        while not self._is_over:
            session.phase = "run"
            taken = feed.next
            moment = self._grace_ends or min(taken[2], feed.end)
            if self._due_timers and self._due_timers[0][0] <= moment + EPSILON:
                due, item = self._due_timers.popleft()
                scheduler.move_to(due)
                scheduler.throttle.count_timeout(scheduler.current)
                return None, item
            if not (self._is_step_due or (may_skip_wait and scheduler.is_idle_until(moment))):
                self._schedule_step()
                return None
            self._is_step_due = False
            if taken is not NO_INPUT:
                scheduler.move_to(moment)
                feed.next = feed.fetch()
                return taken[1], session.deliver(taken)
            self._reach_end()
        return None

    def _schedule_step(self) -> None:
        def mark_due() -> None:
            self._is_step_scheduled, self._is_step_due = False, True
            self._notify()

        if self._is_step_scheduled:
            return
        self._is_step_scheduled = True
        if self._grace_ends is None:
            self._feed.call_at_next(self._scheduler, mark_due)
        else:
            self._scheduler.call_when_idle(self._grace_ends, mark_due)

    def _reach_end(self) -> None:
        session = self._session
        session.current_input[0] = -1
        if self._grace_ends is None:
            self._scheduler.move_to(self._feed.end)
            self._grace_ends = session.grace_ends()
        else:
            self._is_over = True
            session.threads.drop_timers()
            self._notify()

    def _notify(self) -> None:
        waiters, self._waiters = self._waiters, []
        for wake in waiters:
            wake()
