"""Import hooks: find modules in a folder that cannot be listed, and act after an import."""

import importlib.machinery
import importlib.util
import os
from collections.abc import Callable, Iterable, Sequence
from types import ModuleType


class NamedFinder:
    """Find the given modules and packages without listing their folder."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.files: dict[str, str] = {}
        for path in paths:
            name, suffix = os.path.splitext(os.path.basename(path))
            if suffix == ".py":
                self.files[name] = path
            elif os.path.isdir(path):
                self.files[name] = os.path.join(path, "__init__.py")

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name not in self.files:
            return None
        return importlib.util.spec_from_file_location(name, self.files[name])


class AfterImport:
    """Call `action(module)` once the named module has been imported."""

    def __init__(self, name: str, action: Callable[[ModuleType], None]) -> None:
        self._name = name
        self._action = action

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name != self._name:
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:
            return None
        execute = spec.loader.exec_module

        def execute_then_act(module: ModuleType) -> None:
            execute(module)
            self._action(module)

        spec.loader.exec_module = execute_then_act  # type: ignore[method-assign]
        return spec
