"""Write recorded tasks into a pack, after trying each one in a temporary pack."""

import os
from pathlib import Path
from typing import Any

from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.prepared import PreparedTask, prepare
from pytest_nlsense.case.reference import NoModel, run_reference
from pytest_nlsense.errors import TaskError
from pytest_nlsense.importer.checkout import commit_of
from pytest_nlsense.importer.files import first_conflict, write_files
from pytest_nlsense.importer.messages import RecordedTask, Unconvertible
from pytest_nlsense.importer.task_files import TaskFiles
from pytest_nlsense.registry import Registry
from pytest_nlsense.tasks.catalog import TaskEntry
from pytest_nlsense.tasks.packs import Pack
from pytest_nlsense.tasks.task import ARRIVAL_FIELD
from pytest_nlsense.text import shown_path

_NOTICE = """\
# Tasks from ChainStream

`nlsense import chainstream` converted these tasks from a checkout of MobileLLM/ChainStream,
{commit}.

Their descriptions and references are the checkout's own text, under its licence{licence}.
Their data comes from third parties, on terms that the checkout does not state. Check those before
you share this pack.
"""


class PackWriter:
    def __init__(
        self, out: Path, work: Path, registry: Registry, executor: Executor, metric: str | None
    ) -> None:
        self.model_tasks = 0
        self._out = out
        self._work = work
        self._registry = registry
        self._executor = executor
        self._metric = metric

    def add(self, task: RecordedTask, overwrite: bool) -> list[str]:
        """Write a task, and return its warnings. Raise Unconvertible if it cannot be written."""
        files = TaskFiles(task, self._metric)
        media = {
            path: (self._work / path.removeprefix("raw_data/")).read_bytes()
            for path in sorted(files.media_paths())
        }
        trial = self._work / "trial"
        write_files(trial, media | files.contents())
        uses_model, warnings = self._try(task, TaskEntry(trial / files.task_path, Pack(trial)))
        contents = media | files.contents(uses_model)
        if not overwrite and (conflict := first_conflict(self._out, contents)):
            raise Unconvertible(
                f"would replace {shown_path(conflict)}, which differs. To replace it, pass --force."
            )
        write_files(self._out, contents)
        self.model_tasks += uses_model is not None
        return [_moved(warning, trial, self._out) for warning in warnings]

    def add_credit(self, checkout: Path) -> None:
        commit, licence = commit_of(checkout), checkout / "LICENSE"
        files = {"LICENSE.chainstream": licence.read_bytes()} if licence.is_file() else {}
        notice = _NOTICE.format(
            commit=f"at commit {commit}" if commit else "whose commit is unknown",
            licence=", which is copied in LICENSE.chainstream" if files else "",
        )
        write_files(self._out, files | {"CHAINSTREAM.md": notice.encode()})

    def _try(self, task: RecordedTask, entry: TaskEntry) -> tuple[str | None, list[str]]:
        """Read the task back, and run its reference to learn which kind of model it needs."""
        if not task.reference.strip():
            raise Unconvertible("has no reference. Put an agent's source in its `agent_example`.")
        try:
            prepared = prepare(entry.require(), 0, self._registry, self._executor.settings)
        except TaskError as error:
            problem = _moved(str(error), entry.pack.root, self._out)
            raise Unconvertible(f"does not fit in a task file: {problem}") from None
        warnings = _input_changes(task, prepared)
        try:
            outputs = run_reference(prepared, self._executor).outputs
        except NoModel:
            kinds = {kind for keys in task.media.values() for kind in keys.values()}
            return "image" if kinds - {"audio"} else "audio" if kinds else "text", warnings
        except TaskError as error:
            cause = str(error).partition("\n")[0]  # running the task shows the rest
            return None, [*warnings, f"its cases are `broken` until you fix this. {cause}"]
        items = [item for stream in outputs.values() for item in stream]
        if not items:
            warnings.append("its reference emits nothing, so an agent that does nothing passes.")
        if any(isinstance(item, dict) and ARRIVAL_FIELD in item for item in items):
            warnings.append(
                f"its reference emits the hidden field {ARRIVAL_FIELD}. Make it leave that out."
            )
        return None, warnings


def _input_changes(task: RecordedTask, prepared: PreparedTask) -> list[str]:
    """Describe the first input that an agent would not get as the task sent it."""
    for index, sent in enumerate(task.sent):
        stream, item = prepared.visible_input(index)
        media = task.media.get(sent.stream, {})
        if stream != sent.stream or _without(item, media) != _without(sent.item, media):
            return [
                f"input item {index + 1}, on {sent.stream!r}, is not as the task sent it. "
                "Beside an image or a sound, a key that only some items have is None in the others."
            ]
    return []


def _without(item: Any, keys: dict[str, str]) -> Any:
    return {key: item[key] for key in item if key not in keys} if isinstance(item, dict) else item


def _moved(text: str, trial: Path, out: Path) -> str:
    return text.replace(shown_path(trial) + os.sep, os.path.join(shown_path(out), ""))
