"""The one event loop on which an agent's `async def` functions run."""

import asyncio
import contextlib
import functools
from collections.abc import Callable, Coroutine, Iterator
from typing import Any

from pytest_nlsense.runtime.patches import Patches

_CANCEL_SECONDS = 1


class AgentLoop:
    """Runs in the main thread, while that thread calls a coroutine or waits for the next input."""

    def __init__(self, patches: Patches) -> None:
        self.loop = asyncio.new_event_loop()
        self._patches = patches
        self._queued: list[Any] = []
        self._in_order = asyncio.Lock()
        patches.on_undo(self.loop.close)
        patches.on_undo(lambda: asyncio.set_event_loop(None))

    def run(self, coroutine: Coroutine[Any, Any, Any]) -> Any:
        with self._entered():
            return self.loop.run_until_complete(coroutine)

    def run_until(self, schedule: Callable[[Callable[[], None]], None]) -> None:
        """Run the loop until the callback that is passed to `schedule` has been called."""
        is_done = False

        def stop() -> None:
            nonlocal is_done
            is_done = True
            self.loop.call_soon_threadsafe(self.loop.stop)

        schedule(stop)
        with self._entered():
            while not is_done:
                self.loop.run_forever()
        # A listener that is still running holds up the next input, however it was called.
        while self._queued:
            self.run(_wait_for(self._queued.pop()))

    def enqueue(self, coroutine: Coroutine[Any, Any, None]) -> None:
        """Run a listener that was called from inside the loop, or from another thread."""

        async def in_order() -> None:
            async with self._in_order:
                await coroutine

        self._queued.append(asyncio.run_coroutine_threadsafe(in_order(), self.loop))

    def stay_current(self) -> None:
        """Let plain listeners use `asyncio.create_task`, as callbacks of a running loop can."""
        asyncio._set_running_loop(self.loop)
        self._patches.on_undo(lambda: asyncio._set_running_loop(None))
        # They may still run a loop of their own.
        for owner, name in ((asyncio, "run"), (asyncio.BaseEventLoop, "run_until_complete")):
            self._patches.attribute(owner, name, self._outside(getattr(owner, name)))

    def cancel_tasks(self) -> None:
        """Cancel what is left, as `asyncio.run` does, so that `finally` blocks run."""
        if tasks := self.tasks():
            for task in tasks:
                task.cancel()
            self.run(asyncio.wait(tasks, timeout=_CANCEL_SECONDS))
        self.run(self.loop.shutdown_asyncgens())

    def tasks(self) -> "list[asyncio.Task[Any]]":
        """Return the unfinished tasks by name, since `all_tasks` is ordered by memory address."""
        tasks = asyncio.all_tasks(self.loop)
        return sorted(tasks, key=lambda task: (len(task.get_name()), task.get_name()))

    def _outside(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            with self._not_current():
                return function(*arguments, **keywords)

        return call

    @contextlib.contextmanager
    def _entered(self) -> Iterator[None]:
        asyncio.set_event_loop(self.loop)
        with self._not_current():
            yield

    @contextlib.contextmanager
    def _not_current(self) -> Iterator[None]:
        if asyncio._get_running_loop() is not self.loop or self.loop.is_running():
            yield
            return
        asyncio._set_running_loop(None)
        try:
            yield
        finally:
            asyncio._set_running_loop(self.loop)


async def _wait_for(future: Any) -> None:
    if not future.done():
        await asyncio.wrap_future(future)
