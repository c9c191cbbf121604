"""Pause a thread that keeps running without ever waiting.

Work is counted, not timed, so a thread is paused at the same point on every machine. Two things
count: reading a clock, and a `while` loop that repeats with nothing changed (see loop_counter.py).
"""

from math import inf

from pytest_nlsense.runtime.scheduler.core import Scheduler

# Work is measured in iterations of an empty loop.
CLOCK_READ = 20
_SLICE = 20_000  # about a millisecond
_SPINNING_SLICE = 200
# The number of slices in a row after which reads move the clock, and after which a thread spins.
_READS_MOVE_CLOCK, _READS_SPIN, _LOOPS_SPIN = 10, 300, 50
_MIN_PAUSE = 0.001
# A spinning thread is late by at most this share of the time since the last input or output.
_PAUSE_SHARE = 0.1


class _Spin:
    """What a thread has done since the clock last moved for another reason."""

    def __init__(self, now: float, progress: object) -> None:
        self.read_slices = self.loop_slices = 0
        self.is_spinning = False
        self.now = self.progress_at = now
        self.progress = progress


def count_work(scheduler: Scheduler, work: int, *, reads_clock: bool) -> None:
    me = scheduler.current
    me.work_left -= work
    if me.work_left <= 0:
        me.work_left = _SLICE
        _end_slice(scheduler, reads_clock)


def note_computing(scheduler: Scheduler) -> None:
    """Record that one of the running thread's loops is getting somewhere."""
    if spin := scheduler.current.spin:
        spin.loop_slices = 0


def _end_slice(scheduler: Scheduler, reads_clock: bool) -> None:
    me, progress = scheduler.current, (scheduler.throttle.progress(), scheduler.calls_received)
    spin: _Spin | None = me.spin
    has_waited = spin is None or spin.now != scheduler.now
    if spin is None or has_waited or (not spin.is_spinning and spin.progress != progress):
        me.spin = _Spin(scheduler.now, progress)
        return
    if spin.progress != progress:
        spin.progress, spin.progress_at = progress, scheduler.now
    spin.read_slices += reads_clock
    spin.loop_slices += not reads_clock
    if not spin.is_spinning and (spin.read_slices > _READS_SPIN or spin.loop_slices > _LOOPS_SPIN):
        spin.is_spinning = True
        scheduler.throttle.note("a thread runs without ever waiting, so time passes beside it")
    if spin.is_spinning:
        _pause(scheduler, spin)
    elif scheduler.has_work_now():
        scheduler.wait(limit=scheduler.now)
    elif reads_clock and spin.read_slices > _READS_MOVE_CLOCK:
        scheduler.wait(limit=_after(scheduler, _MIN_PAUSE))
    spin.now = scheduler.now


def _pause(scheduler: Scheduler, spin: _Spin) -> None:
    now, throttle = scheduler.now, scheduler.throttle
    until_input = throttle.next_input() - now
    pause = min(
        (now - spin.progress_at) * _PAUSE_SHARE,
        throttle.step if until_input < inf else max(throttle.step, 1),
        until_input if until_input >= 0 else inf,
    )
    scheduler.current.work_left = _SPINNING_SLICE
    scheduler.wait(limit=_after(scheduler, max(pause, _MIN_PAUSE)))


def _after(scheduler: Scheduler, seconds: float) -> float:
    return round((scheduler.now + seconds) * 1e6) / 1e6
