"""The session object that a mode's driver receives."""

import linecache
import os
import sys
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from functools import partial
from math import inf
from types import CoroutineType, ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.deadlock import waiting_stacks
from pytest_nlsense.runtime.entry_point import load_entry_point
from pytest_nlsense.runtime.feed import NO_INPUT, Feed, Input
from pytest_nlsense.runtime.patches import Patches
from pytest_nlsense.runtime.results import Results
from pytest_nlsense.runtime.scheduler import loop_counter
from pytest_nlsense.runtime.scheduler.core import Scheduler
from pytest_nlsense.runtime.scheduler.event_loops import running_loop
from pytest_nlsense.runtime.scheduler.polling import PollingThrottle
from pytest_nlsense.runtime.scheduler.threads import Threads
from pytest_nlsense.runtime.serialize import encode, encode_item, encode_slowly
from pytest_nlsense.runtime.tracebacks import describe

if TYPE_CHECKING:
    from pytest_nlsense.runtime.agent_loop import AgentLoop

_MODULE_NAME = "nlsense_agent"
_GRACE_SECONDS = 1
# Polling is exact for this long after the end, so that shutting down does not look slow.
_SHUTDOWN_SECONDS = 10


class Session:
    """Deliver inputs to the agent and record its outputs and errors.

    A driver may use `inputs`, `outputs`, `start_only`, `load`, `timeline`, `emit`, `call` and
    `fail`. The rest is private to the runtime.
    """

    max_faults_described: float = 3

    def __init__(
        self, job: wire.RunSpec, feed: Feed, results: Results, halt: Callable[[], NoReturn]
    ) -> None:
        header = feed.header
        self.job = job
        self.feed = feed
        self.inputs = header.inputs
        self.accepts_any_output = header.outputs == [wire.ANY_OUTPUT]
        self.outputs = [] if self.accepts_any_output else header.outputs
        self.start_only = job.start_only
        self.patches = Patches()
        self.scheduler = self._make_scheduler(
            PollingThrottle(
                header.start,
                header.end,
                header.tick,
                self._progress,
                self._next_change,
                self._note_from_now,
            )
        )
        self.threads = Threads(self.scheduler, self.fail)
        self.next_input: Callable[[], float] = lambda: feed.next[2]
        self._loop: AgentLoop | None = None
        self.phase = "load"
        self.fault_count = 0
        self.first_error: BaseException | None = None
        self.passes_through: Callable[[BaseException], bool] = lambda error: False
        self.current_input = results.current_input
        self.current_input[0] = -1
        self._media = header.media
        self._results = results
        self._halt = halt
        self.items_left = job.output_items
        self._undeclared: set[str] = set()
        self._notes: set[str] = set()
        self.emitters = {name: self._emitter(name) for name in self.outputs}

    def load(self) -> ModuleType:
        """Run the agent's file, as a module."""
        if self.job.entry_point:
            module = load_entry_point(self.job.entry_point, self.patches)
            self.phase = "start"
            return module
        source, filename = self.job.source, self.job.filename
        module = ModuleType(_MODULE_NAME)
        module.__file__ = filename
        self.patches.entry(sys.modules, _MODULE_NAME, module)
        lines = [line + "\n" for line in source.split("\n")]
        self.patches.entry(linecache.cache, filename, (len(source), None, lines, filename))
        loop_counter.execute(source, filename, vars(module))
        self.phase = "start"
        return module

    def timeline(self) -> Iterator[tuple[str, Any]]:
        """Yield each input as `(stream, item)` at its time, then advance to the end."""
        self.phase = "run"
        feed, scheduler, current_input = self.feed, self.scheduler, self.current_input
        ready, heap, watches = scheduler.ready, scheduler.heap, scheduler.watches
        fetch, has_media = feed.fetch, bool(self._media)
        while (taken := feed.next) is not NO_INPUT or (
            taken := self._await_input()
        ) is not NO_INPUT:
            index, stream, moment, item = taken
            if ready or heap or watches or self._loop:
                self._wait_until_idle(moment)
            if moment > scheduler.now:
                scheduler.now = moment
            current_input[0] = index
            feed.next = fetch()
            yield stream, self.deliver(taken) if has_media else item
        self._wait_until_idle(scheduler.now)
        current_input[0] = -1
        self._wait_until_idle(feed.end)
        scheduler.move_to(feed.end)
        self._wait_until_idle(self.grace_ends())
        self.threads.drop_timers()

    def deliver(self, taken: Input) -> Any:
        """Return an input's item, with images opened and audio paths filled in."""
        self.current_input[0], name, _, item = taken
        for stream, field, kind in self._media:
            if stream == name and item.get(field) is not None:
                # A copy, so that the chunk does not keep every frame of a video in memory.
                item = {**item, field: _open_media(self.job.media_dir, item[field], kind)}
        return item

    def grace_ends(self) -> float:
        """Return the last moment at which a wait may finish, when the run ends now."""
        return self.scheduler.now + _GRACE_SECONDS - 2e-6

    def finish(self) -> None:
        """Let the agent's threads and tasks complete the work that they were left with."""
        if self.start_only:
            return
        self.threads.drop_timers()
        self._wait_until_idle(self.scheduler.now)
        if self._loop:
            self._loop.cancel_tasks()
        # Python would wait for these at exit. They may be asleep between two polls.
        if any(not each.thread.daemon for each in self.scheduler.threads):
            self._wait_until_idle(self.scheduler.now + _GRACE_SECONDS)

    def emit(self, stream: str, item: Any) -> None:
        """Copy one item to an output."""
        if emitter := self.emitters.get(stream) or self.emitter_for(stream):
            emitter(item)
        elif stream not in self._undeclared and len(self._undeclared) < 20:
            self._undeclared.add(stream)
            self.report(wire.UNDECLARED, str(stream)[:200])

    def emitter_for(self, stream: str | None) -> Callable[[Any], None] | None:
        """Return the function that emits to `stream`, if that is an output."""
        if not isinstance(stream, str):
            return None
        if self.feed.header.accepts_any_stream and stream not in self.inputs:
            return self._emitter(stream)
        if self.accepts_any_output and stream not in self.inputs:
            emit = self._emitter(wire.ANY_OUTPUT)
            return lambda item: emit((stream, item))
        return self.emitters.get(stream)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call one of the agent's functions, which may be `async def`."""
        result = function(*arguments)
        if not isinstance(result, CoroutineType):
            return result
        if self.scheduler.current is self.scheduler.main:
            return self.agent_loop().run(result)
        import asyncio

        return asyncio.run(result)

    def run_listener(self, coroutine: Coroutine[Any, Any, None]) -> None:
        """Run an `async def` listener now if the loop is free, or else before the next input."""
        is_main = self.scheduler.current is self.scheduler.main
        if running_loop() or (self._loop and not is_main):
            self.agent_loop().enqueue(coroutine)
        else:
            self.call(lambda: coroutine)

    def agent_loop(self) -> "AgentLoop":
        if self._loop is None:
            from pytest_nlsense.runtime.agent_loop import AgentLoop

            self._loop = AgentLoop(self.patches)
        return self._loop

    def fail(self, error: BaseException) -> None:
        """Record an exception of the agent's. The case is an `error`, and the run may go on."""
        if self.passes_through(error):
            raise error
        if self.first_error is None:
            self.first_error = error
        # Counted only once it is described: deep in a recursion, describing it raises again.
        if self.fault_count < self.max_faults_described or isinstance(error, MemoryError):
            self.report(wire.FAULT, describe(error, self.phase, self.job.filename))
        self.fault_count += 1
        if isinstance(error, MemoryError):
            self._halt()

    def fail_in_thread(self, hook: threading.ExceptHookArgs) -> None:
        if hook.exc_value is not None and not isinstance(hook.exc_value, SystemExit):
            self.fail(hook.exc_value)

    def note(self, text: str) -> None:
        """Print a note once to the case's captured output."""
        if text not in self._notes:
            self._notes.add(text)
            print(f"nlsense: {text}", file=sys.stderr)

    def report(self, kind: int, payload: object) -> None:
        event = (kind, self.current_input[0], self.scheduler.now, payload)
        try:
            line = encode(event)
        except UnicodeError:
            line = encode_slowly(event)
        self._results.write(line + b"\n")

    def report_done(self) -> None:
        self.report(wire.DONE, self.fault_count)
        self._results.mark_end()

    def _make_scheduler(self, throttle: PollingThrottle) -> Scheduler:
        return Scheduler(self.feed.header.start, throttle, self._report_deadlock)

    def _kind_of(self, stream: str) -> int | str:
        return self.feed.header.outputs.index(stream)

    def _await_input(self) -> Input:
        """Wait for a live run's next input. Return `NO_INPUT` if there are no more."""
        if not self.feed.has_ended:
            self._wait_for(partial(self.feed.call_at_next, self.scheduler))
        return self.feed.next

    def _wait_until_idle(self, moment: float) -> None:
        """Let other threads and tasks do everything that is due by `moment`."""
        scheduler = self.scheduler
        if self._can_run_loop() or not scheduler.is_idle_until(moment):
            self._wait_for(partial(scheduler.call_when_idle, moment))

    def _wait_for(self, schedule: Callable[[Callable[[], object]], None]) -> None:
        """Wait until the callback that is passed to `schedule` has been called."""
        if self._can_run_loop():
            self.agent_loop().run_until(schedule)
        else:
            schedule(partial(self.scheduler.wake, self.scheduler.current))
            self.scheduler.wait()

    def _can_run_loop(self) -> bool:
        # A plugin's driver may read the timeline from inside a coroutine, or in another thread.
        scheduler = self.scheduler
        return bool(self._loop) and scheduler.current is scheduler.main and not running_loop()

    def _progress(self) -> tuple[int, int]:
        return self.current_input[0], self.items_left

    def _next_change(self) -> float:
        now, end = self.scheduler.now, self.feed.end
        return min(self.next_input(), max(now, end) if now < end + _SHUTDOWN_SECONDS else inf)

    def _note_from_now(self, text: str) -> None:
        if text not in self._notes:
            self._notes.add(text)
            when = time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(self.scheduler.now))
            self.note(f"{text}, from {when} on.")

    def _report_deadlock(self) -> NoReturn:
        tasks = self._loop.tasks() if self._loop else ()
        self.report(wire.DEADLOCK, waiting_stacks(self.scheduler, tasks, self.job.filename))
        self._halt()

    def _emitter(self, stream: str) -> Callable[[Any], None]:
        kind, current_input, clock = self._kind_of(stream), self.current_input, self.scheduler
        write, tell, room = self._results.write, self._results.tell, self.job.output_bytes

        def emit(item: Any) -> None:
            event = (kind, current_input[0], clock.now, item)
            try:
                line = encode_item(event)
            except (TypeError, ValueError, OverflowError, RecursionError):
                line = encode_slowly(event)
            self.items_left -= 1
            if self.items_left < 0 or tell() + len(line) > room:
                self.report(wire.OUTPUT_FULL, None)
                self._halt()
            write(line + b"\n")

        return emit


def _open_media(folder: str, value: Any, kind: str) -> Any:
    if kind == "images":
        return [_open_media(folder, name, "image") for name in value]
    path = os.path.join(folder, value)
    return _open_image(path) if kind == "image" else path


def _open_image(path: str) -> Any:
    import io

    from PIL import Image

    with open(path, "rb") as file:
        image = Image.open(io.BytesIO(file.read()))
    image.load()
    return image
