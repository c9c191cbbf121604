"""Implement `--nlsense-update`: store an agent's output as its task's expected output."""

import os
from collections import Counter
from pathlib import Path

from pytest_nlsense.case.definition import Case
from pytest_nlsense.case.stored_items import due_field, items_to_store
from pytest_nlsense.data.expected import read_expected, write_expected
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.result import CaseResult
from pytest_nlsense.tasks.task import Task
from pytest_nlsense.text import count, shown_path


class SnapshotWriter:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._tasks: dict[str, Task] = {}

    def validate(self, cases: list[Case]) -> None:
        """Check, before any case runs, that each file would be written by exactly one case."""
        storable = [case for case in cases if any(output.path for output in case.task.outputs)]
        if not storable:
            raise NlsenseError(
                "--nlsense-update has nowhere to write. Give each output of the task a file, "
                "such as `source: ./expected.jsonl`."
            )
        for name, number in Counter(case.task.name for case in storable).items():
            if number > 1:
                ids = ", ".join([case.id for case in storable if case.task.name == name][:3])
                raise NlsenseError(
                    f"--nlsense-update needs one case for a task, and {name} has {number}: {ids}. "
                    "Select one, with -k or by its file."
                )
        paths = Counter(output.path for case in storable for output in case.task.outputs)
        for path in (path for path, number in paths.items() if path and number > 1):
            raise NlsenseError(f"Two outputs share {shown_path(path)}. Give each its own `source`.")
        sources = [each.path for case in cases for each in case.task.inputs if each.path]
        for path in filter(None, paths):
            if any(_reads(source, path) for source in sources):
                raise NlsenseError(
                    f"--nlsense-update would write {shown_path(path)}, which is also an input. "
                    "Give the output a `source` of its own."
                )
        for case in storable:
            _require_times(case)
        self._tasks = {case.task.name: case.task for case in storable}

    def write(self, result: CaseResult) -> None:
        task = self._tasks.get(result.task)
        if task is None or result.resumed:
            return
        if result.status != "passed":
            self.lines.append(
                f"{result.id} did not pass cleanly, so its files were left as they are."
            )
            return
        for output in task.outputs:
            if output.path is None:
                continue
            items = items_to_store(output, result.outputs[output.name], result.emitted[output.name])
            if Path(output.path).exists() and items == read_expected(output):
                self.lines.append(f"{shown_path(output.path)} is unchanged.")
            else:
                write_expected(Path(output.path), items)
                self.lines.append(
                    f"Wrote {count(len(items), 'item')} to {shown_path(output.path)}."
                )
                if items and (name := due_field(output)):
                    self.lines.append(f"Each is due when this agent emitted it: check `{name}`.")
        self.lines += result.message.splitlines()


def _require_times(case: Case) -> None:
    """Refuse to store an output whose deadline needs times that this agent cannot give."""
    for output in (output for output in case.task.outputs if output.path):
        if output.deadline in output.hidden:
            raise NlsenseError(
                f"--nlsense-update cannot fill the hidden field {output.deadline!r}, which holds "
                f"the deadline of {output.name!r}. Write the file yourself, or give the deadline "
                "in seconds."
            )
        if case.mode == "batch" and due_field(output):
            raise NlsenseError(
                f"--nlsense-update stores when each item of {output.name!r} is due, and {case.id} "
                "emits everything at the end. Use an agent of another mode, or add `due: FIELD`."
            )


def _reads(source: str, path: str) -> bool:
    """Return whether an input's file or glob matches `path`, which may not exist yet."""
    source, path = os.path.realpath(source), os.path.realpath(path)
    return source == path or Path(path).match(source)
