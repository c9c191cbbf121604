"""Batch mode: one call with every input, which returns every output."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from pytest_nlsense.runtime.modes.entry import load_process_data
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.tracebacks import AgentError


def drive(session: Session) -> None:
    process_data = load_process_data(session, "input_streams")
    if session.start_only:
        return
    inputs: dict[str, list[Any]] = {name: [] for name in session.inputs}
    for stream, item in session.timeline():
        inputs[stream].append(item)
    result = session.call(process_data, inputs)
    if isinstance(result, str):
        result = _parse(result)
    if not isinstance(result, Mapping):
        shape = ", ".join(f"{name!r}: [...]" for name in session.outputs)
        raise AgentError(f"process_data returned {_kind(result)}. It must return {{{shape}}}.")
    for stream, items in result.items():
        if isinstance(items, list | tuple | Iterator) or hasattr(items, "tolist"):
            for item in items:
                session.emit(stream, item)
        elif stream in session.outputs:
            problem = f"process_data returned {_kind(items)} for {stream!r}, not a list of items."
            session.fail(AgentError(problem))
        else:
            session.emit(stream, items)


def _kind(value: object) -> str:
    return "None" if value is None else f"a value of type {type(value).__name__}"


def _parse(text: str) -> Any:
    fenced = re.search(r"```(?:json)?(.*)```", text, re.DOTALL | re.IGNORECASE)
    problem = None
    for attempt in (text, fenced[1]) if fenced else (text,):
        try:
            return json.loads(attempt)
        except ValueError as error:
            problem = error
    raise AgentError(f"process_data returned text that is not JSON ({problem}): {text[:200]!r}")
