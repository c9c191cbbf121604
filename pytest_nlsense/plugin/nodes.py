"""The pytest nodes that cases and checks share, and how their failures are shown."""

from collections.abc import Callable, Generator, Iterable
from pathlib import Path
from typing import Any, NoReturn

import pytest

from pytest_nlsense.plugin.selection import MODEL_MARK, keywords_of, node_path
from pytest_nlsense.tasks.catalog import TaskEntry

_HOOKS = pytest.StashKey[Any]()


class TaskItemFailed(Exception):
    """A failed case or check. Only its message is shown, without a traceback."""


class TaskItem(pytest.Item):
    def __init__(
        self, *, name: str, parent: pytest.Collector, entry: TaskEntry, **kwargs: Any
    ) -> None:
        # Pass the id as a string, so that pytest parses it like the ids that --lf has stored.
        super().__init__(name=name, parent=parent, nodeid=f"{parent.nodeid}::{name}", **kwargs)
        self.entry = entry

    @property
    def ihook(self) -> Any:
        return self.parent.ihook if self.parent else super().ihook

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def fail(self, message: str, agent_error: BaseException | None) -> NoReturn:
        # Attach the agent's traceback, so that --pdb opens where the agent raised.
        raise TaskItemFailed(message).with_traceback(
            (agent_error and agent_error.__traceback__) or None
        )

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if not isinstance(excinfo.value, TaskItemFailed):
            return super().repr_failure(excinfo, style)
        shown: Any = excinfo.getrepr(style="value", chain=False, tbfilter=_last_entry)
        # The short summary and JUnit's `message` use this, and need only the first line.
        shown.reprcrash.message = str(excinfo.value).partition("\n")[0]
        shown.reprcrash.path, shown.reprcrash.lineno = str(self.path), 1
        return shown


def _last_entry(excinfo: pytest.ExceptionInfo[BaseException]) -> Any:
    return excinfo.traceback[-1:]


def add_keywords(node: pytest.Collector, entry: TaskEntry) -> None:
    """Let -k and -m select a task by its domain, tags, difficulty and use of a model."""
    node.extra_keyword_matches |= keywords_of(entry) - {""}
    if entry.task and entry.task.uses_model:
        node.add_marker(MODEL_MARK)


class TaskNode(pytest.Collector):
    """Collects a task's items. Not a `File`: the task may be inside the wheel, or built in code."""

    def __init__(
        self, *, items: Callable[["TaskNode"], Iterable[pytest.Item]], **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self._items = items

    @property
    def ihook(self) -> Any:
        """The hooks of the folder that pytest runs in, not those of the task file's folder."""
        stash = self.session.stash
        if _HOOKS not in stash:
            stash[_HOOKS] = _invocation_dir_hooks(self.session)
        return stash[_HOOKS]

    def collect(self) -> Iterable[pytest.Item]:
        return self._items(self)


def _invocation_dir_hooks(session: pytest.Session) -> Any:
    config = session.config
    folder = config.invocation_params.dir
    # pytest applies a conftest.py only to the folders that it has walked through.
    config.pluginmanager._loadconftestmodules(
        folder,
        config.getoption("importmode"),
        config.rootpath,
        consider_namespace_packages=config.getini("consider_namespace_packages"),
    )
    return session.gethookproxy(folder)


def task_node(
    session: pytest.Session, entry: TaskEntry, items: Callable[[TaskNode], Iterable[pytest.Item]]
) -> TaskNode:
    path = entry.file or entry.pack.root
    node = TaskNode.from_parent(
        session, name=entry.name, nodeid=node_path(entry), path=path, items=items
    )
    add_keywords(node, entry)
    return node


class AddsNodes:
    """Base class for plugins that add collectors to the session, besides those from paths."""

    def nodes(self, session: pytest.Session) -> Iterable[pytest.Collector]:
        raise NotImplementedError

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session):
            report.result.extend(self.nodes(collector))
        return report


def set_paths(config: pytest.Config, paths: list[str]) -> None:
    """Replace the paths that pytest collects. With none, it collects only this plugin's nodes."""
    config.args[:] = paths
    if not paths:
        config.args_source = pytest.Config.ArgsSource.ARGS
