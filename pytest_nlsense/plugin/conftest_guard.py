"""Keeps pytest from running anything in an agent folder."""

from pathlib import Path

import pytest


class _Quarantine:
    def __init__(self, folders: list[Path]) -> None:
        self._folders = [folder.resolve() for folder in folders]

    def holds(self, path: Path) -> bool:
        return any(map(path.resolve().is_relative_to, self._folders))

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return self.holds(collection_path) or None


def seal(config: pytest.Config, folders: list[Path]) -> None:
    quarantine = _Quarantine(folders)
    manager = config.pluginmanager
    manager.register(quarantine, "nlsense-quarantine")
    # There is no hook for refusing a conftest.py, and pytest reaches one by many roads: as a path
    # argument, through `testpaths`, or in any folder named test*. All of them ask this first.
    may_load = manager._is_in_confcutdir
    manager._is_in_confcutdir = lambda path: may_load(path) and not quarantine.holds(path)  # type: ignore[method-assign]
