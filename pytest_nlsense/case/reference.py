"""Get a task's expected output by running its reference, and cache the result."""

import threading

from cachetools import LRUCache
from msgspec.structs import replace

from pytest_nlsense.case.check.media import check_media
from pytest_nlsense.case.deadlines import windows_by_stream, without_hidden
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.failure import explain
from pytest_nlsense.case.prepared import Expected, PreparedTask
from pytest_nlsense.errors import TaskError, did_you_mean, nearest
from pytest_nlsense.scoring.validate import validate_items
from pytest_nlsense.text import shown_path

_MAX_CACHED_ITEMS = 1_000_000
_MIN_ENTRY_SIZE = 1_000  # in items, so that the number of small entries is bounded too


class NoModel(Exception):
    """The reference called a model, and none is configured."""


class ReferenceFailed(TaskError):
    """The reference failed, or the expected items are invalid. A retry would fail the same way."""

    def __init__(self, message: str, exception: BaseException | None = None) -> None:
        super().__init__(message)
        self.exception = exception  # what the reference raised, if it ran without isolation


def run_reference(prepared: PreparedTask, executor: Executor, *, isolated: bool = True) -> Expected:
    """Return the task's expected output, validated against its declared fields."""
    expected = _reference_output(prepared, executor, isolated)
    for output in prepared.task.outputs:
        will_be_replaced = executor.settings.update and output.path
        if not will_be_replaced and (
            problems := validate_items(expected.outputs[output.name], output)
        ):
            whose = "expected items" if output.written_out else "reference's items"
            raise ReferenceFailed(
                f"In {prepared.task.name}, on seed {prepared.seed}, the {whose} do not fit the "
                f"fields of {output.name!r}. Fix the items or the output's `fields`:\n  "
                + "\n  ".join(problems)
            )
    task = prepared.task
    if executor.settings.update:  # the stored items may have no due times yet
        task = replace(task, outputs=tuple(each for each in task.outputs if not each.path))
    try:
        windows = windows_by_stream(task, expected.outputs, expected.times)
    except TaskError as error:
        raise ReferenceFailed(str(error)) from None
    visible = {
        output.name: without_hidden(output, expected.outputs[output.name])
        for output in prepared.task.outputs
    }
    return replace(expected, outputs=visible, windows=windows)


def _reference_output(prepared: PreparedTask, executor: Executor, isolated: bool) -> Expected:
    stored = prepared.stored_outputs
    if prepared.reference is None:
        return Expected(stored)
    execution, use = executor.execute(
        prepared, prepared.reference, as_reference=True, isolated=isolated
    )
    if use.fault:
        raise TaskError(use.fault)  # not ReferenceFailed: the endpoint may recover
    if use.unconfigured:
        raise NoModel
    name = f"The reference {shown_path(prepared.reference.filename)}"
    limits = executor.settings.reference_limits(prepared.task.limits)
    if problem := explain.problem(execution, use, prepared, limits):
        check_media(prepared.reference_feed)
        message = f"{name} failed on seed {prepared.seed}: {problem}"
        raise ReferenceFailed(message, execution.exception)
    empty = [stream for stream, items in execution.outputs.items() if not items]
    for unknown in execution.undeclared:
        if nearest(unknown, empty) or len(empty) == len(execution.outputs):
            hint = did_you_mean(unknown, empty, "outputs")
            raise ReferenceFailed(
                f"{name} emits to {unknown!r}, and the task has no such output. {hint}"
            )
    return Expected(
        outputs=execution.outputs | stored,
        times={key: times for key, times in execution.times.items() if key not in stored},
        causes={key: causes for key, causes in execution.causes.items() if key not in stored},
    )


class ReferenceCache:
    """Recent reference outputs and failures, so that the cases of a task share one run."""

    def __init__(self, max_items: int = _MAX_CACHED_ITEMS) -> None:
        self._entries: LRUCache[object, Expected | ReferenceFailed] = LRUCache(
            max_items, getsizeof=lambda entry: min(_size(entry), max_items)
        )
        self._lock = threading.Lock()

    def expected(
        self, prepared: PreparedTask, executor: Executor, run_fingerprint: str
    ) -> Expected:
        """Return the cached expected output, or run the reference."""
        limits = executor.settings.reference_limits(prepared.task.limits)
        key = (prepared.fingerprint, run_fingerprint, limits)
        with self._lock:
            entry = self._entries.get(key)
        if entry is None:
            try:
                entry = run_reference(prepared, executor)
            except ReferenceFailed as error:
                entry = ReferenceFailed(str(error))  # a traceback would keep the data alive
            with self._lock:
                self._entries[key] = entry
        if isinstance(entry, ReferenceFailed):
            raise ReferenceFailed(str(entry))
        return entry


def _size(entry: Expected | ReferenceFailed) -> int:
    items = sum(map(len, entry.outputs.values())) if isinstance(entry, Expected) else 0
    return max(items, _MIN_ENTRY_SIZE)
