"""The streams of stream mode: `get`, `put` and `is_stop`.

Each item of the timeline arrives in its input's queue at its own time, and `get` waits for that on
the virtual clock. A *poll* is a `get` with a timeout of at most a second.
"""

import sys
import threading
from math import inf
from typing import Any, NamedTuple

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.feed import NO_INPUT, Input
from pytest_nlsense.runtime.poll_limits import PollLimits
from pytest_nlsense.runtime.scheduler.core import EPSILON, AgentThread
from pytest_nlsense.runtime.scheduler.event_loops import running_loop
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.stream_readers import LONGEST_POLL, InputQueue, Readers
from pytest_nlsense.runtime.tracebacks import UnknownStream

_SHORTEST_LIVE_POLL = 0.01  # so that a loop around `get(timeout=0)` does not fill a core


class _Waiter(NamedTuple):
    thread: AgentThread
    stream: InputQueue
    is_poll: bool


class InputQueues:
    def __init__(self, session: Session) -> None:
        self.is_stop = threading.Event()
        self.inputs = {name: InputQueue() for name in session.inputs}
        self._session = session
        self._scheduler = session.scheduler
        self._feed = feed = session.feed
        self._all = list(self.inputs.values())
        self._next = 0  # the number of items that have arrived
        self._scheduled = -1  # the item whose arrival is in the scheduler's heap
        self._last_arrival = feed.header.start
        self._tick = feed.header.tick
        self._waiters: list[_Waiter] = []
        self._readers = Readers(session, self._all)
        self._polls = PollLimits(self._scheduler)
        self._is_started = self._is_stopped = False
        self._is_simple = len(self._all) == 1 and not self._tick

    def add_input(self, name: str) -> InputQueue:
        """Return the queue for a stream of a live run that has no task to declare its inputs."""
        if name not in self.inputs:
            self._session.report(wire.ASKED_FOR, name)
            self.inputs[name] = InputQueue()
            self._all.append(self.inputs[name])
            self._is_simple = False
        return self.inputs[name]

    def start(self) -> None:
        if self._is_started:
            return
        self._is_started = True
        if self._session.start_only:
            self._feed.discard()
            self.is_stop.set()
        else:
            self._session.next_input = self._next_input
            self._feed.call_at_end(self._scheduler, self._reach_end)

    def get(self, stream: InputQueue, timeout: float | None) -> Any:
        scheduler, feed = self._scheduler, self._feed
        # The common case, in which one thread polls one input and nothing else is going on.
        if (
            self._is_simple
            and stream.reader is (me := scheduler.current)
            and me.last_get == scheduler.now
            and not (stream.queue or stream.is_draining)
            and timeout
            and timeout <= LONGEST_POLL
            and (taken := feed.next) is not NO_INPUT
            and scheduler.is_idle_until(moment := taken[2])
            and ("asyncio" not in sys.modules or not running_loop())
        ):
            if moment > scheduler.now:
                scheduler.now = me.last_get = moment
            stream.is_in_progress = True
            self._next += 1
            feed.next = feed.fetch()
            return self._session.deliver(taken)
        taken = self._get(stream, timeout)
        me = scheduler.current
        (me.loop_thread or me).last_get = scheduler.now
        stream.is_in_progress = has_item = taken is not NO_INPUT
        stream.is_draining &= has_item
        return self._session.deliver(taken) if has_item else None

    def _get(self, stream: InputQueue, timeout: float | None) -> Input:
        """Wait for an input and return it, or `NO_INPUT`."""
        if self._feed.is_cut_short:
            self._drop_queued()
        # With no timeout, the agent does not expect a None because of an input it never reads.
        is_first = stream.reader is None and timeout is not None
        if stream.reader is None:
            self.start()
            self._session.phase = "run"
        must_not_wait = self._readers.register(stream)
        # The agent may be about to ask for another input, whose item is earlier.
        must_not_wait |= is_first and any(each.reader is None for each in self._all)
        is_poll = timeout is not None and timeout <= LONGEST_POLL and not stream.is_draining
        due = inf if is_poll else self._scheduler.due_after(timeout)
        has_waited = is_over = False
        self._catch_up()
        while self.is_stop.is_set() or not self._readers.defer_to_earlier(stream, is_first):
            if stream.queue:
                self._readers.skip_next_waits(
                    stream, including_own=timeout is not None and timeout <= 0
                )
                self._polls.note_item()
                return stream.queue.popleft()
            if self._is_due(stream):
                self._wait(stream, is_poll=True)
                continue
            if is_over or must_not_wait or self.is_stop.is_set():
                break
            if is_poll:
                has_waited, is_over = self._poll(stream, timeout or 0), True
            else:
                has_waited = True
                if is_over := not self._wait(stream, is_poll=False, limit=due):
                    self._scheduler.throttle.count_timeout(self._scheduler.current)
                    break
        if has_waited:
            self._readers.skip_next_waits(stream, including_own=False)
        return NO_INPUT

    def _has_unread(self) -> bool:
        self._catch_up()
        return self._has_queued()

    def _has_queued(self) -> bool:
        return any(each.queue and self._readers.is_being_read(each) for each in self._all)

    def _next_input(self) -> float:
        return self._scheduler.now if self._has_unread() else self._feed.next[2]

    def _is_due(self, stream: InputQueue) -> bool:
        _, name, moment, _ = self._feed.next
        return moment <= self._scheduler.now + EPSILON and self.inputs.get(name) is stream

    def _poll(self, stream: InputQueue, timeout: float) -> bool:
        """Wait for the next item of any input, or the next tick. Return whether it waited."""
        if loop := running_loop():
            wait = self._polls.plan_on_loop(loop, self._next)
            if wait:
                self._wait(stream, is_poll=True, limit=self._next_tick(timeout), **wait)
            return bool(wait)
        limit = self._polls.limit_in_thread(stream, timeout, self._next)
        self._wait(stream, is_poll=True, limit=min(self._next_tick(timeout), limit))
        return True

    def _next_tick(self, timeout: float) -> float:
        tick, end, now = self._tick, self._feed.end, self._scheduler.now
        if self._feed.is_live and now < end:
            return self._scheduler.due_after(max(timeout, _SHORTEST_LIVE_POLL))
        if not tick or now >= end:
            return inf
        ticks = (now + EPSILON - self._last_arrival) // tick + 1
        due = round((self._last_arrival + ticks * tick) * 1e6) / 1e6
        # The end is a tick too, so that the agent sees the clock there before it must stop.
        return min(due, end) if due < self._feed.next[2] - EPSILON else inf

    def _wait(self, stream: InputQueue, *, is_poll: bool, limit: float = inf, **more: Any) -> bool:
        """Wait until `limit`. Return True if an arrival, or the end of the run, came first."""
        scheduler, moment = self._scheduler, self._feed.next[2]
        if moment + EPSILON < limit and not more and scheduler.is_idle_until(moment):
            self._arrive()
            return True
        waiter = _Waiter(scheduler.current, stream, is_poll)
        self._waiters.append(waiter)
        self._schedule_arrival()
        was_woken = scheduler.wait_exactly(limit=limit, **more)
        self._waiters.remove(waiter)
        return was_woken

    def _schedule_arrival(self) -> None:
        index = self._next

        def arrive() -> None:
            if self._next == index and self._feed.next is not NO_INPUT:
                self._arrive()

        if self._scheduled != index and not self._feed.is_exhausted:
            self._scheduled = index
            self._feed.call_at_next(self._scheduler, arrive)

    def _catch_up(self) -> None:
        """Queue the items that came while no `get` was waiting."""
        feed = self._feed
        # A live input stays in the feed until it is needed, so that queues do not grow.
        if feed.is_live and self._has_queued():
            return
        while feed.next[2] < self._scheduler.now - EPSILON:
            self._arrive()

    def _arrive(self) -> None:
        feed, scheduler = self._feed, self._scheduler
        taken, feed.next = feed.next, feed.fetch()
        _, name, self._last_arrival, _ = taken
        self._next += 1
        scheduler.move_to(self._last_arrival)
        is_new, is_table_row = name not in self.inputs, taken[0] < 0
        stream = self.add_input(name) if is_new else self.inputs[name]
        if not stream.queue:
            self._readers.reset_misses(stream)
        elif feed.backlog and not is_table_row and not self._readers.is_being_read(stream):
            self._limit_unread(name, feed.backlog)
        stream.queue.append(taken)
        if not self._waiters:
            return
        for waiter in sorted(self._waiters, key=lambda each: each.stream is not stream):
            is_same_reader = waiter.stream.reader is stream.reader or waiter.stream is stream
            if waiter.is_poll or is_same_reader or is_new:
                scheduler.wake(waiter.thread)
        if any(waiter.thread.is_waiting for waiter in self._waiters):
            self._schedule_arrival()

    def _drop_queued(self) -> None:
        for each in self._all:
            each.queue.clear()

    def _limit_unread(self, name: str, backlog: int) -> None:
        queue = self.inputs[name].queue
        is_full = len(queue) >= backlog
        if is_full or queue[0][2] < self._scheduler.now - LONGEST_POLL:
            self._session.note(f"the agent does not read the stream {name!r}.")
        if is_full:
            queue.popleft()

    def _reach_end(self) -> None:
        scheduler = self._scheduler
        if self._feed.next is not NO_INPUT:
            self._arrive()
            scheduler.call_when_idle(self._feed.end, self._reach_end)
        else:
            scheduler.move_to(self._feed.end)
            self._session.current_input[0] = -1
            scheduler.call_when_idle(self._session.grace_ends(), self._stop_when_read)

    def _stop_when_read(self) -> None:
        scheduler = self._scheduler
        if self._is_stopped:
            return
        if self._feed.is_cut_short:
            self._drop_queued()
        if self._has_unread() and (pending := scheduler.pending_timeouts()):
            self._feed.on_cut_short = self._stop_when_read
            scheduler.call_when_idle(min(due for due, _ in pending), self._stop_when_read)
            return
        self._session.current_input[0] = -1
        for name, stream in self.inputs.items():
            if stream.queue and stream.reader is not None:
                self._session.note(f"the agent stopped reading {name!r} before its last item.")
        self._session.threads.drop_timers()
        self._is_stopped = True
        self.is_stop.set()
        for waiter in self._waiters:
            scheduler.wake(waiter.thread)


class StreamInterface:
    def __init__(self, session: Session, queues: InputQueues, stream_id: str) -> None:
        self.stream_id = stream_id
        self._session = session
        self._queues = queues
        self._input = queues.inputs.get(stream_id)

    def get(self, timeout: float | None = 1) -> Any:
        """Return the next item, or None if there is none yet. It waits on the virtual clock."""
        if self._input is None:
            session = self._session
            if not session.feed.header.accepts_any_stream:
                raise UnknownStream(self.stream_id, session.inputs, session.outputs, "input")
            self._input = self._queues.add_input(self.stream_id)
        return self._queues.get(self._input, timeout)

    def put(self, item: Any) -> None:
        self._session.emit(self.stream_id, item)
