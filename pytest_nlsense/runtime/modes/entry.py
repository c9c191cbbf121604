"""Find `process_data`, the entry point of batch and stream agents."""

from collections.abc import Callable
from typing import Any

from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.tracebacks import AgentError


def load_process_data(session: Session, parameter: str) -> Callable[[Any], Any]:
    function: Callable[[Any], Any] | None = getattr(session.load(), "process_data", None)
    if not callable(function):
        raise AgentError(
            f"the file has no function process_data({parameter}), which its mode calls. "
            "Add one at the top level, or move the file to the folder of its own mode."
        )
    return function
