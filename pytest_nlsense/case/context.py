"""The tasks, the sandbox and the harness of a run outside pytest: the API's or a command's."""

import atexit
import contextlib
import functools
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pytest_nlsense.case.executor import Harness
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.registry import Registry, load_registry
from pytest_nlsense.sandbox.sandbox import Sandbox
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.packs import choose_packs, has_task_suffix, pack_of

PathLike = str | os.PathLike[str]


def open_catalog(
    packs: PathLike | Sequence[PathLike] | None = None, task: PathLike | None = None
) -> tuple[Registry, Catalog]:
    """The hooks and the tasks outside pytest. A `task` that is a file brings its pack's hooks."""
    chosen = choose_packs(several_paths(packs), [Path.cwd()])
    is_file = task is not None and has_task_suffix(task)
    registry = load_registry([*chosen, pack_of(Path(task or "").resolve())] if is_file else chosen)
    return registry, registry.catalog(chosen)


def several_paths(paths: PathLike | Sequence[PathLike] | None) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths or ())


@functools.cache
def shared_sandbox() -> Sandbox:
    """One for the process, so that only the first call waits for a warm parent."""
    sandbox = Sandbox()
    atexit.register(sandbox.close)
    return sandbox


@contextlib.contextmanager
def open_harness(
    registry: Registry,
    settings: Settings,
    *,
    store_dir: Path | None = None,
    resume: bool = False,
    on_reply: Callable[[], None] | None = None,
) -> Iterator[Harness]:
    """A harness with a gateway of its own, if a model is configured."""
    with contextlib.ExitStack() as stack:
        gateway = None
        if settings.models.configured:
            from pytest_nlsense.gateway.gateway import Gateway

            gateway = stack.enter_context(Gateway(settings.models, store_dir, resume))
        harness = Harness(registry, settings, shared_sandbox(), gateway, on_reply)
        if settings.isolation == "auto" and harness.missing_guards:
            _warn_once(f"nlsense: {harness.missing_guards}")
        yield harness


@functools.cache
def _warn_once(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=1)
