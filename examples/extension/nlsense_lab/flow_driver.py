"""Drive `async def flow(events)`, which reads and yields `(stream, item)`. Runs in the sandbox."""

import inspect
from collections.abc import AsyncIterator
from typing import Any


def drive(session: Any) -> None:
    flow = getattr(session.load(), "flow", None)
    if not inspect.isasyncgenfunction(flow):
        session.fail(TypeError("a flow agent needs `async def flow(events)`, with a `yield` in it"))
    elif not session.start_only:
        session.call(_pump, flow, session)


async def _pump(flow: Any, session: Any) -> None:
    async def events() -> AsyncIterator[tuple[str, Any]]:
        for event in session.timeline():
            yield event

    async for output in flow(events()):
        if isinstance(output, tuple) and len(output) == 2:
            session.emit(*output)
        else:
            session.fail(TypeError(f"flow must yield (stream, item), not {output!r:.100}"))
