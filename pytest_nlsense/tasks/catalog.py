"""Look up the tasks of a run by name. A task file is parsed only when the task is needed."""

import hashlib
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from pytest_nlsense.errors import NlsenseError, TaskError, did_you_mean
from pytest_nlsense.tasks.packs import (
    Pack,
    builtin_pack,
    has_task_suffix,
    looks_like_task,
    pack_of,
)
from pytest_nlsense.tasks.suites import SUITES
from pytest_nlsense.tasks.task import Task
from pytest_nlsense.text import shown_path


class CodeTask:
    """A task built in code. `declaration` has the keys of a task file.

    Its paths are resolved as if it were a file in the pack folder `root`.
    """

    def __init__(
        self,
        name: str,
        declaration: Mapping[str, Any],
        *,
        domain: str = "",
        root: str | os.PathLike[str] = ".",
    ) -> None:
        self.name = name
        self.declaration = declaration
        self.domain = domain
        self.root = Path(root).resolve()


class TaskEntry:
    """A lazily parsed task: either a `Task`, or the error that parsing it raised."""

    def __init__(self, origin: Path | CodeTask, pack: Pack) -> None:
        self.origin = origin
        self.pack = pack
        self.file = origin if isinstance(origin, Path) else None
        self.name = origin.stem if isinstance(origin, Path) else origin.name
        self.domain = pack.domain_of(origin) if isinstance(origin, Path) else origin.domain

    @cached_property
    def _parsed(self) -> Task | TaskError | None:
        """Parse the task. Return None if the file belongs to another tool."""
        from pytest_nlsense.tasks import parser
        from pytest_nlsense.tasks.section import Section

        try:
            if isinstance(self.origin, Path):
                return parser.read_task(self.origin, self.pack)
            top = Section({"nlsense": parser.FORMAT, **self.origin.declaration}, self.place)
            return parser.parse_task(top, self.name, self.domain, self.pack, None)
        except TaskError as error:
            is_ours = self.file is None or looks_like_task(self.file)
            return error.with_traceback(None) if is_ours else None

    @property
    def place(self) -> str:
        return shown_path(self.file) if self.file else f"the task {self.name!r}, built in code"

    @property
    def is_task(self) -> bool:
        """Check that this is a task, valid or not, and not another tool's YAML file."""
        return self._parsed is not None

    @property
    def task(self) -> Task | None:
        return self._parsed if isinstance(self._parsed, Task) else None

    @property
    def problem(self) -> str:
        if self._parsed is None:
            return f"{self.place} is not a task file: it has no `nlsense: 1`."
        return str(self._parsed) if isinstance(self._parsed, TaskError) else ""

    def is_in(self, suites: Collection[str]) -> bool:
        """Check the task's suite. An invalid file counts in every suite, so that it is reported."""
        return self.task is None or self.task.suite in suites

    def require(self) -> Task:
        if self.task is None:
            raise TaskError(self.problem)
        return self.task

    @property
    def agent(self) -> str:
        """Return the stem of the agent files that the task tests."""
        return self.task.agent if self.task else self.name


def match_key(stem: str) -> str:
    """Normalize a name for matching: ignore case, and treat `-` as `_`."""
    return stem.casefold().replace("-", "_")


class Catalog:
    """The tasks of some packs, and the tasks that were built in code."""

    def __init__(self, packs: Iterable[Pack], code_tasks: Iterable[CodeTask] = ()) -> None:
        self.packs = list(dict.fromkeys(packs))
        self._entries: dict[str, TaskEntry] = {}
        for pack in self.packs:
            for file in pack.task_files():
                self._add(TaskEntry(file, pack))
        for task in code_tasks:
            self._add(TaskEntry(task, Pack(task.root)))

    def _add(self, entry: TaskEntry) -> TaskEntry:
        other = self._entries.setdefault(match_key(entry.name), entry)
        if other is entry or (other.file is not None and other.file == entry.file):
            return other
        if other.is_task and entry.is_task:
            raise NlsenseError(
                f"Two tasks are named {entry.name!r}: {other.place} and {entry.place}. "
                "Rename one, or leave its pack out."
            )
        if entry.is_task:
            self._entries[match_key(entry.name)] = entry
        return entry

    def add_file(self, file: Path) -> TaskEntry:
        return self._add(TaskEntry(file, pack_of(file)))

    def __iter__(self) -> Iterator[TaskEntry]:
        """Iterate over the entries without parsing them, so some may not be tasks."""
        return iter(sorted(self._entries.values(), key=lambda entry: (entry.domain, entry.name)))

    def tasks(self, suites: Collection[str] = SUITES) -> list[TaskEntry]:
        return [entry for entry in self if entry.is_task and entry.is_in(suites)]

    def find(self, name: str | os.PathLike[str]) -> TaskEntry:
        """Find a task by its name, or by its file's path."""
        text = os.fspath(name)
        if has_task_suffix(text) or not isinstance(name, str):
            file = Path(name).resolve()
            if not file.is_file():
                raise NlsenseError(f"There is no task file {text}.")
            return TaskEntry(file, pack_of(file))
        if (entry := self._entries.get(match_key(text))) and entry.is_task:
            return entry
        packs = ", ".join(pack.name for pack in self.packs)
        hint = did_you_mean(text, (entry.name for entry in self), "tasks")
        raise NlsenseError(f"There is no task {text!r} in the pack {packs}. {hint}")

    def find_or_builtin(self, name: str) -> TaskEntry:
        """Find a task and add it. Fall back to the built-in pack, so that PIQA is found."""
        try:
            return self._add(self.find(name))
        except NlsenseError:
            files = builtin_pack().task_files()
            if file := next((f for f in files if match_key(f.stem) == match_key(name)), None):
                return self.add_file(file)
            raise

    def private_folders(self) -> list[Path]:
        """Return the pack folders that an agent must not read."""
        packs = {builtin_pack(), *self.packs, *(entry.pack for entry in self._entries.values())}
        return [folder for pack in packs for folder in pack.folders]

    def digests(self) -> dict[str, str]:
        """Hash each pack's task files, data and references."""
        return {pack.name: _digest(pack) for pack in self.packs}


def _digest(pack: Pack) -> str:
    digest = hashlib.sha256()
    files = (path for folder in pack.folders for path in folder.rglob("*"))
    for name, path in sorted((path.relative_to(pack.root).as_posix(), path) for path in files):
        is_ignored = "__pycache__" in name or "/." in name
        if not is_ignored and path.is_file() and os.access(path, os.R_OK):
            with path.open("rb") as file:
                digest.update(os.fsencode(name) + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
