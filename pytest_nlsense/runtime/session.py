"""The session object that a mode's driver receives."""

import linecache
import mmap
import os
import sys
import threading
from collections.abc import Callable, Iterator
from types import CoroutineType, ModuleType
from typing import Any, NoReturn

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.clock import Clock
from pytest_nlsense.runtime.patches import Patches
from pytest_nlsense.runtime.serialize import encode, encode_slowly
from pytest_nlsense.runtime.tracebacks import describe

_MAX_FAULTS_DESCRIBED = 3
_MODULE_NAME = "nlsense_agent"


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
        self.clock = Clock(feed.start, self.fail)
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
        exec(compile(source, filename, "exec", dont_inherit=True), module.__dict__)
        self.phase = "start"
        return module

    def timeline(self) -> Iterator[tuple[str, Any]]:
        """Yield each input as `(stream, item)` at its time, then advance to the end."""
        self.phase = "run"
        feed, clock, current_input, names = self.feed, self.clock, self.current_input, self.inputs
        alarms, has_media = clock.alarms, bool(feed.media)
        events = zip(feed.streams, feed.times, feed.items, strict=True)
        for index, (stream, moment, item) in enumerate(events):
            if alarms:
                clock.advance(moment)
            elif moment > clock.now:
                clock.now = moment
            current_input[0] = index
            yield names[stream], self.item(index) if has_media else item
        current_input[0] = -1
        clock.advance(feed.end)

    def item(self, index: int) -> Any:
        """Return an input item, with images opened and audio paths filled in."""
        item = self.feed.items[index]
        for stream, field, kind in self.feed.media:
            if stream == self.feed.streams[index] and item.get(field) is not None:
                path = os.path.join(self.job.media_dir, item[field])
                # A copy, so that the feed does not keep every frame of a video in memory.
                item = {**item, field: _open_image(path) if kind == "image" else path}
        return item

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
        if isinstance(result, CoroutineType):
            import asyncio

            return asyncio.run(result)
        return result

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
        event = (kind, self.current_input[0], self.clock.now, payload)
        try:
            line = encode(event)
        except UnicodeError:
            line = encode_slowly(event)
        self._results.write(line + b"\n")

    def close(self) -> None:
        self.current_input.release()
        self._results.close()

    def _emitter(self, kind: int) -> Callable[[Any], None]:
        current_input, clock = self.current_input, self.clock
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


def _open_image(path: str) -> Any:
    import io

    from PIL import Image

    with open(path, "rb") as file:
        image = Image.open(io.BytesIO(file.read()))
    image.load()
    return image
