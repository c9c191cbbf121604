# These stubs re-export the runtime's own typed objects, so their signatures cannot differ from it.
from . import agent, context, llm, stream
from .agent import Agent
from .stream import Stream, create_stream, get_stream, get_stream_interface

__all__ = [
    "Agent",
    "Stream",
    "agent",
    "context",
    "create_stream",
    "get_stream",
    "get_stream_interface",
    "llm",
    "stream",
]
