"""The session object that a mode's driver receives."""

import linecache
import mmap
import os
import sys
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from math import inf
from types import CoroutineType, ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.deadlock import waiting_stacks
from pytest_nlsense.runtime.patches import Patches
from pytest_nlsense.runtime.scheduler import loop_counter
from pytest_nlsense.runtime.scheduler.core import Scheduler
from pytest_nlsense.runtime.scheduler.event_loops import running_loop
from pytest_nlsense.runtime.scheduler.polling import PollingThrottle
from pytest_nlsense.runtime.scheduler.threads import Threads
from pytest_nlsense.runtime.serialize import encode, encode_slowly
from pytest_nlsense.runtime.tracebacks import describe

if TYPE_CHECKING:
    from pytest_nlsense.runtime.agent_loop import AgentLoop

_MAX_FAULTS_DESCRIBED = 3
_MODULE_NAME = "nlsense_agent"
_GRACE_SECONDS = 1
# Polling is exact for this long after the end, so that shutting down does not look slow.
_SHUTDOWN_SECONDS = 10


class Session:
    """Deliver inputs to the agent and record its outputs and errors.

    A driver may use `inputs`, `outputs`, `start_only`, `load`, `timeline`, `emit`, `call` and
    `fail`. The rest is private to the runtime.
    """

    def __init__(
        self,
        job: wire.RunSpec,
        feed: wire.Feed,
        results: mmap.mmap,
        halt: Callable[[], NoReturn],
    ) -> None:
        self.job = job
        self.feed = feed
        self.inputs = feed.inputs
        self.outputs = feed.outputs
        self.start_only = job.start_only
        self.patches = Patches()
        throttle = PollingThrottle(
            feed.start, feed.end, feed.tick, self._progress, self._next_change, self._note_from_now
        )
        self.scheduler = Scheduler(feed.start, throttle, self._report_deadlock)
        self.threads = Threads(self.scheduler, self.fail)
        self.next_input: Callable[[], float] = self._next_on_timeline
        self._loop: AgentLoop | None = None
        self._end_of_results: int | None = None
        self.phase = "load"
        self.fault_count = 0
        self.first_error: BaseException | None = None
        self.passes_through: tuple[type[BaseException], ...] = ()
        # In the shared buffer, so that the current input is known even after a kill.
        self.current_input = memoryview(results)[: wire.HEADER_BYTES].cast("q")
        self.current_input[0] = -1
        results.seek(wire.HEADER_BYTES)
        self._results = results
        self._halt = halt
        self.items_left = job.output_items
        self._undeclared: set[str] = set()
        self._notes: set[str] = set()
        self.emitters = {name: self._emitter(kind) for kind, name in enumerate(feed.outputs)}

    def load(self) -> ModuleType:
        """Run the agent's file, as a module."""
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
        names, has_media = self.inputs, bool(feed.media)
        events = zip(feed.streams, feed.times, feed.items, strict=True)
        for index, (stream, moment, item) in enumerate(events):
            if ready or heap or watches or self._loop:
                self._wait_until_idle(moment)
            if moment > scheduler.now:
                scheduler.now = moment
            current_input[0] = index
            yield names[stream], self.deliver(index) if has_media else item
        self._wait_until_idle(scheduler.now)
        current_input[0] = -1
        self.next_input = lambda: inf
        self._wait_until_idle(feed.end)
        scheduler.move_to(feed.end)
        self._wait_until_idle(self.grace_ends())
        self.threads.drop_timers()

    def deliver(self, index: int) -> Any:
        """Return an input item, with images opened and audio paths filled in."""
        self.current_input[0] = index
        item = self.feed.items[index]
        for stream, field, kind in self.feed.media:
            if stream == self.feed.streams[index] and item.get(field) is not None:
                # A copy, so that the feed does not keep every frame of a video in memory.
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
        if stream in self.emitters:
            self.emitters[stream](item)
        elif stream not in self._undeclared and len(self._undeclared) < 20:
            self._undeclared.add(stream)
            self.report(wire.UNDECLARED, str(stream)[:200])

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
        if isinstance(error, self.passes_through):
            raise error
        if self.first_error is None:
            self.first_error = error
        # Counted only once it is described: deep in a recursion, describing it raises again.
        if self.fault_count < _MAX_FAULTS_DESCRIBED or isinstance(error, MemoryError):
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
        self._end_of_results = self._results.tell()

    def close(self) -> None:
        # Without isolation, dropped threads are unwound, and what they emit then must not count.
        if self._end_of_results is not None:
            self._results[self._end_of_results] = 0
        self.current_input.release()
        self._results.close()

    def _wait_until_idle(self, moment: float) -> None:
        """Let other threads and tasks do everything that is due by `moment`."""
        scheduler = self.scheduler
        # A plugin's driver may read the timeline from inside a coroutine, or in another thread.
        if self._loop and scheduler.current is scheduler.main and not running_loop():
            self._loop.run_until(lambda stop: scheduler.call_when_idle(moment, stop))
        elif not scheduler.is_idle_until(moment):
            me = scheduler.current
            scheduler.call_when_idle(moment, lambda: scheduler.wake(me))
            scheduler.wait()

    def _progress(self) -> tuple[int, int]:
        return self.current_input[0], self.items_left

    def _next_on_timeline(self) -> float:
        index, times = self.current_input[0] + 1, self.feed.times
        return times[index] if index < len(times) else inf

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

    def _emitter(self, kind: int) -> Callable[[Any], None]:
        current_input, clock = self.current_input, self.scheduler
        write, tell, room = self._results.write, self._results.tell, self.job.output_bytes

        def emit(item: Any) -> None:
            event = (kind, current_input[0], clock.now, item)
            try:
                line = encode(event)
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
