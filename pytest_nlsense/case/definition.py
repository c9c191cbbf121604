"""Define a case: one task, one agent, one seed and one repeat."""

from msgspec import Struct

from pytest_nlsense.agents.source import Submission, UnreadableSource, source_of
from pytest_nlsense.registry import Registry
from pytest_nlsense.runtime.wire import EntryPoint
from pytest_nlsense.tasks.task import Task


class Case(Struct, frozen=True):
    """One task, one agent, one seed and one repeat. With no path and no code, it is `missing`."""

    task: Task
    agent: Submission
    mode: str
    seed: int = 0
    repeat: int = 0
    start_only: bool = False
    is_scored: bool = True  # False if nothing is expected, so that a clean run passes
    entry_point: EntryPoint | None = None  # in the file at `agent.path`

    @property
    def id(self) -> str:
        name = f"{self.task.name}[{self.mode}-{self.agent.candidate}"
        if self.agent.sample is not None:
            name += f"-sample{self.agent.sample}"
        if self.seed:
            name += f"-seed{self.seed}"
        return name + (f"-repeat{self.repeat}]" if self.repeat else "]")

    @property
    def is_missing(self) -> bool:
        return self.agent.path is None and self.agent.code is None


def mode_of(agent: Submission, registry: Registry) -> str:
    """Return an agent's declared mode, or else detect it from the source."""
    if agent.mode is not None:
        return registry.mode(agent.mode).name
    try:
        return registry.detect_mode(source_of(agent))
    except UnreadableSource:
        return "listener"
