"""Hints for common mistakes in agents."""

import errno
from typing import Any

from pytest_nlsense.case.prepared import PreparedTask
from pytest_nlsense.errors import did_you_mean, nearest
from pytest_nlsense.runtime.wire import Fault

_MAX_ITEMS_SCANNED = 5000
_CHAINSTREAM = (
    "chainstream has Agent, get_stream and create_stream, and the modules agent, stream "
    "(get_stream_interface), context (Buffer) and llm (get_model, make_prompt). "
    "ChainStream's own modules memory, action and runtime do not exist here."
)
# A phrase in the exception's message, and what it usually means.
_BY_MESSAGE = {
    "offset-naive and offset-aware": (
        "A time with no offset is in UTC. Give it one, with .replace(tzinfo=UTC), or compare "
        "like with like."
    ),
    "for -: 'str' and": "A time arrives as ISO 8601 text. Use datetime.fromisoformat(...).",
    "'str' and 'datetime": "A time arrives as ISO 8601 text. Use datetime.fromisoformat(...).",
    "get_stream() missing": "Write get_stream(self, 'name'): the agent comes first.",
    "create_stream() missing": "Write create_stream(self, 'name'): the agent comes first.",
    "from 'chainstream": _CHAINSTREAM,
    "module 'chainstream": _CHAINSTREAM,
    "'Stream' object has no": "A stream has for_each, batch, add_item and unregister_all.",
    "'StreamInterface' object has no": "A stream interface has get and put.",
    "process_data() takes": "process_data takes one argument: input_streams, or is_stop.",
    "process_data() missing": "process_data takes one argument: input_streams, or is_stop.",
    "maximum recursion depth": "Does a function call itself, or a stream feed itself, without end?",
    "'_StopEvent' object": "This file runs in stream mode, where process_data is given is_stop.",
    "object has no attribute 'is_set'": (
        "This file runs in batch mode, as it does not use get_stream_interface."
    ),
}


def hint_for(fault: Fault, input_index: int, prepared: PreparedTask) -> str | None:
    """Return a hint for an exception. `input_index` is negative if there is no current input."""
    task, subject = prepared.task, fault.subject or ""
    if fault.type == "UnknownStream":
        close = nearest(subject, [stream.name for stream in task.inputs] + prepared.feed.outputs)
        return f"Did you mean {close!r}?" if close and close != subject else None
    if fault.type == "KeyError" and subject:
        return _key_hint(subject, input_index, prepared)
    if fault.type == "ModuleNotFoundError":
        return _module_hint(subject)
    if fault.type == "SyntaxError" and fault.frames and "```" in fault.frames[-1].text:
        return "The file still has a Markdown fence. Keep only the code inside it."
    if fault.type == "SystemExit":
        return "An agent must return, not exit."
    if fault.phase == "start" and "__init__() missing" in fault.message:
        return "The agent is built with no arguments. Give each parameter of __init__ a default."
    if "NoneType" in fault.message and (fields := _null_fields(input_index, prepared)):
        where = "this item" if input_index >= 0 else "some input items"
        return f"A missing reading is None, as {', '.join(fields)} is in {where}."
    if fault.errno in (errno.EACCES, errno.EXDEV):
        return (
            "The sandbox lets an agent write only in its working folder, and read little else. "
            "To let it read a folder, pass --nlsense-path DIR."
        )
    if fault.errno == errno.EPERM:
        return "The sandbox lets an agent start threads, but no process, signal or network socket."
    if fault.errno == errno.ENETUNREACH:
        return "An agent reaches a model by chainstream.llm or OPENAI_BASE_URL, and nothing else."
    return next((hint for text, hint in _BY_MESSAGE.items() if text in fault.message), None)


def _relevant_inputs(input_index: int, prepared: PreparedTask) -> list[dict[str, Any]]:
    """Return the current input or, if there is none, as in batch mode, the first inputs."""
    indexes = (
        [input_index] if input_index >= 0 else range(min(prepared.feed.length, _MAX_ITEMS_SCANNED))
    )
    items = (prepared.visible_input(index)[1] for index in indexes)
    return [item for item in items if isinstance(item, dict)]


def _null_fields(input_index: int, prepared: PreparedTask) -> list[str]:
    items = _relevant_inputs(input_index, prepared)
    return sorted({repr(name) for item in items for name, value in item.items() if value is None})


def _key_hint(key: str, input_index: int, prepared: PreparedTask) -> str | None:
    fields = list(
        dict.fromkeys(name for item in _relevant_inputs(input_index, prepared) for name in item)
    )
    if key in fields:
        where = " A batch holds them in batch['item_list']." if input_index >= 0 else ""
        return f"{key!r} is a field of the input's items, but this dict is not one of them.{where}"
    streams = [stream.name for stream in prepared.task.inputs] if input_index < 0 else []
    if input_index < 0 and not nearest(key, fields + streams):
        return f"The inputs are {', '.join(streams)}. Their fields are {', '.join(fields[:20])}."
    return did_you_mean(key, fields + streams, "item's fields")


def _module_hint(name: str) -> str:
    package = name.partition(".")[0]
    if package == "chainstream":
        return _CHAINSTREAM
    if package in ("openai", "langchain_core", "langchain_openai"):
        return f"{package} is not installed. It comes with pytest-nlsense's extra, [langchain]."
    return (
        f"{package} is not installed where pytest runs. Install it; for your own code, pass "
        "--nlsense-path DIR, or put it beside the agent under a name that starts with _."
    )
