"""The public functions `prompt` and `reward`, for other harnesses and for training."""

import contextlib
import functools
import os
import threading
import warnings
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path

from pytest_nlsense import real_time
from pytest_nlsense.api import case_for
from pytest_nlsense.case.context import (
    PathLike,
    as_path_list,
    open_catalog,
    open_executor,
    shared_references,
)
from pytest_nlsense.case.runner import CaseRunner
from pytest_nlsense.case.settings import Settings, absolute_paths
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.settings import model_settings
from pytest_nlsense.generate.job import DryJob, JobConfig, Target
from pytest_nlsense.generate.prompts import Templates
from pytest_nlsense.generate.reply_code import is_agent, reply_code
from pytest_nlsense.generate.strategies import ZeroShot
from pytest_nlsense.generate.syntax import parsing
from pytest_nlsense.result import CLEAN
from pytest_nlsense.tasks.packs import has_task_suffix
from pytest_nlsense.tasks.task import Task
from pytest_nlsense.text import printable

Packs = PathLike | Sequence[PathLike] | None

_MAX_OPEN_CATALOGS = 32
_lock = threading.RLock()
# With more cases than cores, a right agent could run into the limit on real time.
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
_slots = threading.Semaphore(2 * (_CORES or 1))


class _Tasks:
    """The tasks of some packs, and their runner, whose gateway closes when this is freed."""

    def __init__(self, packs: Sequence[str], file: str | None) -> None:
        self.registry, catalog = open_catalog(packs, file)
        self.catalog = catalog
        # No reference to `self`, so that this is freed at once and not by the garbage collector.
        self.find: Callable[..., Task] = functools.cache(lambda name: catalog.find(name).require())

    @functools.cached_property
    def runner(self) -> CaseRunner:
        settings = Settings(
            private=absolute_paths(self.catalog.private_folders()),
            models=model_settings(),
        )
        stack = contextlib.ExitStack()
        weakref.finalize(self, stack.close)
        executor = stack.enter_context(open_executor(settings))
        return CaseRunner(self.registry, executor, shared_references())


@functools.lru_cache(maxsize=_MAX_OPEN_CATALOGS)
def _tasks_of(folder: str, packs: tuple[str, ...], file: str | None) -> _Tasks:
    """Load packs once for each working folder, to which their paths are relative."""
    return _Tasks(packs, file)


def _open(task: PathLike, mode: str, pack: Packs) -> tuple[_Tasks, Task]:
    if not isinstance(task, str | os.PathLike):
        raise NlsenseError(f"task must be a task's name or its file's path, not {task!r:.60}.")
    packs = tuple(os.fspath(each) for each in as_path_list(pack))
    with _lock:
        tasks = _tasks_of(os.getcwd(), packs, os.fspath(task) if has_task_suffix(task) else None)
        found = tasks.find(task)
        if not found.takes_mode(tasks.registry.mode(mode).name):
            raise NlsenseError(found.mode_refusal(mode))
    return tasks, found


def prompt(task: PathLike, mode: str = "listener", *, pack: Packs = None) -> list[dict[str, str]]:
    """Return the zero-shot chat messages that ask a model to write a task's agent."""
    tasks, found = _open(task, mode, pack)
    config = JobConfig(
        registry=tasks.registry,
        generator=ZeroShot(),
        templates=_templates(),
        framework="python",
        temperature=0,
    )
    job = DryJob(Target(found, mode, None, Path(), Path()), config)
    job.generate()
    return job.prompts[0]


@functools.cache
def _templates() -> Templates:
    return Templates()


@real_time.unfrozen
def reward(
    task: PathLike, reply: str, *, mode: str = "listener", seed: int = 0, pack: Packs = None
) -> float:
    """Run the code in a model's raw reply, and return its score from 0 to 1. Thread-safe.

    It is 0 unless the code is an agent of `mode` and runs cleanly. If the case cannot be judged,
    through no fault of the reply, this raises `NlsenseError`.
    """
    if not isinstance(reply, str):
        raise NlsenseError(f"reply must be the text of the model's reply, not {reply!r:.60}.")
    tasks, found = _open(task, mode, pack)
    code, _ = reply_code(reply, mode, tasks.registry)
    with parsing():
        if not is_agent(code, mode, tasks.registry):
            code = ""  # it still runs, so that a broken task is never taken for a poor reply
    case = case_for(
        found, tasks.registry, code=code, path=None, mode=mode, seed=seed, start_only=False
    )
    with _lock:
        runner = tasks.runner
    with _slots:
        run = runner.run(case)
    for warning in run.warnings:
        warnings.warn(printable(warning), stacklevel=2)
    result = run.result
    # A skipped case has code only if it got as far as the agent, which then called a model.
    is_skipped = result.status == "skipped" and (found.uses_model or not result.code)
    if result.status == "broken" or is_skipped:
        runner.executor.forget_faults()  # the caller may retry after an outage
        raise NlsenseError(f"{found.name} cannot be judged. {result.message}")
    return float(result.score or 0) if code and result.status in CLEAN else 0.0
