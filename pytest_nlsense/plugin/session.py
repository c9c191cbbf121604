"""Validate the options and register the plugins that a run needs, before any worker starts."""

import dataclasses
import os
import threading
from typing import Any

import pytest

from pytest_nlsense.agents.source import Submission
from pytest_nlsense.plugin import missed_ini, options
from pytest_nlsense.plugin.state import State, as_usage_error, state_of

_CASE_ONLY_OPTIONS = (
    "update",
    "shrink",
    "require-all",
    "report",
    "resume",
    "baseline",
    "fail-under",
    "gate",
    "rank-by",
    "prices",
)


def start(config: pytest.Config) -> None:
    state = state_of(config)
    is_distributing = config.pluginmanager.has_plugin("dsession")
    if state.agent_dirs and not is_distributing and not config.getoption("collectonly"):
        state.sandbox.prestart()
    with as_usage_error():
        submissions = state.registry.submissions(config)
        if samples := options.paths(config, "samples"):
            from pytest_nlsense.generate.samples import read_samples

            submissions += read_samples(samples, state.catalog, state.registry)
        state.has_cases = bool(state.agent_dirs or submissions or options.value(config, "eval"))
        state.runner  # noqa: B018  # creating it validates the options
        if state.has_cases:
            _start_cases(state, submissions)
        else:
            _start_checks(state)
    config.pluginmanager.register(SessionHooks(state), "nlsense-session")
    if state.worker_input and state.worker_input.get("nlsense_controller") == os.getppid():
        threading.Thread(target=_exit_with_controller, args=(os.getppid(),), daemon=True).start()


def _start_cases(state: State, submissions: list[Submission]) -> None:
    from pytest_nlsense.plugin.cases import Cases
    from pytest_nlsense.plugin.checks import MutantSummary
    from pytest_nlsense.plugin.timeouts import TimeoutHooks

    cases = Cases(state, submissions)
    state.config.pluginmanager.register(cases, "nlsense-cases")
    state.config.pluginmanager.register(TimeoutHooks(), "nlsense-timeouts")
    state.config.pluginmanager.register(MutantSummary(), "nlsense-mutants")
    if state.worker_input is None:
        from pytest_nlsense.plugin.recorder import Recorder

        state.config.pluginmanager.register(Recorder(state, cases), "nlsense-recorder")


def _start_checks(state: State) -> None:
    from pytest_nlsense.plugin.checks import register_checks

    for name in _CASE_ONLY_OPTIONS:
        if options.on_command_line(state.config, name):
            raise pytest.UsageError(
                f"--nlsense-{name} applies to agents' cases, and this run has none. "
                "Add --nlsense-agent-dir DIR."
            )
    register_checks(state)


def _exit_with_controller(controller: int) -> None:
    """Exit when the controller dies. xdist would leave this worker running for many seconds."""
    idle = threading.Event()
    while os.getppid() == controller:
        idle.wait(0.25)
    os._exit(1)


class SessionHooks:
    """Reports the active guards, and tells xdist workers how to reach the gateway."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._missed_ini = missed_ini.warning(state.config)

    def _warnings(self) -> list[str]:
        isolation = self._state.runner.executor.guard_warning
        if self._state.settings.isolation == "off":
            isolation = (
                "isolation is OFF: agents run inside pytest, with your rights and no limits."
            )
        return [f"nlsense: WARNING: {text}" for text in (isolation, self._missed_ini) if text]

    def pytest_report_header(self) -> list[str]:
        state = self._state
        parts = [
            f"packs: {', '.join(pack.name for pack in state.catalog.packs)}",
            f"guards: {', '.join(state.runner.executor.guards) or 'none'}",
        ]
        if models := state.settings.models.models:
            parts.append(f"model: {', '.join(dict.fromkeys(models.values()))}")
        return [f"nlsense: {'; '.join(parts)}", *self._warnings()]

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        has_header = terminalreporter.showheader and not terminalreporter.no_header
        for warning in () if has_header else self._warnings():
            terminalreporter.write_line(warning, yellow=True)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self, config: pytest.Config) -> None:
        """Join options to their values: for remote workers, xdist rejects a bare path."""
        if self._missed_ini:
            return  # the workers must not read an ini file that the controller has not
        given = config.invocation_params
        config.invocation_params = dataclasses.replace(given, args=options.join_values(given.args))

    @pytest.hookimpl(optionalhook=True, trylast=True)
    def pytest_handlecrashitem(self, report: pytest.TestReport) -> None:
        dist = self._state.config.getoption("dist")
        if dist in ("loadfile", "loadgroup", "loadscope") and isinstance(report.longrepr, str):
            report.longrepr += (
                f". With --dist {dist}, xdist runs it again, so pytest and JUnit may list two "
                "results for it. The nlsense summary and report keep the later one."
            )

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["nlsense_controller"] = os.getpid()
        if self._state.settings.models.configured:
            node.workerinput["nlsense_gateway"] = self._state.gateway.serve_workers()
