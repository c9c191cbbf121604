"""The scheduler: one ready queue, one heap of timeouts and inputs, and the clock.

Agent threads are real threads, but each blocks on its own `turn` lock until the scheduler releases
it. Only the running thread calls the scheduler, so none of its state needs a lock.
"""

import heapq
import itertools
import threading
from _thread import get_ident
from collections import deque
from collections.abc import Callable
from math import inf, ulp
from typing import Any, NoReturn, Protocol

from pytest_nlsense.runtime.scheduler.polling import SWITCH_COST, PollingThrottle
from pytest_nlsense.runtime.scheduler.real import real

# Times are whole microseconds. Half of one keeps float error from deciding a tie.
EPSILON = 5e-7
# Libraries pass `threading.TIMEOUT_MAX`, about 292 years, to mean no timeout.
_FOREVER = 4e9
# Heap priorities: at the same time, timeouts come before inputs.
_TIMEOUT, INPUT = 0, 1


class ThreadDropped(BaseException):
    """Unwinds a thread that is still waiting when a run without isolation is over."""


class ModelCall(Protocol):
    """A request whose response has not been read. Calls are numbered as they are sent."""

    number: int

    def receive(self) -> None:
        """Wait for the response, in real time."""

    def fileno(self) -> int: ...


class Watch(Protocol):
    """Input and output that a thread is waiting for."""

    def is_ready(self) -> bool: ...
    def calls(self) -> list[ModelCall]: ...


class AgentThread:
    """The scheduler's record of one thread."""

    # Defaults are class attributes, because a record is created for every Timer.
    ident = 0
    turn: Any = None  # a real lock, released to let the thread run
    launch: "Callable[[AgentThread], bool] | None" = None  # gives a Timer its OS thread
    entry: list[Any] | None = None  # its timeout in the heap
    is_waiting = False
    was_woken = False
    is_done = False
    error: BaseException | None = None  # raised in the thread when it next runs
    joiners: "tuple[AgentThread, ...]" = ()
    task: Any = None  # the asyncio task for which it runs a function
    loop_thread: "AgentThread | None" = None  # the thread that runs that task
    timeouts = 0
    last_get: float | None = None  # when a stream's `get` last returned to it
    # See polling.py and spinning.py.
    idle_timeouts = 0
    last_progress: object = None
    work_left = 0
    spin: Any = None

    def __init__(self, thread: threading.Thread) -> None:
        self.thread = thread


