"""Set up a run outside pytest, for the Python API and the `nlsense` command."""

import atexit
import contextlib
import functools
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.reference import ReferenceCache
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.data.cache import InputCache
from pytest_nlsense.registry import Registry, load_registry
from pytest_nlsense.sandbox.sandbox import Sandbox
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.packs import choose_packs, has_task_suffix, pack_of

PathLike = str | os.PathLike[str]


def open_catalog(
    packs: PathLike | Sequence[PathLike] | None = None, task: PathLike | None = None
) -> tuple[Registry, Catalog]:
    """Load the hooks and the tasks. If `task` is a file, also load the hooks of its pack."""
    chosen = choose_packs(as_path_list(packs), [Path.cwd()])
    is_file = task is not None and has_task_suffix(task)
    registry = load_registry([*chosen, pack_of(Path(task or "").resolve())] if is_file else chosen)
    registry.input_cache = shared_inputs()
    return registry, registry.catalog(chosen)


def as_path_list(paths: PathLike | Sequence[PathLike] | None) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths or ())


@functools.cache
def shared_sandbox() -> Sandbox:
    """Return the process's sandbox, so that only the first run waits for a fork server."""
    sandbox = Sandbox()
    atexit.register(sandbox.close)
    return sandbox


@functools.cache
def shared_references() -> ReferenceCache:
    """Return the process's reference cache, so that API calls reuse each other's references."""
    return ReferenceCache()


@functools.cache
def shared_inputs() -> InputCache:
    """Return the process's input cache, so that API calls do not read the same files again."""
    return InputCache()


@contextlib.contextmanager
def open_executor(
    settings: Settings,
    *,
    store_dir: Path | None = None,
    resume: bool = False,
    on_reply: Callable[[], None] | None = None,
) -> Iterator[Executor]:
    """Create an executor, with its own gateway if a model is configured."""
    with contextlib.ExitStack() as stack:
        gateway = None
        if settings.models.configured:
            from pytest_nlsense.gateway.gateway import Gateway

            gateway = stack.enter_context(Gateway(settings.models, store_dir, resume))
        executor = Executor(settings, shared_sandbox(), gateway, on_reply)
        if settings.isolation == "auto" and executor.guard_warning:
            _warn_once(f"nlsense: {executor.guard_warning}")
        yield executor


@functools.cache
def _warn_once(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=1)
