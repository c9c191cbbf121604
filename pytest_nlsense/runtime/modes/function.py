"""Function mode: a generator or an async generator that takes and yields `(stream, item)` pairs."""

import reprlib
from collections.abc import AsyncIterable, Iterable, Mapping
from typing import Any

from pytest_nlsense.runtime.events import Events
from pytest_nlsense.runtime.modes.entry import call_again_after_errors
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.tracebacks import AgentError


def drive(session: Session) -> None:
    agent = getattr(session.load(), "agent", None)
    if not callable(agent):
        raise AgentError(
            "the file has no function agent(events), which its mode calls. "
            "Add one at the top level, or move the file to the folder of its own mode."
        )
    events = Events(session)

    def run() -> None:
        events.drop_timers()  # they refer to the state of an earlier call
        pairs = session.call(agent, events)
        if isinstance(pairs, AsyncIterable):
            session.call(_emit_all, session, pairs)
        elif isinstance(pairs, Iterable) and not isinstance(pairs, str | Mapping):
            for pair in pairs:
                _emit(session, pair)
        else:
            raise AgentError(
                f"agent(events) returned {reprlib.repr(pairs)}. "
                "It must be a generator: emit each item with `yield stream, item`."
            )

    call_again_after_errors(session, "agent", run)


async def _emit_all(session: Session, pairs: AsyncIterable[Any]) -> None:
    async for pair in pairs:
        _emit(session, pair)


def _emit(session: Session, pair: Any) -> None:
    try:
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[0], str)):
            name = next(iter(session.outputs), "alerts")
            raise AgentError(
                f"agent(events) yielded {reprlib.repr(pair)}. "
                f"It must yield a stream's name and an item, as in `yield {name!r}, item`."
            )
        session.emit(*pair)
    except Exception as error:
        session.fail(error)
