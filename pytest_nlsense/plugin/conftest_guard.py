"""Stop pytest from importing a conftest.py or a test file from an agent folder."""

from pathlib import Path

import pytest


class _AgentFolders:
    def __init__(self, folders: list[Path]) -> None:
        self._folders = [folder.resolve() for folder in folders]

    def contains(self, path: Path) -> bool:
        return any(map(path.resolve().is_relative_to, self._folders))

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return self.contains(collection_path) or None


def install(config: pytest.Config, folders: list[Path]) -> None:
    agent_folders = _AgentFolders(folders)
    manager = config.pluginmanager
    manager.register(agent_folders, "nlsense-conftest-guard")
    # No hook can reject a conftest.py, and pytest finds one in several ways: from a path argument,
    # from `testpaths`, or in any folder named test*. Each of them calls this method first.
    may_load = manager._is_in_confcutdir
    manager._is_in_confcutdir = lambda path: may_load(path) and not agent_folders.contains(path)  # type: ignore[method-assign]
