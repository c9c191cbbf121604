"""The briefs of many tasks, made ahead of need.

A brief takes its examples from the task's data, and reading a whole pack's data takes seconds of
CPU. In this process, that would hold up the threads that talk to the model.
"""

import os
import sys
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from typing import NoReturn

import msgspec

from pytest_nlsense.data.source import Source
from pytest_nlsense.tasks.brief import Brief, brief_of
from pytest_nlsense.tasks.task import Task

_TASKS_PER_PROCESS, _MOST_PROCESSES = 16, 4


class Briefs:
    """Whatever a helper process fails to give is made here, where its fault can be raised."""

    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._sources = sources
        self._ahead: dict[int, Future[Brief | None]] = {}

    def of(self, task: Task) -> Brief:
        ahead = self._ahead.get(id(task))
        return (ahead and ahead.result()) or brief_of(task, self._sources)

    def prepare(self, tasks: Sequence[Task]) -> None:
        """Start on these, in order. Call it before there are threads: it forks."""
        if sys.platform != "linux" or threading.active_count() > 1:
            return
        # A hook's source may hold a connection, which a fork must not share.
        plain = {id(task): task for task in tasks if not any(each.use for each in task.inputs)}
        tasks = list(plain.values())
        number = min(len(os.sched_getaffinity(0)), len(tasks) // _TASKS_PER_PROCESS)
        number = min(number, _MOST_PROCESSES)
        readers, pipes = [], []
        for share in (tasks[first::number] for first in range(number)):
            try:
                pipe, outlet = os.pipe()
                pipes.append(pipe)
                pid = os.fork()
            except OSError:
                break
            if pid == 0:
                self._send(share, outlet, pipes)
            os.close(outlet)
            self._ahead |= {id(task): Future() for task in share}
            readers.append(
                threading.Thread(target=self._take, args=[share, pipe, pid], daemon=True)
            )
        for reader in readers:
            reader.start()

    def _send(self, tasks: Sequence[Task], outlet: int, pipes: Sequence[int]) -> NoReturn:
        try:
            for pipe in pipes:  # so that writing fails, and this ends, once the command has gone
                os.close(pipe)
            with open(outlet, "wb") as file:
                for task in tasks:
                    try:
                        line = msgspec.json.encode(brief_of(task, self._sources))
                    except Exception:
                        line = b"null"
                    file.write(line + b"\n")
                    file.flush()
        finally:
            os._exit(0)

    def _take(self, tasks: Sequence[Task], pipe: int, pid: int) -> None:
        with open(pipe, "rb") as file:
            for task in tasks:
                try:
                    brief = msgspec.json.decode(file.readline(), type=Brief)
                except msgspec.DecodeError:
                    brief = None
                self._ahead[id(task)].set_result(brief)
        os.waitpid(pid, 0)
