"""The `nlsense` fixture."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import pytest
from msgspec.structs import replace

from pytest_nlsense.agents.discovery import agent_files, match_agents
from pytest_nlsense.api import as_streams, case_for, result_for_caller
from pytest_nlsense.case.context import PathLike
from pytest_nlsense.case.deadlines import has_windows
from pytest_nlsense.case.runner import CaseRunner, faulty_task_result
from pytest_nlsense.errors import NlsenseError, did_you_mean
from pytest_nlsense.plugin.state import state_of
from pytest_nlsense.result import CaseResult
from pytest_nlsense.tasks.task import Input, Output, Streams, Task
from pytest_nlsense.text import printable

Items = Mapping[str, Sequence[Any]]


class NlsenseFixture:
    def __init__(self, config: pytest.Config) -> None:
        self._state = state = state_of(config)
        self._runner = functools.cache(
            lambda deadlines: CaseRunner(
                state.registry, state.executor(update=False, deadlines=deadlines), state.references
            )
        )
        self._agent_error: BaseException | None = None  # from the last `run`, for `check`

    def run(
        self,
        task: PathLike,
        *,
        code: str | None = None,
        path: PathLike | None = None,
        mode: str | None = None,
        seed: int = 0,
        inputs: Items | None = None,
        expected: Items | None = None,
        start_only: bool = False,
        deadlines: bool = True,
    ) -> CaseResult:
        """Run an agent on a task. The default agent is the task's file in the agent folders.

        `inputs` and `expected` replace those streams of the task. Expected items that have no due
        times are judged on content alone.
        """
        __tracebackhide__ = True
        self._agent_error = None
        try:
            entry = self._state.catalog.find(task)
            if entry.task is None:
                return faulty_task_result(entry)
            changed = _with_expected(_with_inputs(entry.task, inputs), expected)
            if code is None and path is None:
                path, found_mode = self._find_agent(entry.task)
                mode = mode or found_mode
            agent: dict[str, Any] = {"code": code, "path": path, "mode": mode}
            case = case_for(
                changed, self._state.registry, **agent, seed=seed, start_only=start_only
            )
            runner = self._runner(deadlines and self._state.settings.deadlines)
        except NlsenseError as error:
            raise NlsenseError(str(error)) from None  # drop this package's frames
        run = runner.run(case)
        result, self._agent_error = result_for_caller(run), run.exception
        if result.stdout and self._state.settings.isolation != "off":
            print(printable(result.stdout), end="")
        return result

    def check(self, task: PathLike, **arguments: Any) -> CaseResult:
        """Call `run`, and fail the test with the case's message unless the case passes."""
        __tracebackhide__ = True
        result = self.run(task, **arguments)
        if result.status == "skipped":
            pytest.skip(result.message)
        if result.status != "passed":
            error = self._agent_error
            raise AssertionError(result.message).with_traceback(
                (error and error.__traceback__) or None
            )
        return result

    def _find_agent(self, task: Task) -> tuple[PathLike | None, str | None]:
        state = self._state
        files = [file for folder in state.agent_dirs for file in agent_files(folder)]
        found = match_agents(files, (), state.catalog, state.registry.modes).by_task.get(task.name)
        if not found or len(found) > 1:
            raise NlsenseError(
                f"The agent folders hold {len(found or ())} agents for {task.name}, not one. "
                "Give it as path=FILE or code=SOURCE."
            )
        return found[0].path, found[0].mode


def _validate_streams(given: Items, names: list[str], argument: str) -> Streams:
    streams = as_streams(given, argument)
    for name in streams.keys() - names:
        hint = did_you_mean(name, names, "streams")
        raise NlsenseError(f"{argument} has {name!r}, but the task has no such stream. {hint}")
    return streams


def _with_inputs(task: Task, inputs: Items | None) -> Task:
    if inputs is None:
        return task
    given = _validate_streams(inputs, [stream.name for stream in task.inputs], "inputs")
    replaced = (_with_items(s, given[s.name]) if s.name in given else s for s in task.inputs)
    rest = [stream.name for stream in task.inputs if stream.recording_by]
    if not given.keys() >= set(rest):
        names = ", ".join(rest)
        raise NlsenseError(f"{task.name} has recordings, so `inputs` must give all of: {names}.")
    return replace(task, inputs=tuple(replaced), recordings=None)


def _with_items(stream: Input, items: list[Any]) -> Input:
    """Replace a stream's data with items that are already converted. They are not sampled."""
    fields = stream.fields and tuple(
        replace(field, column=None, format=None, decimal=None) for field in stream.fields
    )
    if fields:
        items = [
            _fill_fields(item, [field.name for field in fields], stream.name) for item in items
        ]
    is_timed = stream.sampled and stream.time_field is None
    return Input(
        name=stream.name,
        description=stream.description,
        items=items,
        fields=fields,
        time_field=stream.time_field,
        every=(stream.every or 1.0) if is_timed else stream.every,
        sampled=False,
    )


def _fill_fields(item: Any, names: list[str], stream: str) -> dict[str, Any]:
    """Set omitted fields to None, so that a test lists only those that matter to it."""
    if not isinstance(item, dict):
        raise NlsenseError(f"inputs[{stream!r}] holds {item!r:.60}, but its items are dicts.")
    for name in item.keys() - names:
        hint = did_you_mean(name, names, "fields")
        raise NlsenseError(f"inputs[{stream!r}] has {name!r}, which is not a field of it. {hint}")
    return {name: item.get(name) for name in names}


def _with_answers(output: Output, items: list[Any]) -> Output:
    output = replace(output, items=items, path=None)
    return output if has_windows(output, items) else replace(output, deadline=None)


def _with_expected(task: Task, expected: Items | None) -> Task:
    if expected is None:
        return task
    given = _validate_streams(expected, [stream.name for stream in task.outputs], "expected")
    outputs = tuple(
        _with_answers(output, given[output.name]) if output.name in given else output
        for output in task.outputs
    )
    reference = None if all(output.written_out for output in outputs) else task.reference
    return replace(task, outputs=outputs, reference=reference)
