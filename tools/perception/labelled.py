"""Load a task's labelled recordings, and score answers to them with the task's own metric."""

from collections.abc import Sequence
from functools import cached_property

from pytest_nlsense.case.context import open_catalog, shared_sandbox
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.prepared import prepare_recordings
from pytest_nlsense.case.recordings import Recording
from pytest_nlsense.case.reference import run_reference
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.scoring.pooling import tally
from pytest_nlsense.scoring.tally import Tally
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.tasks.suites import Split


class LabelledTask:
    def __init__(self, name: str) -> None:
        self.registry, catalog = open_catalog(None, name)
        self.task = task = catalog.find(name).require()
        if not task.recordings or any(output.deadline is None for output in task.outputs):
            raise NlsenseError(f"{task.name} needs `recordings`, and a `deadline` on each output.")
        self.rule = PassRule(self.registry.metric(task.metric), task.threshold, task.outputs)
        self.executor = Executor(Settings(download=False), shared_sandbox())

    @cached_property
    def practice(self) -> list[Recording]:
        return self._load("practice")

    @cached_property
    def test(self) -> list[Recording]:
        return self._load("test")

    def _load(self, split: Split) -> list[Recording]:
        prepared = prepare_recordings(self.task, 0, self.registry, self.executor.settings, split)
        return [Recording(each, run_reference(each, self.executor)) for each in prepared]


def tallies(
    rule: PassRule, recordings: Sequence[Recording], answers: Sequence[Emitted]
) -> list[Tally]:
    pairs = zip(recordings, answers, strict=True)
    return [tally(rule, recording.expected, answer) for recording, answer in pairs]
