"""The interface of a generation strategy, as the `pytest_nlsense_generators` hook returns it."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct


class Trial(Struct, frozen=True):
    """The result of running an agent on practice data. It reveals no expected output."""

    problem: str  # empty if it ran cleanly
    prints: str
    outputs: dict[str, list[Any]]


class Job(Protocol):
    """One agent to be written: a task, a mode and a sample."""

    task: str
    domain: str
    uses_model: str | None
    mode: str
    brief: str  # as `nlsense show` prints it
    guide: str  # how to write an agent of this mode

    def render(self, template: str, /, **values: Any) -> str:
        """Render a built-in template, such as "zero_shot.md", or one from `--templates`."""

    def ask(self, prompt: str | Sequence[Mapping[str, Any]]) -> str:
        """Send a prompt or chat messages to the model, log the exchange, and return the reply."""

    def run(self, reply: str) -> Trial:
        """Run the code in a reply in the sandbox, on practice data."""


class Generator:
    """A strategy that turns a task into an agent, for `nlsense generate --strategy NAME`."""

    name: str
    default_mode: str = "listener"  # used when there is no --mode

    def generate(self, job: Job) -> str:
        """Return the agent's source, or a reply that contains it. Called from several threads."""
        raise NotImplementedError
