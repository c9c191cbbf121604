"""Let a test import an agent's module, and so `chainstream`, outside the sandbox."""

import importlib.machinery
import sys
from collections.abc import Sequence
from types import ModuleType

import pytest


class _Finder:
    """Provides `chainstream` when no other finder has, so that a real ChainStream always wins."""

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name != "chainstream":
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (finder.find_spec(name, path) for finder in later)
        return next(filter(None, specs), None) or importlib.machinery.ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> None:
        """Use a default module, which `exec_module` replaces."""

    def exec_module(self, module: ModuleType) -> None:
        from pytest_nlsense.runtime.chainstream import MODULES

        sys.modules.update(MODULES)


def install(config: pytest.Config) -> None:
    if not any(isinstance(each, _Finder) for each in sys.meta_path):
        finder = _Finder()
        sys.meta_path.append(finder)
        config.add_cleanup(
            lambda: sys.meta_path.remove(finder) if finder in sys.meta_path else None
        )
