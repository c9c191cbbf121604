"""Parsed tasks, kept between pytest runs: parsing a whole pack would double a cold start."""

import contextlib
import hashlib
import os
from pathlib import Path

import msgspec

from pytest_nlsense.atomic import atomic_write
from pytest_nlsense.tasks.packs import Pack, builtin_pack
from pytest_nlsense.tasks.task import Task

_PARSER = ("task", "parser", "stream_parser", "section", "yaml_tree")
_LARGEST_FILE = 100_000


class TaskCache:
    """Keyed by each file's content and place, and by the parser itself, so it is never stale."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._used: dict[str, Task] = {}
        parser = (Path(__file__).with_name(f"{name}.py").stat() for name in _PARSER)
        self._salt = repr([os.path.expanduser("~"), *((s.st_size, s.st_mtime_ns) for s in parser)])
        try:
            self._stored = msgspec.json.decode(file.read_bytes(), type=dict[str, Task])
        except (OSError, msgspec.DecodeError):
            self._stored = {}

    def key(self, task_file: Path, pack: Pack) -> str | None:
        try:
            with open(task_file, "rb", buffering=0) as opened:
                content = opened.read(_LARGEST_FILE)
        except OSError:
            return None
        place = os.fsencode(f"{self._salt}\0{pack.root}\0{task_file}\0")
        return hashlib.sha256(place + content).hexdigest() if len(content) < _LARGEST_FILE else None

    def get(self, key: str) -> Task | None:
        return self._stored.get(key)

    def put(self, key: str, task: Task, pack: Pack) -> None:
        # Which solver a name means depends on the files that a user's pack has.
        if task.solver is None or pack == builtin_pack():
            self._used[key] = task

    def save(self) -> None:
        if self._used.keys() <= self._stored.keys():
            return
        # It is only a cache, so it may fail to be written.
        with contextlib.suppress(OSError, UnicodeError):
            atomic_write(self.file, msgspec.json.encode(self._used))
