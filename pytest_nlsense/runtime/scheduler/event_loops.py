"""What the scheduler needs to know about asyncio's event loops.

A loop already runs on virtual time, because its clock and its selector are patched.
"""

import functools
import sys
from collections.abc import Callable
from typing import Any

from pytest_nlsense.runtime.imports import AfterImport
from pytest_nlsense.runtime.patches import Patches
from pytest_nlsense.runtime.scheduler.core import AgentThread, running


def patch_asyncio(patches: Patches) -> None:
    if "asyncio" in sys.modules:
        _patch(patches, sys.modules["asyncio"])
    else:
        hook = AfterImport("asyncio", functools.partial(_patch, patches))
        patches.member(sys.meta_path, hook, first=True)


def running_loop() -> Any:
    """Return the event loop that is running in this thread, if any, without importing asyncio."""
    events = sys.modules.get("asyncio.events")
    loop = events and events._get_running_loop()
    return loop if loop and loop.is_running() else None


def _patch(patches: Patches, asyncio: Any) -> None:
    loop_class = asyncio.BaseEventLoop
    real_call_at, real_run_in_executor = loop_class.call_at, loop_class.run_in_executor

    def call_at(self: Any, when: float, *arguments: Any, **keywords: Any) -> Any:
        # Each timer is lengthened by itself, so that a polling task delays no other.
        if (scheduler := running()) and scheduler.throttle.longest_poll:
            delay = when - scheduler.monotonic_offset - scheduler.now
            if 0 < delay < scheduler.throttle.step:
                when = scheduler.due_after(delay) + scheduler.monotonic_offset
        return real_call_at(self, when, *arguments, **keywords)

    def run_in_executor(self: Any, executor: Any, func: Any, *arguments: Any) -> Any:
        if (scheduler := running()) and (task := asyncio.current_task(self)):
            func = functools.partial(_run_for_task, task, scheduler.current, func)
        return real_run_in_executor(self, executor, func, *arguments)

    patches.attribute(loop_class, "call_at", call_at)
    patches.attribute(loop_class, "run_in_executor", run_in_executor)


def _run_for_task(
    task: object, loop_thread: AgentThread, function: Callable[..., Any], *arguments: Any
) -> Any:
    """Record whose work this is, since a task's calls may land on any thread of the pool."""
    scheduler = running()
    if scheduler is None:
        return function(*arguments)
    me = scheduler.current
    me.task, me.loop_thread = task, loop_thread
    try:
        return function(*arguments)
    finally:
        me.task = me.loop_thread = None
