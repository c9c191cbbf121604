"""Virtual `time` functions. Threads that are not the agent's get the real ones."""

import time
from typing import Any

import time_machine

from pytest_nlsense.runtime.patches import Patches
from pytest_nlsense.runtime.scheduler.core import Scheduler, running
from pytest_nlsense.runtime.scheduler.real import real
from pytest_nlsense.runtime.scheduler.spinning import CLOCK_READ, count_work


class _VirtualTime:
    """Bound methods, like built-in functions, can be stored on a class without gaining `self`."""

    def monotonic(self) -> float:
        return _read(scheduler) if (scheduler := running()) else real.monotonic()

    def monotonic_ns(self) -> int:
        return _ns(_read(scheduler)) if (scheduler := running()) else real.monotonic_ns()

    def perf_counter(self) -> float:
        return _read(scheduler) if (scheduler := running()) else real.perf_counter()

    def perf_counter_ns(self) -> int:
        return _ns(_read(scheduler)) if (scheduler := running()) else real.perf_counter_ns()

    def ctime(self, seconds: float | None = None) -> str:
        return str(real.ctime(time.time() if seconds is None else seconds))

    def asctime(self, *moment: time.struct_time) -> str:
        return str(real.asctime(*moment or [time.localtime()]))

    def get_clock_info(self, name: str) -> Any:
        info = real.get_clock_info(name)
        if running():
            # asyncio reads this. With a finer one, rounding keeps its timers from ever being due.
            info.resolution = 1e-6
        return info

    def sleep(self, seconds: float) -> None:
        scheduler = running()
        if scheduler is None or not (hasattr(seconds, "__float__") and seconds >= 0):
            real.sleep(seconds)  # which also raises the usual errors
        elif seconds > 0:
            scheduler.wait(float(seconds))
        else:
            count_work(scheduler, CLOCK_READ, reads_clock=True)
            scheduler.yield_turn()


def _read(scheduler: Scheduler) -> float:
    count_work(scheduler, CLOCK_READ, reads_clock=True)
    if scheduler.is_live:
        scheduler.catch_up()
    return scheduler.now + scheduler.monotonic_offset


def _ns(seconds: float) -> int:
    return round(seconds * 1e6) * 1000


def replacements() -> list[tuple[object, object]]:
    virtual = _VirtualTime()
    names = (name for name in vars(_VirtualTime) if not name.startswith("_"))
    return [(getattr(real, name), getattr(virtual, name)) for name in names]


def patch_wall_clock(patches: Patches) -> None:
    """Make `time.time`, `datetime.now` and their relatives read the scheduler's clock."""
    travel = time_machine.travel(0, tick=False)
    traveller = travel.start()
    patches.on_undo(travel.stop)

    def time_ns() -> int:
        scheduler = running()
        if scheduler is None:
            return time_machine.escape_hatch.time.time_ns()
        count_work(scheduler, CLOCK_READ, reads_clock=True)
        if scheduler.is_live:
            scheduler.catch_up()
        return round(scheduler.now * 1e6) * 1000

    # Read on demand, because moving the traveller for each item would cost more than the item.
    traveller.time_ns = time_ns  # type: ignore[method-assign]


def patch_clock_gettime(patches: Patches) -> None:
    if not hasattr(time, "clock_gettime"):
        return
    names = ("CLOCK_MONOTONIC", "CLOCK_MONOTONIC_RAW", "CLOCK_BOOTTIME")
    monotonic = {getattr(time, name) for name in names if hasattr(time, name)}
    seconds, nanoseconds = time.clock_gettime, time.clock_gettime_ns

    def clock_gettime(clock: int) -> float:
        return time.monotonic() if clock in monotonic and running() else seconds(clock)

    def clock_gettime_ns(clock: int) -> int:
        return time.monotonic_ns() if clock in monotonic and running() else nanoseconds(clock)

    patches.attribute(time, "clock_gettime", clock_gettime)
    patches.attribute(time, "clock_gettime_ns", clock_gettime_ns)
