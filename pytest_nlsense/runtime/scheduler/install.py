"""Apply the scheduler's patches to the standard library."""

import sys
import threading
from functools import partial
from types import ModuleType

from pytest_nlsense.runtime.patches import Patches
from pytest_nlsense.runtime.scheduler import clocks, event_loops, locks, sockets, threads
from pytest_nlsense.runtime.scheduler.core import Scheduler, process


def prepare_sandbox() -> None:
    """Patch a process that runs nothing but agents, before any library creates a lock."""
    process.is_sandbox = True
    _patch_standard_library(Patches())


def activate(
    scheduler: Scheduler, agent_threads: threads.Threads, gateway: tuple[str, int], patches: Patches
) -> None:
    """Put the calling thread, and the threads that it starts, under `scheduler`."""
    if not process.is_sandbox:
        _patch_standard_library(patches)
    clocks.patch_wall_clock(patches)
    patches.attribute(process, "scheduler", scheduler)
    sockets.current.gateway = sockets.GatewayConnections(gateway)
    threads.current.threads = agent_threads
    patches.on_undo(agent_threads.close)


def _patch_standard_library(patches: Patches) -> None:
    pairs = [pair for part in (clocks, locks, sockets, threads) for pair in part.replacements()]
    virtual = {id(original): replacement for original, replacement in pairs}
    # Every module is searched, since `from time import monotonic` makes a copy of the name.
    for module in list(sys.modules.values()):
        if issubclass(type(module), ModuleType):
            names = object.__getattribute__(module, "__dict__")  # without loading a lazy module
            for name, value in list(names.items()):
                if id(value) in virtual:
                    patches.entry(names, name, virtual[id(value)])
    patches.attribute(threading, "Lock", locks.Lock)  # a class of its own from Python 3.13 on
    if sched := sys.modules.get("sched"):
        constructor = sched.scheduler.__init__
        defaults = tuple(virtual.get(id(each), each) for each in constructor.__defaults__)
        patches.on_undo(partial(setattr, constructor, "__defaults__", constructor.__defaults__))
        constructor.__defaults__ = defaults
    clocks.patch_clock_gettime(patches)
    threads.patch_threading(patches)
    sockets.patch_selectors(patches)
    sockets.patch_sockets(patches)
    event_loops.patch_asyncio(patches)