class Scheduler:
    is_live = False

    def __init__(
        self, now: float, throttle: PollingThrottle, on_deadlock: Callable[[], NoReturn]
    ) -> None:
        self.now = now
        # Keeps `monotonic` near 2**30, where adding whole seconds to a float is exact.
        self.monotonic_offset = 2**30 - int(now)
        self.throttle = throttle
        self.main = self.current = AgentThread(threading.current_thread())
        self.main.ident = get_ident()
        self.main.turn = new_turn()
        self.threads: dict[AgentThread, None] = {}  # all live ones but the main thread
        self.ready: deque[AgentThread] = deque()
        self.heap: list[list[Any]] = []  # [due, priority, order, thread or callback or None]
        self.watches: dict[AgentThread, Watch] = {}
        self.calls_received = 0
        self.is_closed = False
        self._on_deadlock = on_deadlock
        self._order = itertools.count()
        self._cancelled = 0

    def wait(
        self, timeout: float | None = None, watch: Watch | None = None, limit: float = inf
    ) -> bool:
        """Block the running thread, until `limit` at the latest. Return whether it was woken."""
        return self._wait_for_timeout(self.due_after(timeout), watch, limit)

    def wait_exactly(
        self, timeout: float | None = None, watch: Watch | None = None, limit: float = inf
    ) -> bool:
        """Wait for an event loop's next timer, which was lengthened, if at all, when it was set."""
        due = inf if timeout is None else self._exactly_after(timeout)
        return self._wait_for_timeout(due, watch, limit)

    def wake(self, thread: AgentThread) -> bool:
        """Make a waiting thread ready. Return False if it was not waiting."""
        if not thread.is_waiting:
            return False
        thread.is_waiting, thread.was_woken = False, True
        self.cancel_timeout(thread)
        self.ready.append(thread)
        return True

    def yield_turn(self) -> None:
        """Move the running thread to the back of the ready queue."""
        if self.ready:
            self.ready.append(self.current)
            self._switch()

    def due_after(self, timeout: float | None) -> float:
        """Return the time at which a wait that starts now ends."""
        if timeout is None or timeout >= _FOREVER:
            return inf
        due = self._exactly_after(timeout)
        if 0 < timeout < self.throttle.longest_poll:
            return self.throttle.stretch(self.current, timeout, due)
        return due

    def set_timeout(self, thread: AgentThread, due: float) -> None:
        thread.is_waiting = True
        if due < inf:
            thread.entry = [due, _TIMEOUT, next(self._order), thread]
            heapq.heappush(self.heap, thread.entry)

    def cancel_timeout(self, thread: AgentThread) -> None:
        if thread.entry is None:
            return
        thread.entry[3], thread.entry = None, None
        self._cancelled += 1
        if self._cancelled > 100 and self._cancelled * 2 > len(self.heap):
            self.heap[:] = [entry for entry in self.heap if entry[3] is not None]
            heapq.heapify(self.heap)
            self._cancelled = 0

    def call_when_idle(self, moment: float, callback: Callable[[], object]) -> None:
        """Call `callback` once everything due by `moment` is done. This does not move the clock."""
        heapq.heappush(self.heap, [moment + EPSILON, INPUT, next(self._order), callback])

    def move_to(self, moment: float) -> None:
        if moment > self.now:
            self.now = moment

    def catch_up(self) -> None:
        """Move a live run's clock to the real time, if it has fallen behind."""

    def is_idle_until(self, moment: float) -> bool:
        """Tell whether no other thread has anything to do up to and including `moment`."""
        heap = self.heap
        return not (self.ready or self.watches or (heap and heap[0][0] <= moment + EPSILON))

    def has_work_now(self) -> bool:
        """Tell whether another thread will run before the clock moves."""
        watches = self.watches.values()
        return bool(self.ready) or any(each.calls() or each.is_ready() for each in watches)

    def pending_timeouts(self, most: int | None = None) -> list[tuple[float, AgentThread]]:
        """Return when each timeout is due and whose it is. `most` keeps to the top of the heap."""
        return [(due, who) for due, kind, _, who in self.heap[:most] if kind == _TIMEOUT and who]

    def pass_turn(self) -> None:
        """Start the next thread. The caller has finished, and does not wait for another turn."""
        try:
            self.current = self._next_thread()
        except BaseException as error:
            self.abort(error)
        else:
            self.throttle.cost += SWITCH_COST
            self.current.turn.release()

    def abort(self, error: BaseException) -> None:
        """Raise `error` in the main thread, from another thread that has finished."""
        self.main.error = error
        self.current = self.main
        self.main.turn.release()

    def _exactly_after(self, timeout: float) -> float:
        if timeout <= 0:
            return self.now
        due = round((self.now + timeout) * 1e6) / 1e6
        # What rounding left of an earlier wait must pass too, but without a visible delay.
        return due if due > self.now else self.now + max(ulp(self.now), ulp(2**30))

    def _wait_for_timeout(self, due: float, watch: Watch | None, limit: float) -> bool:
        if limit < due:
            return self._wait_until(limit, watch)
        if self._wait_until(due, watch):
            return True
        self.throttle.count_timeout(self.current)
        return False

    def _wait_until(self, due: float, watch: Watch | None) -> bool:
        if self.is_closed:
            raise ThreadDropped
        if due < inf and watch is None and self.is_idle_until(due):
            self.move_to(due)
            return False
        me = self.current
        me.was_woken = False
        self.set_timeout(me, due)
        if watch is None:
            self._switch()
        else:
            self.watches[me] = watch
            self._switch()
            del self.watches[me]
        return me.was_woken

    def _switch(self) -> None:
        me = self.current
        try:
            self.current = successor = self._next_thread()
            if successor is not me:
                self.throttle.cost += SWITCH_COST
                successor.turn.release()
                me.turn.acquire()
        except BaseException as error:
            # A deadlock, or a signal such as Ctrl-C: this thread runs without having the turn.
            self.is_closed, me.error = True, error
            raise
        if me.error is not None:
            self.is_closed = True
            raise me.error

    def _next_thread(self) -> AgentThread:
        ready, heap = self.ready, self.heap
        while not ready:
            if (self.watches or self.is_live) and self._serve_io():
                continue
            if not heap:
                self._on_deadlock()
            due, priority, _, target = heapq.heappop(heap)
            if target is None:
                self._cancelled -= 1
            elif priority == INPUT:
                target()
            else:
                self.move_to(due)
                target.entry, target.is_waiting = None, False
                if target.launch is None or target.launch(target):
                    ready.append(target)
        return ready.popleft()

    def _serve_io(self) -> bool:
        """Wake the threads whose I/O is ready, or else finish the oldest model call."""
        if self._wake_watchers():
            return True
        if calls := self._calls_in_flight():
            # In the order of sending, not of arrival, so that a run can be repeated.
            min(calls, key=lambda call: call.number).receive()
            self.calls_received += 1
        return bool(calls)

    def _wake_watchers(self) -> bool:
        for thread, watch in self.watches.items():
            if watch.is_ready():
                self.wake(thread)
        return bool(self.ready)

    def _calls_in_flight(self) -> list[ModelCall]:
        return [call for watch in self.watches.values() for call in watch.calls()]


def new_turn() -> Any:
    turn = real.allocate_lock()
    turn.acquire()
    return turn


class _Process:
    scheduler: Scheduler | None = None
    is_sandbox = False  # if so, every lock in the process belongs to the agent


process = _Process()


def running() -> Scheduler | None:
    """Return the scheduler if the caller is an agent thread. Other threads keep real time."""
    scheduler = process.scheduler
    if scheduler is not None and scheduler.current.ident == get_ident():
        return scheduler
    return None
