"""Give a run in pytest's process its own copies of the user's modules, as a sandbox has."""

import os
import sys
from collections.abc import Iterable
from importlib.machinery import EXTENSION_SUFFIXES
from types import ModuleType

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.patches import Patches


def reimport_user_modules(spec: wire.RunSpec, patches: Patches) -> None:
    """Hide the agent's helpers and the modules of its import paths until `patches` is undone."""
    hidden = _unload(spec)
    patches.on_undo(lambda: sys.modules.update(hidden))
    patches.on_undo(lambda: _unload(spec))


def _unload(spec: wire.RunSpec) -> dict[str, ModuleType]:
    packages = {os.path.basename(path).removesuffix(".py") for path in spec.siblings}
    for folder in filter(os.path.isdir, spec.import_paths):
        names = {entry.removesuffix(".py") for entry in os.listdir(folder)} & sys.modules.keys()
        packages |= {name for name in names if _comes_from(folder, sys.modules[name])}
    modules = [name for name in list(sys.modules) if name.partition(".")[0] in packages]
    # A compiled module cannot be loaded twice, and this package is running the agent.
    kept = {name.partition(".")[0] for name in modules if _is_compiled(sys.modules[name])}
    kept.add("pytest_nlsense")
    return {name: sys.modules.pop(name) for name in modules if name.partition(".")[0] not in kept}


def _comes_from(folder: str, module: ModuleType) -> bool:
    places: Iterable[str | None] = getattr(module, "__path__", [getattr(module, "__file__", None)])
    return any(place and os.path.realpath(os.path.dirname(place)) == folder for place in places)


def _is_compiled(module: ModuleType) -> bool:
    return (getattr(module, "__file__", None) or "").endswith(tuple(EXTENSION_SUFFIXES))
