"""The `nlsense` fixture."""

import contextlib
import functools
import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NoReturn

import pytest
from msgspec.structs import replace

from pytest_nlsense import real_time
from pytest_nlsense.agents.discovery import agent_files, match_agents
from pytest_nlsense.agents.entry_point import find_agent
from pytest_nlsense.api import case_for, result_for_caller
from pytest_nlsense.case.context import PathLike
from pytest_nlsense.case.definition import Case
from pytest_nlsense.case.given_streams import Given, Items, changed_task, new_task
from pytest_nlsense.case.results import faulty_task_result
from pytest_nlsense.case.runner import CaseRunner
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.plugin.run_result import RunResult, run_result
from pytest_nlsense.plugin.state import state_of
from pytest_nlsense.plugin.stub_warning import stub_warning
from pytest_nlsense.result import CLEAN
from pytest_nlsense.tasks.task import Task
from pytest_nlsense.text import printable


class NlsenseFixture:
    def __init__(self, config: pytest.Config) -> None:
        self._state = state = state_of(config)
        # One for each test: a runner keeps the data that it has read, and its failed runs.
        self._runner = functools.lru_cache(maxsize=2)(
            lambda test, deadlines: CaseRunner(
                state.registry, state.executor(update=False, deadlines=deadlines), state.references
            )
        )
        self._agent_error: BaseException | None = None  # from the last `run`

    @real_time.unfrozen
    def run(
        self,
        task: PathLike | None = None,
        *,
        code: str | None = None,
        path: PathLike | None = None,
        agent: str | Callable[..., Any] | None = None,
        params: Mapping[str, Any] | None = None,
        mode: str | None = None,
        seed: int = 0,
        inputs: Items | None = None,
        keep_order: bool = False,
        run_on: float | None = None,
        expected: Items | None = None,
        deadline: float | None = None,
        start_only: bool = False,
        deadlines: bool = True,
        check: bool = False,
    ) -> RunResult:
        """Run an agent on a task, or on `inputs` alone.

        The default agent is the task's file in the agent folders. `inputs` and `expected` replace
        those streams of the task. With `check`, the test fails unless the agent ran cleanly.
        """
        __tracebackhide__ = True
        self._agent_error = None
        try:
            given = Given(
                inputs=inputs,
                expected=expected,
                deadline=deadline,
                run_on=run_on,
                keep_order=keep_order,
            )
            entry = None if task is None else self._state.catalog.find(task)
            if entry and entry.task is None:
                return self._checked(run_result(faulty_task_result(entry)), check)
            if entry is None:
                changed = new_task(given, self._state.config.rootpath)
            else:
                changed = changed_task(entry.require(), given)
            if entry and (code, path, agent) == (None, None, None):
                path, found_mode = self._find_file(changed)
                mode = mode or found_mode
            case = self._case(changed, code, path, agent, params, mode, seed, start_only)
            if deadline is not None and case.mode == "batch":
                raise NlsenseError(
                    "A batch agent emits everything at the end, so deadline= cannot apply to it."
                )
            is_timed = deadlines and self._state.settings.deadlines
            runner = self._runner(os.environ.get("PYTEST_CURRENT_TEST"), is_timed)
        except NlsenseError as error:
            raise NlsenseError(str(error)) from None  # drop this package's frames
        run = runner.run(replace(case, is_scored=bool(entry or expected)))
        result = run_result(result_for_caller(run), () if start_only else tuple(run.prepared))
        self._agent_error = run.exception
        is_unchanged = inputs is None and expected is None
        if is_unchanged and (warning := stub_warning(changed, result, self._state.catalog)):
            warnings.warn(warning, stacklevel=3)
        if result.stdout and self._state.settings.isolation != "off":
            print(printable(result.stdout), end="")
        return self._checked(result, check)

    def check(self, task: PathLike | None = None, **arguments: Any) -> RunResult:
        """Call `run`, and fail the test with the case's message unless the case passes."""
        __tracebackhide__ = True
        if task is None and not (arguments.get("expected") or arguments.get("start_only")):
            raise NlsenseError(
                "check has nothing to compare the output with. Name a task, or add "
                "expected={'stream': [...]}. To require only a clean run, use run(..., check=True)."
            )
        result = self.run(task, **arguments)
        if result.status != "passed":
            self._fail(result)
        return result

    def _checked(self, result: RunResult, check: bool) -> RunResult:
        __tracebackhide__ = True
        if check and result.status not in CLEAN:
            self._fail(result)
        return result

    def _fail(self, result: RunResult) -> NoReturn:
        __tracebackhide__ = True
        if result.status == "skipped":
            pytest.skip(result.message)
        error = self._agent_error
        raise AssertionError(result.message).with_traceback((error and error.__traceback__) or None)

    def _case(
        self,
        task: Task,
        code: str | None,
        path: PathLike | None,
        agent: object,
        params: Mapping[str, Any] | None,
        mode: str | None,
        seed: int,
        start_only: bool,
    ) -> Case:
        state, entry_point = self._state, None
        if sum(each is not None for each in (code, path, agent)) != 1:
            raise NlsenseError(
                "Give the agent in one way: agent='module:name', code=SOURCE or path=FILE."
            )
        if agent is not None:
            folders = [*map(Path, state.settings.paths), state.config.rootpath]
            found = find_agent(agent, params, mode, folders)
            path, mode, entry_point = found.file, found.mode, found.entry_point
        elif params is not None:
            raise NlsenseError("params are passed to a class or a function. Name it with agent=.")
        case = case_for(
            task, state.registry, code=code, path=path, mode=mode, seed=seed, start_only=start_only
        )
        return replace(case, entry_point=entry_point)

    def _find_file(self, task: Task) -> tuple[PathLike | None, str | None]:
        state = self._state
        files = [file for folder in state.agent_dirs for file in agent_files(folder)]
        found = match_agents(files, (), state.catalog, state.registry.modes).by_task.get(task.name)
        if not found or len(found) > 1:
            raise NlsenseError(
                f"The agent folders hold {len(found or ())} agents for {task.name}, not one. "
                "Give it as path=FILE or code=SOURCE."
            )
        return found[0].path, found[0].mode


def warm_up(fixture: NlsenseFixture) -> None:
    """Start the sandbox now, or the first example would exceed Hypothesis's time limit."""
    with contextlib.suppress(NlsenseError):  # the test's own run reports it
        fixture.run(code="def agent(events): yield from ()", inputs={"start": [0]})
