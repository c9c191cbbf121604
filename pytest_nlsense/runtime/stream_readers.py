"""Track who reads each input in stream mode, and whether a `get` must yield to another input.

A *reader* is a thread, or the asyncio task on whose behalf a thread calls `get`.
"""

import threading
from collections import deque
from math import inf
from typing import Any

from pytest_nlsense.runtime.feed import Input
from pytest_nlsense.runtime.scheduler.core import EPSILON, AgentThread
from pytest_nlsense.runtime.session import Session

LONGEST_POLL = 1.0
# An input counts as abandoned once its unread item has been passed over this many times.
_MAX_MISSES = 100
_MAX_TIMEOUTS_FOR_AN_ITEM = 10_000  # for a reader that is still working on its last item


class InputQueue:
    def __init__(self) -> None:
        self.queue: deque[Input] = deque()
        self.reader: object = None
        self.thread: AgentThread | None = None  # the one that runs the reader
        self.position = 0  # in the order in which inputs were first asked for
        self.misses = 0
        self.is_in_progress = False  # its reader's last `get` returned one of its items
        self.gets = 0
        self.is_draining = False  # its reader has slept, and has had no None from it since
        self.thread_timeouts = self.all_timeouts = 0  # when `misses` was last reset
        # The reader whose next `get` must not wait, and the output count at which that lapses.
        self.no_wait: tuple[object, int | None] | None = None


class Readers:
    def __init__(self, session: Session, inputs: list[InputQueue]) -> None:
        self._session = session
        self._scheduler = session.scheduler
        self._all = inputs
        self._start = session.feed.header.start

    def register(self, stream: InputQueue) -> bool:
        """Record who reads `stream`. Return whether this `get` must return without waiting."""
        me = self._scheduler.current
        reader, thread, is_first = me.task or me, me.loop_thread or me, stream.reader is None
        stream.reader, stream.thread = reader, thread
        stream.gets += 1
        # A reader that sleeps and then takes what has come keeps its own time: it does not poll.
        last_get = self._start if thread.last_get is None else thread.last_get
        has_slept = self._scheduler.now - last_get > LONGEST_POLL + EPSILON
        for each in self._all:
            if each.thread is thread:
                each.is_draining |= has_slept
                each.is_in_progress = False
                # `wait_for` and `gather` make a new task for each call.
                if me.task and _has_ended(each.reader):
                    each.reader = reader
            if me.task and each.no_wait and _has_ended(each.no_wait[0]):
                each.no_wait = reader, each.no_wait[1]
        self.reset_misses(stream)
        no_wait, stream.no_wait = stream.no_wait, None
        if is_first:
            stream.position = 1 + max(each.position for each in self._all)
        if no_wait is None or no_wait[0] is not reader:
            return False
        return no_wait[1] in (None, self._session.items_left)

    def skip_next_waits(self, stream: InputQueue, *, including_own: bool) -> None:
        """Keep `x, y = a.get(), b.get()` from moving the clock before `x` is handled."""
        for each in self._all:
            if each.reader in (stream.reader, None) and (including_own or each is not stream):
                # An input from earlier in the round may wait again once something was emitted.
                is_earlier = 0 < each.position < stream.position
                each.no_wait = stream.reader, self._session.items_left if is_earlier else None

    def defer_to_earlier(self, stream: InputQueue, is_first: bool) -> bool:
        """Tell whether the reader should first take an item from another of its inputs."""
        head = stream.queue[0][0] if stream.queue else inf
        found = False
        for other in self._all:
            if other.queue and other.queue[0][0] < head:
                if other.reader is stream.reader and self.is_being_read(other):
                    other.misses += 1
                    found = True
                found |= is_first and other.reader is None
        return found

    def reset_misses(self, stream: InputQueue) -> None:
        stream.misses, stream.all_timeouts = 0, self._scheduler.throttle.timeouts
        stream.thread_timeouts = stream.thread.timeouts if stream.thread else 0

    def is_being_read(self, stream: InputQueue) -> bool:
        """Tell whether the reader of `stream` can be expected to come back for its next item."""
        thread, scheduler = stream.thread, self._scheduler
        if thread is None:
            if any(each.thread for each in self._all):
                return False
        elif thread.is_done and not isinstance(thread.thread, threading.Timer):
            return False
        # If the reader is blocked on another thread, or was a Timer, any thread's timeouts count.
        timeouts = scheduler.throttle.timeouts - stream.all_timeouts
        if thread and not thread.is_done and (not thread.is_waiting or thread.entry is not None):
            timeouts = thread.timeouts - stream.thread_timeouts
        # One `get`, in a thread that leaves the rest to others, may have been all that it wanted.
        is_only_reader = all(each.thread in (thread, None) for each in self._all)
        if stream.is_in_progress and (stream.gets > 1 or is_only_reader):
            return timeouts < _MAX_TIMEOUTS_FOR_AN_ITEM
        return stream.misses + timeouts < _MAX_MISSES


def _has_ended(reader: Any) -> bool:
    """Tell whether a reader is an asyncio task that has finished."""
    return not isinstance(reader, AgentThread) and bool(reader.done())
