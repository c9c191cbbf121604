"""The streams of stream mode: `get`, `put` and `is_stop`."""

import sys
import threading
import time
from collections import deque
from typing import Any

from pytest_nlsense.runtime.clock import Timer
from pytest_nlsense.runtime.company import TURN_SECONDS, real_sleep
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.tracebacks import UnknownStream

# How many `None`s an input may sit through unpolled before it stops holding the others up.
_PATIENCE = 100
# An input that the source names but has not opened yet may be about to be: a loop that opens each
# stream as it polls it needs only a turn or two.
_PATIENCE_UNOPENED = 3


class _Input:
    def __init__(self, patience: int) -> None:
        self.queue: deque[int] = deque()
        self.patience = patience
        self.opened = False
        self.turn = 0  # its place in the agent's round of polls, from 1
        self.reader: threading.Thread | None = None


class Poller:
    """Hands out the timeline to an agent that asks for it, stream by stream."""

    def __init__(self, session: Session) -> None:
        self.is_stop = _StopEvent(self)
        self.resting: set[threading.Thread] = set()
        self._session = session
        self._company = session.clock.company
        self._paused: set[threading.Thread] = set()  # slept, and not polled since
        self._last_delivered: _Input | None = None
        self._held_back: set[_Input] = set()
        self._lock = threading.RLock()
        source, feed = session.job.source, session.feed
        self._inputs = {
            name: _Input(_PATIENCE_UNOPENED * (f'"{name}"' in source or f"'{name}'" in source))
            for name in feed.inputs
        }
        queues = [entry.queue for entry in self._inputs.values()]
        for index, stream in enumerate(feed.streams):
            queues[stream].append(index)
        self._gap_start = feed.start
        self._ticks = 0
        self._idle_turns = 0
        if session.start_only:
            self.is_stop.set()

    def open(self, name: str) -> None:
        entry = self._inputs.get(name)
        if entry and not entry.opened:
            entry.opened, entry.patience = True, _PATIENCE

    def get(self, name: str) -> Any:
        entry, me = self._inputs[name], self._reader()
        with self._lock:
            if self.is_stop.is_set():
                return None
            entry.patience = _PATIENCE
            if entry.reader is not me:
                self._enrol(entry, me)
            if self._paused:
                self._paused.discard(me)
                self.resting.discard(me)
            is_alone = len(self._inputs) == 1
            if not is_alone and self._is_same_round(entry):
                return None
            if entry.queue and (is_alone or not self._is_held_up(entry, me)):
                return self._deliver(entry)
            is_over = self._count_none(entry, me)
            is_shared = any(each.reader is not me for each in self._inputs.values())
        if is_over:
            self._run_out()
        elif is_shared and self._has_company():
            real_sleep(TURN_SECONDS)
        return None

    def pause(self, seconds: float) -> None:
        """`time.sleep`. Among several threads, no reader's sleep may move the others' clock."""
        me, company = self._reader(), self._company
        if not self._has_company():
            self._session.clock.pass_time(max(seconds, 0))
        elif me is not company.driver and me not in company.readers:
            self._session.clock.sleep(seconds)
        elif me in self._paused:
            self.resting.add(me)  # it only waits for the others now
            if not company.readers and (wakings := company.parked.copy()) and company.is_stuck():
                clock = self._session.clock  # they sleep too, and no item will wake them
                clock.advance(min(clock.now + seconds, *wakings.values()))
            real_sleep(TURN_SECONDS)
        else:
            self._paused.add(me)
            real_sleep(0)

    def _reader(self) -> threading.Thread:
        """`asyncio.to_thread` picks any of its workers, but it is the driver's loop that polls."""
        me = threading.current_thread()
        return self._company.driver if me.name.startswith("asyncio_") else me

    def _enrol(self, entry: _Input, me: threading.Thread) -> None:
        entry.reader = me
        entry.turn = entry.turn or 1 + max(each.turn for each in self._inputs.values())
        self._session.phase = "run"
        if not self._company.readers and me is self._company.driver:
            self._company.settle()  # so that a background thread's first sleep starts now
        self._company.readers.add(me)

    def _has_company(self) -> bool:
        """Whether the agent has started threads that could read an input."""
        return any(
            not isinstance(thread, Timer) and not thread.name.startswith("asyncio_")
            for thread in self._company.threads()
        )

    def _is_same_round(self, entry: _Input) -> bool:
        """After `x, y = a.get(), b.get()`, the clock must still show x's time when x is handled."""
        last = self._last_delivered
        if not last or last.reader is not entry.reader or entry.turn <= last.turn:
            self._last_delivered = None
            return False
        moment = self._session.feed.times[entry.queue[0]] if entry.queue else float("inf")
        if moment <= self._session.clock.now or entry in self._held_back:
            return False
        self._held_back.add(entry)
        return True

    def _is_held_up(self, entry: _Input, me: threading.Thread) -> bool:
        head = entry.queue[0]
        for other in self._inputs.values():
            earlier = other.queue and other.queue[0] < head
            if earlier and other.patience > 0 and other.reader in (None, me):
                return True
        return False

    def _deliver(self, entry: _Input) -> Any:
        session, index = self._session, entry.queue[0]
        clock, moment = session.clock, session.feed.times[index]
        if session.feed.tick:
            if self._tick_before(moment):
                return None
            self._gap_start, self._ticks = max(self._gap_start, moment), 0
        if clock.alarms:
            clock.advance(moment)
        elif moment > clock.now:
            clock.now = moment
        entry.queue.popleft()
        self._last_delivered = entry
        self._held_back.clear()
        session.current_input[0] = index
        return session.item(index)

    def _tick_before(self, moment: float) -> bool:
        """Move the clock to the gap's next tick, if one comes before `moment`."""
        tick, clock = self._session.feed.tick, self._session.clock
        if not tick:
            return False
        self._ticks = max(self._ticks, int((clock.now - self._gap_start) / tick)) + 1
        due = self._gap_start + self._ticks * tick
        if due >= moment - 1e-6:
            return False
        clock.advance(due)
        return True

    def _count_none(self, polled: _Input, me: threading.Thread) -> bool:
        """Whether the agent has now had every item of the streams that it keeps reading."""
        unread = [entry for entry in self._inputs.values() if entry.queue]
        for entry in unread:
            if entry is polled:
                continue
            if entry.reader in (None, me) or not self._still_reads(entry.reader):
                entry.patience -= 1
        if any(entry.patience > 0 for entry in unread):
            return False
        # A thread that has yet to start may open the rest.
        if any(entry.reader is None for entry in unread) and self._has_company():
            self._idle_turns += 1
            return self._idle_turns >= _PATIENCE
        return True

    def _still_reads(self, thread: threading.Thread | None) -> bool:
        if thread is None or not thread.is_alive() or thread in self.resting:
            return False
        frame = sys._current_frames().get(thread.ident or 0)
        while frame and frame.f_code.co_filename == threading.__file__:
            if frame.f_code.co_name == "join":
                # Only the main thread joins the other readers; another joins its own helpers.
                return thread is not threading.main_thread()
            frame = frame.f_back
        return True

    def _run_out(self) -> None:
        session, company = self._session, self._company
        with self._lock:
            session.current_input[0] = -1
            if self._tick_before(session.feed.end):
                return
            # With ticks, the agent gets one look at the clock at the very end before it must stop.
            last_look = bool(session.feed.tick) and session.clock.now < session.feed.end
            session.clock.advance(session.feed.end)
        if not last_look:
            # Threads that the readers feed have not had their items until they have done with them.
            company.settle(ignore={*company.readers, *self.resting})
            self.is_stop.set()


class _StopEvent(threading.Event):
    """`is_stop`. Agents use its `wait` as a sleep, which must not take real time either."""

    def __init__(self, poller: Poller) -> None:
        super().__init__()
        self._poller = poller

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is None:
            self._poller.resting.add(threading.current_thread())
            return super().wait()
        if not self.is_set():
            time.sleep(max(timeout, 0))
        return self.is_set()


class StreamInterface:
    def __init__(self, session: Session, poller: Poller, stream_id: str) -> None:
        self.stream_id = stream_id
        self._session = session
        self._poller = poller
        self._is_input = stream_id in session.inputs
        poller.open(stream_id)

    def get(self, timeout: float | None = 1) -> Any:
        """The next item, or None. It never waits in real time, whatever the `timeout`."""
        if not self._is_input:
            raise UnknownStream(
                self.stream_id, self._session.inputs, self._session.outputs, "input"
            )
        return self._poller.get(self.stream_id)

    def put(self, item: Any) -> None:
        self._session.emit(self.stream_id, item)
