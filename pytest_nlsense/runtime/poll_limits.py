"""End a poll early when the rest of the agent needs it to.

A real poll returns within a second. A virtual one lasts until the next item, which is the same
unless another thread or task of the agent has something for the poller, or waits for it.
"""

import sys
from math import inf
from typing import Any
from weakref import WeakSet

from pytest_nlsense.runtime.scheduler.core import EPSILON, AgentThread, Scheduler
from pytest_nlsense.runtime.scheduler.event_loops import running_loop
from pytest_nlsense.runtime.scheduler.sockets import watch_selector

# A task that never awaits cannot let the loop run, so it gets only this many chances an instant.
_MAX_RETURNS = 200
# After an item, a poll ends for this many of the other threads' events. Later ones are polling.
_MAX_EVENTS, _MAX_EVENTS_OF_A_THREAD = 12, 3
_MARGIN = 0.001


class PollLimits:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._instant: object = None
        self._polls: dict[object, int] = {}  # by task, since its last item, at this instant
        self._readers: WeakSet[AgentThread] = WeakSet()  # their timeouts are only polling
        self._arrivals = -1
        self._woken_for: dict[object, list[tuple[float, AgentThread]]] = {}  # by input

    def note_item(self) -> None:
        if self._polls and (loop := running_loop()):
            self._polls.pop(sys.modules["asyncio"].current_task(loop), None)

    def limit_in_thread(self, stream: object, timeout: float, arrivals: int) -> float:
        """Return the time by which a poll outside an event loop must end."""
        scheduler, me = self._scheduler, self._scheduler.current
        if not scheduler.threads:
            return inf
        if arrivals != self._arrivals:
            self._arrivals, self._woken_for = arrivals, {}
        self._readers.add(me.loop_thread or me)
        limit = self._before_callers_timeout(me, timeout) if _is_pool_worker(me) else inf
        # The poller may be about to collect what another thread makes of the last item.
        earlier = self._woken_for.setdefault(stream, [])
        if len(earlier) >= _MAX_EVENTS:
            return limit
        threads = [thread for _, thread in earlier]
        events = [
            (due, thread)
            for due, thread in scheduler.pending_timeouts(most=32)
            if thread not in self._readers and threads.count(thread) < _MAX_EVENTS_OF_A_THREAD
        ]
        if scheduler.has_work_now() and (scheduler.now, scheduler.main) not in earlier:
            events = [(scheduler.now, scheduler.main)]
        event = min(events, key=lambda each: each[0], default=None)
        if event is None or event[0] >= limit:
            return limit
        earlier.append(event)
        return event[0]

    def _before_callers_timeout(self, me: AgentThread, timeout: float) -> float:
        """Keep `wait_for(to_thread(stream.get, 1), 5)` and its like from timing out."""
        scheduler, task = self._scheduler, me.task
        waits = scheduler.pending_timeouts()
        if task is not None and me.loop_thread:
            sleep = sys.modules["asyncio.futures"]._set_result_unless_cancelled
            timers = (
                each for each in task.get_loop()._scheduled if each._callback not in (None, sleep)
            )
            waits = [(each.when() - scheduler.monotonic_offset, me.loop_thread) for each in timers]
        later = [each for each in waits if each[0] - _MARGIN > scheduler.now + timeout]
        if not later:
            return inf
        due, caller = min(later, key=lambda each: each[0])
        scheduler.throttle.count_timeout(caller)  # the caller is the one that polls
        return round((due - _MARGIN) * 1e6) / 1e6

    def plan_on_loop(self, loop: Any, arrivals: int) -> dict[str, Any] | None:
        """Return arguments for `Scheduler.wait_exactly`, or None if the loop must run first."""
        scheduler = self._scheduler
        instant = scheduler.now, arrivals, scheduler.calls_received
        if instant != self._instant:
            self._instant, self._polls = instant, {}
        task = sys.modules["asyncio"].current_task(loop)
        polls = self._polls[task] = self._polls.get(task, 0) + 1
        if polls > _MAX_RETURNS:
            return {"timeout": None}
        # A task that has already polled in vain at this instant has nothing more to do.
        idle = set(map(id, self._polls))
        if any(id(getattr(each._callback, "__self__", 0)) not in idle for each in loop._ready):
            return None
        timeout = None
        if loop._scheduled:
            timeout = loop._scheduled[0].when() - scheduler.now - scheduler.monotonic_offset
            if timeout < EPSILON:
                return None
        watch = watch_selector(loop._selector) if hasattr(loop, "_selector") else None
        return None if watch and watch.is_ready() else {"timeout": timeout, "watch": watch}


def _is_pool_worker(thread: AgentThread) -> bool:
    pools = sys.modules.get("concurrent.futures.thread")
    return pools is not None and thread.thread in pools._threads_queues
