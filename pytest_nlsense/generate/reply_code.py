"""Turn a model's reply into the source of an agent, by one rule for every front end."""

from pytest_nlsense.generate.example_calls import split_example
from pytest_nlsense.generate.extract_code import extract_code
from pytest_nlsense.registry import Registry


def is_agent(code: str, mode: str | None, registry: Registry) -> bool:
    """Check whether code is an agent of `mode`, or with None, of any mode."""
    # `detect_mode` alone is not enough: it falls back to listener if no mode matches.
    found = registry.mode(registry.detect_mode(code))
    return mode in (None, found.name) and found.detect(code)


def reply_code(reply: str, mode: str | None, registry: Registry) -> tuple[str, str]:
    """Return the agent's code, which may be empty, and the usage example that was left out."""
    return split_example(extract_code(reply, lambda code: is_agent(code, mode, registry)) or "")
