"""Stand-ins for the packages that ChainStream's tasks import. They only record what a task does.

The real `chainstream` would start threads, configure logging and create model clients.
"""

import importlib.machinery
import importlib.util
import logging
import sys
import time
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any, NoReturn

from pytest_nlsense.importer.messages import Sent, Unconvertible
from pytest_nlsense.runtime.buffer import Buffer

_MAX_ITEMS = 200_000


class Recorder:
    """What one task did with its streams."""

    current: "Recorder"

    def __init__(self, copy_item: Callable[[str, Any], Any]) -> None:
        self.streams: dict[str, Stream] = {}
        self.sent: list[Sent] = []
        self.seconds = 0.0
        self._copy_item = copy_item

    def stream(self, name: str, created: bool) -> "Stream":
        return self.streams.setdefault(name, Stream(name, is_output=not created))

    def send(self, stream: str, item: Any) -> None:
        if len(self.sent) == _MAX_ITEMS:
            raise Unconvertible(f"sends over {_MAX_ITEMS:,} items. Make its `start_task` end.")
        self.sent.append(Sent(stream, round(self.seconds, 6), self._copy_item(stream, item)))


class Stream:
    def __init__(self, stream_id: str, is_output: bool) -> None:
        self.stream_id = stream_id
        self.is_output = is_output  # the task fetched it from the agent, or collects its items

    def for_each(self, listener_func: object, to_stream: object = None) -> "Stream":
        self.is_output = True
        return self

    def add_item(self, item: Any) -> None:
        if not isinstance(item, dict | str | list):
            raise TypeError(f"add_item takes a dict, a string or a list, not {type(item).__name__}")
        for each in item if isinstance(item, list) else [item]:
            if each is not None:
                Recorder.current.send(self.stream_id, each)

    send_item = add_item


class Agent:
    def __init__(self, agent_id: str | None = None) -> None:
        self.agent_id = agent_id
        self.logger = logging.getLogger(agent_id)


class Model:
    """Holds its keywords as attributes, in place of a pydantic model."""

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)


class StreamListDescription(Model):
    def __init__(self, streams: list[Any]) -> None:
        self.streams = [Model(**each) if isinstance(each, Mapping) else each for each in streams]


def create_stream(agent: object, stream_id: str, type: object = None) -> Stream:
    return Recorder.current.stream(stream_id, created=True)


def get_stream(agent: object, stream_id: str) -> Stream:
    return Recorder.current.stream(stream_id, created=False)


def _sleep(seconds: float) -> None:
    Recorder.current.seconds += seconds


def _refuse_model(*_: object, **__: object) -> NoReturn:
    raise Unconvertible("calls a model itself, outside its reference. Store the replies as data.")


def add_module(name: str, folder: str | None = None, **members: object) -> ModuleType:
    """Register a package with these members. Its submodules are found in `folder`."""
    spec = importlib.machinery.ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [folder] if folder else []
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    vars(module).update(members)
    parent, _, last = name.rpartition(".")
    if parent:
        setattr(sys.modules[parent], last, module)
    return module


def install() -> None:
    """Register the stand-ins, ahead of any installed package with one of their names."""
    Recorder.current = Recorder(lambda stream, item: None)  # for code that runs on import
    time.sleep = _sleep  # type: ignore[assignment]
    streams: dict[str, Any] = {"create_stream": create_stream, "get_stream": get_stream}
    add_module("chainstream", Agent=Agent, **streams)
    add_module("chainstream.stream", **streams)
    add_module("chainstream.agent", Agent=Agent)
    add_module("chainstream.agent.base_agent", Agent=Agent)
    add_module("chainstream.context", Buffer=Buffer)
    add_module("chainstream.llm", get_model=_refuse_model, make_prompt=_refuse_model)
    add_module("AgentGenerator")
    add_module(
        "AgentGenerator.io_model",
        StreamListDescription=StreamListDescription,
        StreamDescription=Model,
        TaskDescription=Model,
    )
