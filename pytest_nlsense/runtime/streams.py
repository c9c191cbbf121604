"""The streams of listener mode: `for_each`, `add_item` and `batch`."""

import inspect
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from types import CoroutineType
from typing import Any

from pytest_nlsense.runtime.session import Session

Listener = Callable[[Any], object]


class Batch(dict[str, list[Any]]):
    """`{"item_list": [...]}`, which may also be used as the list itself."""

    __slots__ = ("_session",)

    def __init__(self, items: list[Any], session: Session) -> None:
        super().__init__(item_list=items)
        self._session = session

    def _as_list(self) -> list[Any]:
        self._session.note(
            "portability: on ChainStream a batch is a plain dict; "
            "use batch['item_list'] to loop over its items or count them."
        )
        return self["item_list"]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._as_list())

    def __len__(self) -> int:
        return len(self._as_list())

    def __bool__(self) -> bool:
        return True

    def __missing__(self, key: Any) -> Any:
        if isinstance(key, int | slice):
            return self._as_list()[key]
        raise KeyError(key)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (list(self.items()),)


class Stream:
    def __init__(self, session: Session, stream_id: str | None, owner: object = None) -> None:
        self.stream_id = stream_id
        self.waiting: deque[Any] = deque(maxlen=session.feed.backlog)
        self._session = session
        self._owner = owner
        self._emit = session.emitter_for(stream_id)
        # Replaced, never changed in place, so that a listener may add or remove listeners.
        self._listeners: tuple[tuple[object, Listener, Stream | None], ...] = ()
        self.has_had_listener = False

    def handle_for(self, agent: object) -> "Stream":
        """Return a handle on this stream whose listeners belong to `agent`."""
        return _Handle(self, agent)  # type: ignore[return-value]

    def make_input(self) -> None:
        """Stop emitting the stream's items. Without a task, an input is known only by its items."""
        self._emit = None
        if not self.has_had_listener:
            self._session.note(f"the agent does not listen to the stream {self.stream_id!r}.")

    def push(self, item: Any) -> None:
        if self._emit:
            self._emit(item)
        if not self.has_had_listener:
            self.waiting.append(item)
        for _, listener, results in self._listeners:
            try:
                result = listener(item)
                if result is not None and results is not None:
                    if type(result) is CoroutineType:
                        self._session.run_listener(self._forward(result, results))
                    else:
                        results.add_item(result)
            except Exception as error:
                self._session.fail(error)

    def add_item(self, item: Any) -> None:
        if isinstance(item, list):
            for element in item:
                if element is not None:
                    self.push(element)
        elif item is not None:
            self.push(item)

    send_item = add_item

    def for_each(
        self,
        fn: Listener | None = None,
        to_stream: "Stream | None" = None,
        *,
        listener_func: Listener | None = None,
    ) -> "Stream":
        """Add a listener. `listener_func` is ChainStream's name for `fn`."""
        if fn is None:
            fn = listener_func
        elif listener_func is not None:
            raise TypeError("for_each takes one function, and got two")
        if not callable(fn):
            raise TypeError(f"for_each takes a function, not a {type(fn).__name__}")
        results = self._target(to_stream)
        if inspect.iscoroutinefunction(fn):
            self._session.agent_loop()
        self._listen(fn, results)
        return results

    def batch(
        self,
        by_count: int | None = None,
        by_time: float | None = None,
        by_item: Any = None,
        by_func: Callable[[Any, Any], tuple[Any, Any]] | None = None,
        to_stream: "Stream | None" = None,
    ) -> "Stream":
        if sum(rule is not None for rule in (by_count, by_time, by_item, by_func)) != 1:
            raise TypeError("batch takes exactly one of by_count, by_time, by_item and by_func")
        if by_count is not None and (by_count < 1 or by_count != int(by_count)):
            raise ValueError(f"by_count must be a whole number from 1 up, not {by_count!r}")
        results, clock = self._target(to_stream), self._session.scheduler
        held: list[Any] = []
        started: float | None = None
        state: Any = {}

        def send() -> None:
            items = held.copy()
            held.clear()
            results.push(Batch(items, self._session))

        def close_after(item: Any) -> None:
            held.append(item)
            if len(held) == by_count if by_count else item == by_item:
                send()

        def close_before(item: Any) -> None:
            nonlocal started
            if started is None:
                started = clock.now
            elif round(clock.now - started, 6) >= (by_time or 0):
                started = None
                send()
            held.append(item)

        def ask(item: Any) -> None:
            nonlocal state
            assert by_func is not None
            answer = by_func(item, state)
            if not isinstance(answer, tuple | list) or len(answer) != 2:
                raise TypeError("a by_func function must return (result or None, state)")
            result, state = answer
            if result is not None:
                results.push(result)

        rule = ask if by_func else close_after if by_time is None else close_before
        self._listen(rule, None)
        return results

    def unregister_all(self, agent: object = None) -> None:
        owner = self._owner if agent is None else agent
        self._listeners = tuple(entry for entry in self._listeners if entry[0] is not owner)

    async def _forward(self, result: Awaitable[Any], results: "Stream") -> None:
        try:
            results.add_item(await result)
        except Exception as error:
            self._session.fail(error)

    def _target(self, to_stream: "Stream | None") -> "Stream":
        if to_stream is None:
            return Stream(self._session, None, self._owner)
        if not isinstance(to_stream, Stream | _Handle):
            raise TypeError(f"to_stream takes a stream, not a {type(to_stream).__name__}")
        return to_stream

    def _listen(self, listener: Listener, results: "Stream | None") -> None:
        self._listeners += ((self._owner, listener, results),)
        if not self.has_had_listener:
            self.has_had_listener = True
            emit, self._emit = self._emit, None  # what waited here was emitted on arrival
            waiting, self.waiting = self.waiting, deque()
            for item in waiting:
                self.push(item)
            self._emit = emit


class _Handle:
    """One agent's handle on a named stream."""

    def __init__(self, stream: Stream, agent: object) -> None:
        self._stream = stream
        self._agent = agent
        self.stream_id = stream.stream_id
        self.push = stream.push
        self.add_item = self.send_item = stream.add_item

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self._stream._owner = self._agent
        return getattr(self._stream, name)
