"""Find where each thread and task is waiting, for the message about a deadlock."""

import sys
import traceback
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Any

from pytest_nlsense.runtime.scheduler.core import Scheduler
from pytest_nlsense.runtime.tracebacks import own_frames
from pytest_nlsense.runtime.wire import Stack

_MAX_STACKS = 20


def waiting_stacks(scheduler: Scheduler, tasks: Iterable[Any], filename: str) -> list[Stack]:
    """Return the stacks that include some of the agent's own code."""
    tops = sys._current_frames()
    waiting = [
        (each.thread.name, list(traceback.walk_stack(tops[each.ident]))[::-1])
        for each in (scheduler.main, *scheduler.threads)
        if each.ident in tops
    ]
    waiting += [(task.get_name(), list(_awaiting(task.get_coro()))) for task in tasks]
    stacks = (Stack(name[:200], own_frames(frames, filename)) for name, frames in waiting)
    return [stack for stack in stacks if stack.frames][:_MAX_STACKS]


def _awaiting(coroutine: Any) -> Iterator[tuple[FrameType, int]]:
    while frame := getattr(coroutine, "cr_frame", None):
        yield frame, frame.f_lineno
        coroutine = coroutine.cr_await
