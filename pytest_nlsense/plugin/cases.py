"""Collect cases as pytest items, run them, and attach their results to pytest's reports."""

from collections.abc import Generator, Iterable, Sequence
from functools import partial
from typing import Any

import pytest
from msgspec.structs import replace

from pytest_nlsense.agents.source import Submission
from pytest_nlsense.case.definition import Case
from pytest_nlsense.case.results import faulty_task_result
from pytest_nlsense.case.runner import CaseRun
from pytest_nlsense.plugin import options
from pytest_nlsense.plugin.checks import check_items
from pytest_nlsense.plugin.nodes import AddsNodes, TaskItem, set_paths, task_node
from pytest_nlsense.plugin.plan import TaskPlan, make_plan
from pytest_nlsense.plugin.selection import Selection
from pytest_nlsense.plugin.shrinking import Shrinking
from pytest_nlsense.plugin.state import State
from pytest_nlsense.plugin.stub_warning import stub_warning
from pytest_nlsense.plugin.timeouts import timeout_of
from pytest_nlsense.reporting.journal import decode_result, encode_result, slim
from pytest_nlsense.result import CaseResult
from pytest_nlsense.tasks.catalog import TaskEntry
from pytest_nlsense.text import cut_middle, printable

_JUNIT_PROPERTIES = ("task", "mode", "candidate", "status", "score", "threshold")
# pytest keeps every report in memory until the end, so long output is truncated further.
_MAX_STDOUT_CHARS = 20_000


class CaseItem(TaskItem):
    """One case. A task whose file is invalid has a single item, whose `case` is None."""

    def __init__(self, *, case: Case | None, plugin: "Cases", **arguments: Any) -> None:
        super().__init__(**arguments)
        self.case = case
        self.result: CaseResult | None = None
        self.data_warnings: Sequence[str] = ()
        self.scenario: list[str] = []  # from shrinking: a file's name and text
        self._plugin = plugin
        self._properties: list[tuple[str, object]] = []

    def _run(self, case: Case) -> CaseRun:
        state = self._plugin.state
        timeout = state.runner.executor.outer_timeout = timeout_of(self)
        run = state.runner.run(case, self._plugin.finished)
        if timeout and run.result.status == "limit":
            # The fingerprint does not cover pytest-timeout's time, so a resume must run it again.
            return replace(run, result=replace(run.result, fingerprint=""))
        if warning := stub_warning(case.task, run.result, state.catalog):
            return replace(run, warnings=[*run.warnings, warning])
        return run

    def runtest(self) -> None:
        plugin = self._plugin
        settings = plugin.state.settings
        run = self._run(self.case) if self.case else CaseRun(faulty_task_result(self.entry))
        result = self.result = run.result
        self.data_warnings = run.warnings
        if plugin.junit_properties:
            # pytest-rerunfailures runs the same item again.
            self.user_properties[:] = [x for x in self.user_properties if x not in self._properties]
            values = (getattr(result, name) for name in _JUNIT_PROPERTIES)
            shown = ("" if value is None else value for value in values)
            self._properties = list(zip(_JUNIT_PROPERTIES, shown, strict=True))
            if self.case and any(each.deadline is not None for each in self.case.task.outputs):
                self._properties += _time_properties(result)
            self.user_properties += self._properties
        if result.stdout and settings.isolation != "off":
            stdout = _format_stdout(result.stdout, settings.full_diff)
            if self.config.getoption("capture") == "no":
                print(stdout, end="")
            else:
                self.add_report_section("call", "stdout", stdout)
        if result.status == "skipped" and not plugin.require_all:
            pytest.skip(result.message)
        if result.status == "skipped":
            self.fail(f"skipped, which --nlsense-require-all fails: {result.message}", None)
        if result.status != "passed":
            shrunk = ""
            if self.case:
                shrunk, self.scenario = plugin.shrinking.shrink(self.case, result)
            self.fail(result.message + shrunk, run.exception)


def _time_properties(result: CaseResult) -> list[tuple[str, object]]:
    latency = result.latency
    return [
        ("timing", "timed" if result.timed else "untimed"),
        ("latency_median", latency.median if latency else ""),
        ("latency_max", latency.max if latency else ""),
    ]


def _format_stdout(text: str, full: bool) -> str:
    if not full:
        text = cut_middle(text, _MAX_STDOUT_CHARS, "... {} more characters; -vv shows all ...")
    return printable(text)


class Cases(AddsNodes):
    """The plugin that adds the cases to the session. It runs in every xdist process."""

    def __init__(self, state: State, submissions: list[Submission]) -> None:
        config = state.config
        self.state = state
        self.shrinking = Shrinking(state)
        self.selection = selection = Selection(config, state.catalog, state.agent_dirs)
        self.require_all: bool = options.value(config, "require-all")
        self.junit_properties: bool = config.getini("nlsense_junit_properties")
        lines = (state.worker_input or {}).get("nlsense_finished", ())
        self.finished = {result.id: result for result in map(decode_result, lines)}
        plan = make_plan(state, submissions, selection)
        self.warnings = plan.warnings
        self.tasks = plan.tasks
        origins = ("agent-dir", "samples", "eval")
        is_requested = any(options.on_command_line(config, name) for name in origins)
        if selection.has_arguments and not is_requested and not selection.names_any:
            self.tasks = []  # `pytest tests/test_x.py` ignores the ini file's agent folders
        set_paths(
            config, selection.test_paths if selection.has_arguments or not is_requested else []
        )
        self._checked = {task.entry for task in self.tasks if self._is_checked(task.entry)}
        if selection.names_any:
            named = [
                (task.entry, name) for task in self.tasks for name, _ in self.named_cases(task)
            ]
            selection.require_matches([*named, *((e, f"{e.name}[check]") for e in self._checked)])

    def _is_checked(self, entry: TaskEntry) -> bool:
        """Tell whether a task's check runs beside its cases: with mutants, or if it is named."""
        name, selection = f"{entry.name}[check]", self.selection
        if entry.task is None:
            return False  # its one broken case is the check
        if options.value(self.state.config, "mutants"):
            return selection.takes_case(entry, name)
        return selection.names_case(entry, name)

    def named_cases(self, task: TaskPlan) -> list[tuple[str, Case | None]]:
        """Return the name and case of each of a task's items."""
        if task.entry.task is None:
            return [(f"{task.entry.name}[check]", None)]
        cases = task.cases + task.absent if self.require_all else task.cases
        return [(case.id, case) for case in cases]

    def nodes(self, session: pytest.Session) -> Iterable[pytest.Collector]:
        for task in self.tasks:
            if (named := self.named_cases(task)) or task.entry in self._checked:
                yield task_node(session, task.entry, partial(self._items, task.entry, named))

    def _items(
        self, entry: TaskEntry, named: list[tuple[str, Case | None]], node: pytest.Collector
    ) -> Iterable[pytest.Item]:
        checks = check_items(node, entry) if entry in self._checked else []
        return checks + [
            CaseItem.from_parent(node, name=name, entry=entry, case=case, plugin=self)
            for name, case in named
        ]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, Any]:
        report = yield
        if isinstance(item, CaseItem) and item.result and report.when == "call":
            result, item.result = item.result, None
            settings = self.state.settings
            needs_outputs = settings.for_report or settings.update
            report.nlsense = encode_result(result if needs_outputs else slim(result))
            if item.scenario:
                report.nlsense_scenario, item.scenario = item.scenario, []
            if item.data_warnings:
                report.nlsense_warnings = list(item.data_warnings)
            if result.status == "broken":
                report.when = "setup"  # shown as an error, not as the agent's failure
        return report
