"""Lengthen the waits of a polling loop, so that a month of data is not millions of timeouts."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pytest_nlsense.runtime.scheduler.core import AgentThread

_STEPS = 20_000
_LONGEST_POLL = 10
# Timeouts that are always exact: the first ones of the run, of a thread, and since an input or
# an output. The last are a reaction to it, and not polling.
_EXACT_IN_RUN, _EXACT_IN_THREAD, _EXACT_SINCE_PROGRESS = 20_000, 1000, 6
# Polling also has a budget. The unit is one plain `sleep`, which takes about 2 microseconds.
_BUDGET = 1_000_000
LOCK_COST = 2
SWITCH_COST = 10  # a change of thread, or one iteration of an event loop
_MAX_COST = 100  # of one timeout. Beyond this, the work was for inputs and not for polling.


class PollingThrottle:
    def __init__(
        self,
        start: float,
        end: float,
        tick: float | None,
        progress: Callable[[], object],
        next_input: Callable[[], float],
        note: Callable[[str], None],
    ) -> None:
        self.timeouts = 0
        self.cost = 0  # since the last timeout
        self.longest_poll = 0.0
        self.step = min((end - start) / _STEPS, tick or inf)
        self.progress = progress  # its value changes with every input and output
        self.next_input = next_input  # when it is due, which is not after now if one is unread
        self.note = note
        self._start = start
        self._tick = tick or inf
        self._noted_step = 0.0
        self._budget = _BUDGET

    def count_timeout(self, thread: "AgentThread") -> None:
        thread.timeouts += 1
        thread.idle_timeouts += 1
        self.timeouts += 1
        if self.timeouts == _EXACT_IN_RUN:
            self.longest_poll = max(self.longest_poll, _LONGEST_POLL)
        self._budget -= 1 + min(self.cost, _MAX_COST)
        self.cost = 0
        if self._budget <= 0:
            # First any wait can be a poll. After that the steps grow, which bounds the CPU time.
            if self.longest_poll == inf:
                self.step = min(self.step * 4, self._tick)
            self.longest_poll, self._budget = inf, _BUDGET // 3

    def stretch(self, thread: "AgentThread", timeout: float, due: float) -> float:
        """Return when a wait ends: at `due`, or for a poll at the next step or input."""
        if not self._is_poll(thread, timeout):
            return due
        steps = (due - self._start) // self.step + 1
        end = min(round((self._start + steps * self.step) * 1e6) / 1e6, self.next_input())
        if end > due and self._noted_step != self.step:
            self._noted_step = self.step
            self.note(f"the agent polls, so an idle loop wakes only every {self.step:.4g} s")
        return max(due, end)

    def _is_poll(self, thread: "AgentThread", timeout: float) -> bool:
        if timeout >= min(self.longest_poll, self.step):
            return False
        if thread.timeouts < _EXACT_IN_THREAD and self.longest_poll < inf:
            return False
        progress = self.progress()
        if progress != thread.last_progress:
            thread.last_progress, thread.idle_timeouts = progress, 0
        return thread.idle_timeouts >= _EXACT_SINCE_PROGRESS
