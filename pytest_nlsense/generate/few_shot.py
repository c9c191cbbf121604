"""Choose the solved tasks that the few-shot strategy shows as examples.

They are not taken from the benchmark, because its references read hidden labels, exist in only one
mode each, and would be leaked to the model's provider.
"""

from functools import cached_property
from pathlib import Path

from msgspec import Struct

from pytest_nlsense.data.loading import Sources
from pytest_nlsense.data.practice import load_brief
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.generate.generator import Job
from pytest_nlsense.tasks.brief_text import brief_text
from pytest_nlsense.tasks.catalog import Catalog, match_key
from pytest_nlsense.tasks.packs import Pack
from pytest_nlsense.tasks.task import Task

SOLVED = Pack(Path(__file__).with_name("solved"))


class Example(Struct, frozen=True):
    brief: str
    code: str


def solution_path(task: str, mode: str) -> Path:
    # Stored as .txt, because they import `chainstream`, which exists only in the sandbox.
    return SOLVED.root / mode / f"{task}.py.txt"


class Examples:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    @cached_property
    def _tasks_with_briefs(self) -> list[tuple[Task, str]]:
        tasks = [entry.require() for entry in Catalog([SOLVED]).tasks()]
        return [(task, brief_text(load_brief(task, self._sources))) for task in tasks]

    def choose(self, job: Job, shots: int) -> list[Example]:
        """Pick tasks from other domains, preferring those that use a model if the job does."""
        domains = match_key(job.domain).split("/")
        eligible = [
            (task, brief)
            for task, brief in self._tasks_with_briefs
            if task.domain not in domains and task.name != match_key(job.task)
            if solution_path(task.name, job.mode).exists()
        ]
        if shots > len(eligible):
            raise NlsenseError(
                f"--shots {shots} is too many: for {job.task} in {job.mode} mode, "
                f"there are {len(eligible)} solved tasks from other domains."
            )
        eligible.sort(key=lambda pair: bool(pair[0].uses_model) != bool(job.uses_model))
        return [
            Example(brief, solution_path(task.name, job.mode).read_text("utf-8").strip())
            for task, brief in eligible[:shots]
        ]
