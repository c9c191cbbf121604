"""Listener mode: build the `Agent` subclass, start it, push each item, stop it."""

import inspect
from types import ModuleType

from pytest_nlsense.runtime.chainstream import Agent, Api
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.tracebacks import AgentError


def drive(session: Session) -> None:
    module, entry = session.load(), session.job.entry_point
    agent = module.agent() if entry else _agent_class(module)()
    if entry and not isinstance(agent, Agent):
        raise AgentError(
            f"{entry.name} is not an agent. Make it a subclass of chainstream.Agent, or give it "
            "a generator method `__call__(self, events)`."
        )
    session.call(agent.start)
    if session.start_only:
        return
    if inspect.iscoroutinefunction(agent.start):
        session.agent_loop().stay_current()
    declared = () if session.feed.header.accepts_any_stream else session.inputs
    push = {name: Api.current.streams[name].push for name in declared}
    for stream, item in session.timeline():
        if stream not in push:
            push[stream] = Api.current.add_input(stream).push
        push[stream](item)
    session.phase = "stop"
    session.call(agent.stop)


def _agent_class(module: ModuleType) -> type[Agent]:
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Agent) and value is not Agent
    ]
    classes = [cls for cls in classes if cls.__module__ == module.__name__] or classes
    for cls in classes:
        if not any(other is not cls and issubclass(other, cls) for other in classes):
            return cls
    if hasattr(module, "process_data"):
        raise AgentError(
            "the file has process_data but no subclass of chainstream.Agent, so it is not a "
            "listener. Move it out of the listener/ folder, or name its mode."
        )
    raise AgentError(
        "the file fits no mode. It needs a subclass of chainstream.Agent (listener), "
        "process_data(input_streams) (batch), process_data(is_stop) with "
        "get_stream_interface (stream), or a generator agent(events) (function)."
    )
