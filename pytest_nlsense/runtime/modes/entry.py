"""Find and call the function that is an agent's entry point."""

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


def call_again_after_errors(session: Session, name: str, run: Callable[[], object]) -> None:
    """Call `run`, and call it again whenever it raises on an input that it had not failed on."""
    failed_on = -1
    while True:
        try:
            run()
        except Exception as error:
            if session.current_input[0] in (-1, failed_on):
                raise
            failed_on = session.current_input[0]
            session.fail(error)
            session.note(f"after an exception, {name}() is called again, with new local variables.")
        else:
            return
