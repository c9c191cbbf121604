"""Import a class or a function of the user's own package as the agent."""

import functools
import importlib
import importlib.machinery
import importlib.util
import inspect
import os
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from pytest_nlsense.runtime.patches import Patches
from pytest_nlsense.runtime.tracebacks import AgentError
from pytest_nlsense.runtime.wire import EntryPoint


class _RootFinder:
    """Find one top-level package or module, without listing the folder that contains it."""

    def __init__(self, name: str, root: str) -> None:
        self._name, self._root = name, root

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name != self._name:
            return None
        for file in (self._root, os.path.join(self._root, "__init__.py")):
            if os.path.isfile(file):
                return importlib.util.spec_from_file_location(name, file)
        namespace = importlib.machinery.ModuleSpec(name, None)
        namespace.submodule_search_locations = [self._root]
        return namespace


def load_entry_point(entry: EntryPoint, patches: Patches) -> ModuleType:
    """Return a module whose `agent` and `process_data` are the target, with its parameters."""
    import pickle

    package = entry.module.partition(".")[0]
    # Without isolation the test may have imported it too, and runs must not share its state.
    imported = _unload(package)
    patches.on_undo(lambda: sys.modules.update(imported))
    patches.on_undo(lambda: _unload(package))
    patches.member(sys.meta_path, _RootFinder(package, entry.root), first=True)
    own = importlib.import_module(entry.module)
    target: Any = functools.reduce(getattr, entry.name.split("."), own)
    params = pickle.loads(entry.params)
    is_class = isinstance(target, type)
    signature = inspect.signature(target)
    try:
        (signature.bind if is_class else signature.bind_partial)(**params)
    except TypeError as error:
        raise AgentError(f"`params` does not fit {entry.name}{signature}: {error}.") from None
    agent = functools.partial(target, **params)
    if is_class and entry.calls_instance:
        agent = agent()
    module = ModuleType(entry.module)
    vars(module).update(vars(own), agent=agent, process_data=agent)
    return module


def _unload(package: str) -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] == package]
    return {name: sys.modules.pop(name) for name in names}
