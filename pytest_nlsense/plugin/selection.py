"""Select tasks, cases and agents by path arguments, --ignore, -k and -m."""

import os
from collections.abc import Collection
from fnmatch import fnmatch
from pathlib import Path

import pytest
from msgspec import Struct

from pytest_nlsense.agents.source import Submission
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.tasks.catalog import Catalog, TaskEntry
from pytest_nlsense.tasks.packs import TASK_SUFFIXES, looks_like_task

MODEL_MARK = "nlsense_model"


def node_path(entry: TaskEntry) -> str:
    """Return a task's part of a node id: a path relative to its pack, the same on any machine."""
    name = entry.file.name if entry.file else f"{entry.name}.yaml"
    return "/".join(filter(None, ("tasks", entry.domain, name)))


def keywords_of(entry: TaskEntry) -> set[str]:
    task = entry.task
    declared = (*task.tags, task.difficulty or "") if task else ()
    return {entry.name, entry.domain, *declared}


class _Selector(Struct, frozen=True):
    text: str
    tasks: frozenset[str]
    case: str = ""  # a case's whole name, or the part before its brackets


class Selection:
    """Splits the path arguments into selectors for this plugin and ordinary test paths."""

    def __init__(self, config: pytest.Config, catalog: Catalog, agent_dirs: list[Path]) -> None:
        self.has_arguments = config.args_source == pytest.Config.ArgsSource.ARGS
        self.test_paths: list[str] = []
        self._selectors: list[_Selector] = []
        self._agent_paths: list[Path] = []
        self._matched: set[str] = set()
        self._config = config
        here = config.invocation_params.dir
        self._ignored = [str((here / path).resolve()) for path in config.getoption("ignore") or ()]
        self._ignored_globs = [str(here / glob) for glob in config.getoption("ignore_glob") or ()]
        folders = [folder.resolve() for folder in agent_dirs]
        for argument in config.args:
            text, _, case = argument.partition("::")
            path = (here / text).resolve()
            tasks = self._tasks_under(path, text, catalog) if self.has_arguments else frozenset()
            is_task_path = not path.is_dir() or any(
                path.is_relative_to(pack.tasks) for pack in catalog.packs
            )
            if tasks:
                self._selectors.append(_Selector(argument, tasks, case))
            if any(map(path.is_relative_to, folders)):
                if self.has_arguments and not tasks:
                    self._agent_paths.append(path)
            elif not (tasks and is_task_path):
                self.test_paths.append(argument)

    def _tasks_under(self, path: Path, text: str, catalog: Catalog) -> frozenset[str]:
        if path.suffix.lower() in TASK_SUFFIXES and path.is_file() and looks_like_task(path):
            return frozenset([catalog.add_file(path).name])
        virtual = os.path.normpath(text).replace(os.sep, "/") + "/"
        return frozenset(
            entry.name
            for entry in catalog
            if (entry.file and entry.file.is_relative_to(path))
            or (node_path(entry) + "/").startswith(virtual)
            or (entry.file is None and path == entry.pack.root)
        )

    @property
    def names_any(self) -> bool:
        return bool(self._selectors or self._agent_paths)

    @property
    def is_narrowed_to_agents(self) -> bool:
        return bool(self._agent_paths)

    def names_task(self, entry: TaskEntry) -> bool:
        return any(selector.tasks == {entry.name} for selector in self._selectors)

    def takes_task(self, entry: TaskEntry) -> bool:
        if self._is_ignored(entry.file, node_path(entry)):
            return False
        return not self._selectors or any(entry.name in each.tasks for each in self._selectors)

    def takes_agent(self, agent: Submission) -> bool:
        if self._is_ignored(agent.path):
            return False
        if not self._agent_paths:
            return True
        path = Path(agent.path or "").resolve()
        found = {str(each) for each in self._agent_paths if path.is_relative_to(each)}
        self._matched |= found
        return bool(found)

    def _is_ignored(self, *locations: str | os.PathLike[str] | None) -> bool:
        """Apply `--ignore` and `--ignore-glob`, which pytest applies only to folders it walks."""
        if not self._ignored and not self._ignored_globs:
            return False
        paths = [(self._config.invocation_params.dir / s).resolve() for s in locations if s]
        places = [str(place) for path in paths for place in (path, *path.parents)]
        return any(
            place in self._ignored or any(fnmatch(place, glob) for glob in self._ignored_globs)
            for place in places
        )

    def takes_case(self, entry: TaskEntry, name: str) -> bool:
        return not self._selectors or bool(self._selecting(entry, name))

    def names_case(self, entry: TaskEntry, name: str) -> bool:
        return any(entry.name in each.tasks and each.case == name for each in self._selectors)

    def _selecting(self, entry: TaskEntry, name: str) -> list[str]:
        return [
            selector.text
            for selector in self._selectors
            if entry.name in selector.tasks and selector.case in ("", name, entry.name)
        ]

    def require_matches(self, collected: Collection[tuple[TaskEntry, str]]) -> None:
        """Raise for a selector that matches nothing, as pytest does for a missing test path."""
        if not self.names_any:
            return
        matched = self._matched.union(*(self._selecting(*each) for each in collected))
        for path in self._agent_paths:
            if str(path) not in matched:
                raise NlsenseError(f"{path} contains no agent for a selected task.")
        for selector in self._selectors:
            if selector.text not in matched and selector.text not in self.test_paths:
                raise NlsenseError(
                    f"{selector.text} matches no case. Does its task have an agent? "
                    "--collect-only -q lists the cases."
                )

    def would_keep(self, entry: TaskEntry, case_name: str) -> bool:
        """Return whether -k and -m would keep this case, if it were collected."""
        from _pytest.mark.expression import Expression

        marks = {MODEL_MARK} if entry.task and entry.task.uses_model else set()
        names = [name.lower() for name in (case_name, *keywords_of(entry), *marks)]

        def has_keyword(word: str, /, **_: object) -> bool:
            return any(word.lower() in name for name in names)

        def has_mark(word: str, /, **_: object) -> bool:
            return word in marks

        option = self._config.option
        tests = ((option.keyword.strip(), has_keyword), (option.markexpr, has_mark))
        return all(Expression.compile(text).evaluate(test) for text, test in tests if text)
