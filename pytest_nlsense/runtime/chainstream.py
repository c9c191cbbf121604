"""The `chainstream` package, as an agent imports it. It exists only while an agent runs."""

import importlib.machinery
import sys
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any

from pytest_nlsense.runtime import llm, wire
from pytest_nlsense.runtime.buffer import AudioBuffer, Buffer, ImageBuffer, TextBuffer
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.stream_interface import InputQueues, StreamInterface
from pytest_nlsense.runtime.streams import Stream
from pytest_nlsense.runtime.tracebacks import UnknownStream

if TYPE_CHECKING:
    import logging


class Agent:
    """The base class of a listener agent."""

    def __init__(self, agent_id: str | None = None) -> None:
        self.agent_id = agent_id or type(self).__name__

    @cached_property
    def logger(self) -> "logging.Logger":
        import logging

        return logging.getLogger(str(getattr(self, "agent_id", type(self).__name__)))

    def start(self) -> Any:
        """Attach listeners to the input streams."""

    def stop(self) -> Any:
        """Finish after the last item. Items emitted here are scored."""


class Api:
    """The named streams of one session."""

    current: "Api"

    def __init__(self, session: Session) -> None:
        self._session = session
        self.streams = {name: Stream(session, name) for name in session.inputs + session.outputs}
        self._created: set[str] = set()

    def install(self) -> None:
        Api.current = self
        for name, module in MODULES.items():
            self._session.patches.entry(sys.modules, name, module)

    @cached_property
    def input_queues(self) -> InputQueues:
        return InputQueues(self._session)

    def get_stream(self, agent: object, name: str) -> Stream:
        session = self._session
        if session.feed.header.accepts_any_stream:
            if name not in self.streams:
                session.report(wire.ASKED_FOR, name)
            return self.create_stream(agent, name)
        if name not in self.streams and session.accepts_any_output:
            self.streams[name] = Stream(session, name)
        if name not in self.streams:
            raise UnknownStream(name, session.inputs, session.outputs, "stream")
        if name in session.outputs and name not in self._created:
            session.note(
                f"portability: ChainStream needs create_stream, not get_stream, for {name!r}, "
                "since it is an output."
            )
        return self.streams[name].handle_for(agent)

    def create_stream(self, agent: object, name: str) -> Stream:
        self._created.add(name)
        if name not in self.streams:
            self.streams[name] = Stream(self._session, name)
        return self.streams[name].handle_for(agent)

    def add_input(self, name: str) -> Stream:
        """Return the stream for an input of a live run that has no task to declare its inputs."""
        stream = self.streams.setdefault(name, Stream(self._session, name))
        stream.make_input()
        return stream

    def interface(self, name: str) -> StreamInterface:
        return StreamInterface(self._session, self.input_queues, name)

    def report_stray_output(self) -> None:
        """Report items left in a private stream, which were probably meant for an output."""
        if self._session.feed.header.accepts_any_stream or self._session.accepts_any_output:
            return
        for name, stream in self.streams.items():
            if stream.waiting and name not in self._session.inputs + self._session.outputs:
                self._session.emit(name, None)

    def report_unknown_inputs(self) -> None:
        """Fail an agent that listened to a name which `get_stream` had to take for an output."""
        session = self._session
        for name, stream in self.streams.items() if session.accepts_any_output else ():
            if stream.has_had_listener and name not in (*session.inputs, *self._created):
                session.phase = "start"
                session.fail(UnknownStream(name, session.inputs, [], "input"))


def get_stream(agent: object, stream_id: str) -> Stream:
    return Api.current.get_stream(agent, stream_id)


def create_stream(agent: object, stream_id: str, type: object = None) -> Stream:
    """Return a declared stream, or create a private one. A stream of any `type` is the same."""
    return Api.current.create_stream(agent, stream_id)


def get_stream_interface(stream_id: str) -> StreamInterface:
    return Api.current.interface(stream_id)


def _module(name: str, **members: object) -> ModuleType:
    module = ModuleType(name)
    module.__spec__ = importlib.machinery.ModuleSpec(name, None)
    vars(module).update(members, __all__=list(members))
    return module


_STREAM_NAMES = {
    "Stream": Stream,
    "get_stream": get_stream,
    "create_stream": create_stream,
    "get_stream_interface": get_stream_interface,
}
_BUFFERS = {each.__name__: each for each in (Buffer, TextBuffer, ImageBuffer, AudioBuffer)}
_BASE_AGENT = _module("chainstream.agent.base_agent", Agent=Agent)
_BUFFER = _module("chainstream.context.buffer", **_BUFFERS)
_SUBMODULES = {
    "agent": _module("chainstream.agent", Agent=Agent),
    "stream": _module("chainstream.stream", **_STREAM_NAMES),
    "context": _module("chainstream.context", **_BUFFERS),
    "llm": _module("chainstream.llm", get_model=llm.get_model, make_prompt=llm.make_prompt),
}
MODULES = {module.__name__: module for module in (*_SUBMODULES.values(), _BASE_AGENT, _BUFFER)}
MODULES["chainstream"] = _module("chainstream", Agent=Agent, **_STREAM_NAMES, **_SUBMODULES)
MODULES["chainstream"].__path__ = []
vars(_SUBMODULES["agent"]).update(base_agent=_BASE_AGENT, __path__=[])
vars(_SUBMODULES["context"]).update(buffer=_BUFFER, __path__=[])
