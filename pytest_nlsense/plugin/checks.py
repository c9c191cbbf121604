"""Collect and run the `<task>[check]` items, and summarize surviving mutants."""

from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import Any

import pytest

from pytest_nlsense import real_time
from pytest_nlsense.case.check.task import check_task
from pytest_nlsense.case.reference import NoModel, ReferenceFailed
from pytest_nlsense.errors import DataUnavailable, NlsenseError
from pytest_nlsense.gateway.settings import NO_MODEL
from pytest_nlsense.plugin import options
from pytest_nlsense.plugin.nodes import AddsNodes, TaskItem, add_keywords, set_paths, task_node
from pytest_nlsense.plugin.selection import Selection
from pytest_nlsense.plugin.state import State, as_usage_error, state_of
from pytest_nlsense.tasks.catalog import TaskEntry
from pytest_nlsense.tasks.packs import pack_of
from pytest_nlsense.tasks.suites import SUITES, named_suites
from pytest_nlsense.text import count, printable

_NAME = "nlsense-checks"


class CheckItem(TaskItem):
    mutants: tuple[int, list[str]] | None = None

    @real_time.unfrozen
    def runtest(self) -> None:
        state = state_of(self.config)
        executor = state.executor(download=False, metric=None, threshold=None)
        try:
            task = self.entry.require()
            seeds = check_task(task, state.registry, executor)
            for warning in dict.fromkeys(
                w for seed in seeds for w in seed.prepared.timeline.warnings
            ):
                self.warn(pytest.PytestWarning(printable(warning)))
            if options.value(self.config, "mutants"):
                from pytest_nlsense.case.check.mutants import try_mutants

                tally = try_mutants(seeds, state.registry.metric(task.metric), executor)
                self.mutants = tally.total, tally.survivors
        except DataUnavailable as error:
            pytest.skip(printable(str(error)))
        except NoModel:
            pytest.skip(f"Its reference calls a model. {NO_MODEL}")
        except ReferenceFailed as error:
            self.fail(printable(str(error)), error.exception)
        except NlsenseError as error:
            self.fail(printable(str(error)), None)


def _suites(config: pytest.Config) -> Sequence[str]:
    return named_suites(options.words(config, "suite")) or SUITES


def check_items(parent: pytest.Collector, entry: TaskEntry) -> list[pytest.Item]:
    return [CheckItem.from_parent(parent, name=f"{entry.name}[check]", entry=entry)]


class TaskFile(pytest.File):
    def collect(self) -> Iterable[pytest.Item]:
        file = self.path.resolve()
        entry = TaskEntry(file, pack_of(file))
        if not entry.is_task or not entry.is_in(_suites(self.config)):
            return []
        add_keywords(self, entry)
        return check_items(self, entry)


def collect_task_file(path: Path, parent: pytest.Collector) -> TaskFile | None:
    state = state_of(parent.config)
    if state.has_cases:
        return None
    with as_usage_error():
        register_checks(state)
    return TaskFile.from_parent(parent, path=path)


def register_checks(state: State) -> "Checks":
    manager = state.config.pluginmanager
    checks = manager.get_plugin(_NAME)
    if not isinstance(checks, Checks):
        manager.register(checks := Checks(state), _NAME)
        manager.register(MutantSummary(), "nlsense-mutants")
    return checks


class Checks(AddsNodes):
    """The plugin that adds the checks of --nlsense-pack."""

    def __init__(self, state: State) -> None:
        self._entries: list[TaskEntry] = []
        config = state.config
        suites = _suites(config)
        # A pack named on the command line is checked even if pytest would not collect it.
        if options.on_command_line(config, "pack"):
            selection = Selection(config, state.catalog, [])
            if selection.names_any or not selection.has_arguments:
                self._entries = [
                    entry
                    for entry in state.catalog.tasks(suites)
                    if selection.takes_case(entry, f"{entry.name}[check]")
                ]
                selection.require_matches([(e, f"{e.name}[check]") for e in self._entries])
            set_paths(config, selection.test_paths if selection.has_arguments else [])

    def nodes(self, session: pytest.Session) -> Iterable[pytest.Collector]:
        for entry in self._entries:
            yield task_node(session, entry, lambda node, entry=entry: check_items(node, entry))  # type: ignore[misc]

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return any(entry.file == collection_path for entry in self._entries) or None


class MutantSummary:
    """The plugin that gathers the mutants of all checks, and lists those that pass."""

    def __init__(self) -> None:
        self._mutants = 0
        self._survivors: list[str] = []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, Any]:
        report = yield
        if isinstance(item, CheckItem) and item.mutants and report.when == "call":
            report.nlsense_mutants = item.mutants
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        total, survivors = getattr(report, "nlsense_mutants", (0, ()))
        self._mutants += total
        self._survivors += survivors

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        if not self._mutants:
            return
        terminalreporter.section("nlsense: mutants that still pass")
        for line in sorted(self._survivors, key=lambda line: line.partition(":")[0]):
            terminalreporter.write_line(printable(line))
        failed = self._mutants - len(self._survivors)
        share = failed / self._mutants
        terminalreporter.write_line(
            f"{failed:,} of {count(self._mutants, 'mutant')} fail ({share:.1%})."
        )
