"""Gather results, write the reports and set the exit code. Runs only in the main process."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import pytest

from pytest_nlsense.case.definition import Case
from pytest_nlsense.case.judge import Verdict
from pytest_nlsense.case.results import result_for
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.generate.origin import read_origins
from pytest_nlsense.plugin import options
from pytest_nlsense.plugin.cases import Cases
from pytest_nlsense.plugin.plan import TaskPlan
from pytest_nlsense.plugin.selection import node_path
from pytest_nlsense.plugin.snapshots import SnapshotWriter
from pytest_nlsense.plugin.state import State, as_usage_error
from pytest_nlsense.plugin.terminal import ErrorGrouper, write_summary
from pytest_nlsense.reporting import gates
from pytest_nlsense.reporting.conditions import require_same_splits, splits_of
from pytest_nlsense.reporting.journal import decode_result, encode_result, slim
from pytest_nlsense.reporting.prices import read_prices
from pytest_nlsense.reporting.ranking.summary import RANK_FIGURES
from pytest_nlsense.reporting.report import Report, build_report
from pytest_nlsense.reporting.run_info import RunInfo, mark_finished, new_run
from pytest_nlsense.result import CaseResult

if TYPE_CHECKING:
    from pytest_nlsense.reporting.baseline import Baseline
    from pytest_nlsense.reporting.folder import ReportFolder

_MAX_ERRORS = 10
_RECORDED_SETTINGS = ("metric", "threshold", "timeout", "memory", "model_calls", "output_items")


class Recorder:
    def __init__(self, state: State, cases: Cases) -> None:
        config = state.config
        self._state = state
        self._cases = cases
        self._planned = {
            f"{node_path(task.entry)}::{name}": (task, case)
            for task in cases.tasks
            for name, case in cases.named_cases(task)
        }
        config.pluginmanager.register(ErrorGrouper(self._planned), "nlsense-error-grouper")
        self._run: RunInfo | None = None
        self._case_count = 0
        self._results: dict[str, CaseResult] = {}  # a case that ran again keeps its last
        self._report: Report | None = None
        self._errors: list[str] = []
        self._has_other_failures = False
        self._snapshots = SnapshotWriter() if state.settings.update else None
        minimum = options.value(config, "fail-under")
        self._minimum = None if minimum is None else gates.parse_minimum(str(minimum))
        self._gate = options.choice(config, "gate", ("any", "significant"))
        self._gate_lines: list[str] = []
        self._rank_by = options.choice(config, "rank-by", RANK_FIGURES)
        prices = options.path(config, "prices")
        self._prices = read_prices(prices) if prices else None
        self._baseline: Baseline | None = None
        if path := options.path(config, "baseline"):
            from pytest_nlsense.reporting import baseline

            self._baseline = baseline.Baseline(path)
        elif self._gate == "significant":
            raise NlsenseError(
                "--nlsense-gate significant needs a report to test against: "
                "--nlsense-baseline REPORT."
            )
        self._folder: ReportFolder | None = None
        resume = options.value(config, "resume")
        if resume and not state.report_dir:
            raise NlsenseError("--nlsense-resume needs the folder to resume: --nlsense-report DIR.")
        if state.report_dir and self._planned and not config.getoption("collectonly"):
            from pytest_nlsense.reporting import folder

            self._folder = folder.ReportFolder(state.report_dir, resume)
            config.add_cleanup(self._folder.close)
            cases.finished = self._folder.finished

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["nlsense_finished"] = list(
            map(encode_result, self._cases.finished.values())
        )

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        if self._run is None:
            self._start(ids)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        """Start recording only now, so that a mistyped -k leaves the previous report intact."""
        option = session.config.option
        stops = session.testsfailed and not option.continue_on_collection_errors
        if not (stops or option.collectonly or option.setuponly or option.setupplan):
            self._start(item.nodeid for item in session.items)

    def _start(self, ids: Iterable[str]) -> None:
        state = self._state
        chosen = [self._planned[each] for each in ids if each in self._planned]
        if not chosen:
            return
        collected = {task.entry.name for task, _ in chosen}
        entries = [
            task.entry
            for task in self._cases.tasks
            if task.entry.name in collected or self._is_selected_but_unattempted(task)
        ]
        cases = [case for _, case in chosen if case]
        settings = state.settings
        with as_usage_error():
            if self._snapshots:
                self._snapshots.validate(cases)
            if self._baseline:
                splits = {case.task.name: settings.split for case in cases if case.task.recordings}
                before = splits_of(self._baseline.report.cases)
                require_same_splits(before, splits, ("The baseline", "this run"))
            run = new_run(
                tasks=[entry.task for entry in entries if entry.task],
                unreadable=[entry.name for entry in entries if not entry.task],
                candidates=[case.agent.candidate for case in cases],
                options=self._options(cases),
                model=settings.models.public(),
                guards=state.runner.executor.guards,
                packs=state.catalog.digests() if self._folder else {},
                origins=read_origins(cases),
                prices=self._prices,
            )
            if self._folder:
                self._folder.start(run)
        self._run, self._case_count = run, len(chosen)

    def _is_selected_but_unattempted(self, task: TaskPlan) -> bool:
        """Detect a selected task with no agent. It scores 0, so omitting it gains nothing."""
        selection = self._cases.selection
        if self._state.config.getoption("lf", False) or selection.is_narrowed_to_agents:
            return False
        return any(selection.would_keep(task.entry, case.id) for case in task.absent)

    def _options(self, cases: list[Case]) -> dict[str, Any]:
        config, settings = self._state.config, self._state.settings
        return {
            **{name: getattr(settings, name) for name in (*_RECORDED_SETTINGS, "isolation")},
            "suite": sorted({case.task.suite for case in cases}),
            "split": settings.split,
            "mode": options.words(config, "mode"),
            "seed": sorted({case.seed for case in cases}),
            "deadlines": options.switch(config, "deadlines"),
            "repeat": options.number(config, "repeat", int) or 1,
            "require_all": self._cases.require_all,
            "fail_under": self._minimum and self._minimum.value,
            "fail_under_figure": self._minimum and self._minimum.figure,
            "gate": self._gate,
            "rank_by": self._rank_by,
            "keyword": config.option.keyword or None,
            "markexpr": config.option.markexpr or None,
        }

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for warning in vars(report).pop("nlsense_warnings", ()):
            if warning not in self._cases.warnings:
                self._cases.warnings.append(warning)
        line = vars(report).pop("nlsense", None)
        if str(report.outcome) == "rerun":
            return  # pytest-rerunfailures will report the attempt that counts
        if line:
            result = decode_result(line)
        elif not report.failed:
            return
        elif case := self._planned.get(report.nodeid, (None, None))[1]:
            # A crashed worker, or another plugin's timeout: the case ended with no verdict.
            reason = report.longreprtext.strip().rpartition("\n")[2]
            verdict = Verdict("broken", message=f"broken: the case was interrupted: {reason}")
            result = result_for(case, self._state.settings, verdict)
        else:
            self._has_other_failures = True
            return
        if report.failed and self._baseline and (excuse := self._baseline.xfail_reason(result)):
            report.outcome, report.wasxfail = "skipped", excuse
        self._call_deferring_errors(self._record, result)
        self._cases.shrinking.record(
            report, self._planned.get(report.nodeid, (None, None))[1], result
        )
        self._call_deferring_errors(self._state.registry.call, "case_finished", result=result)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self._has_other_failures |= report.failed

    def _record(self, result: CaseResult) -> None:
        self._results[result.id] = slim(result)
        if self._folder:
            self._folder.append(result)
        if self._snapshots:
            self._snapshots.write(result)

    def _call_deferring_errors(self, action: Any, *arguments: Any, **keywords: Any) -> Any:
        """Call `action`. Save any error, such as a full disk, for the summary, and carry on."""
        try:
            return action(*arguments, **keywords)
        except NlsenseError as error:
            if str(error) not in self._errors and len(self._errors) < _MAX_ERRORS:
                self._errors.append(str(error))
            return None

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._run is None:
            return
        is_stopped = session.exitstatus not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        is_complete = len(self._results) >= self._case_count or not (
            is_stopped or session.shouldfail
        )
        run = mark_finished(self._run) if is_complete else self._run
        written = (
            self._call_deferring_errors(self._folder.finish, completed=is_complete)
            if self._folder
            else None
        )
        self._report = written or build_report(run, self._results.values())
        self._call_deferring_errors(self._state.registry.call, "report", report=self._report)
        results = self._check_gates(self._report)
        self._gate_lines = [line for result in results for line in result.lines]
        if is_stopped:
            return
        if results:
            is_broken = any(result.status == "broken" for result in self._results.values())
            stopped_early = session.shouldfail  # under -x, the cases that did not run may be worse
            fails = self._has_other_failures or is_broken or stopped_early
            fails = fails or any(result.fails for result in results)
            session.exitstatus = pytest.ExitCode.TESTS_FAILED if fails else pytest.ExitCode.OK
        if self._errors:
            session.exitstatus = pytest.ExitCode.USAGE_ERROR

    def _check_gates(self, report: Report) -> list[gates.GateResult]:
        """Apply the gates that decide the exit code in place of the single cases."""
        results = [gates.check_minimum(report, self._minimum)] if self._minimum else []
        if self._baseline and self._gate == "significant":
            results.append(gates.check_significant_drop(self._baseline.report, report))
        return results

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        notes = list(self._snapshots.lines) if self._snapshots else []
        notes += self._baseline.notes() if self._baseline else []
        notes += sorted(
            {each.message for each in self._results.values() if each.status == "skipped"}
        )
        notes += self._cases.shrinking.notes()
        notes += self._gate_lines
        folder = self._state.report_dir if self._report and not self._errors else None
        warnings = self._cases.warnings + self._cases.shrinking.warnings
        write_summary(terminalreporter, self._report, notes, warnings, self._errors, folder)
