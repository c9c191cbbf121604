"""Write a workspace: a folder with everything that an agent's author may see, and nothing else."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from pytest_nlsense.atomic import atomic_write
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.prepared import prepare_recordings
from pytest_nlsense.case.recordings import Recording
from pytest_nlsense.case.reference import run_reference
from pytest_nlsense.data.practice import PRACTICE_SEED, load_brief
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.generate.prompts import Templates
from pytest_nlsense.registry import Registry
from pytest_nlsense.scaffold.credits import credit_files
from pytest_nlsense.scaffold.new_agent import render_agent
from pytest_nlsense.scaffold.practice_pack import Files, practice_files
from pytest_nlsense.tasks.brief import Brief
from pytest_nlsense.tasks.brief_text import brief_text
from pytest_nlsense.tasks.catalog import TaskEntry
from pytest_nlsense.tasks.task import Task
from pytest_nlsense.text import encodable

_MARKER = ".nlsense-workspace"
_MARKER_TEXT = "In this folder, pytest tests gen_out/ on the practice data.\n"
_STARTER_MODES = ("listener", "function", "stream", "batch")


class Workspace:
    """Adds files to a new folder, or to an earlier workspace. It never replaces a file."""

    def __init__(self, folder: Path, registry: Registry, executor: Executor, mode: str) -> None:
        self._folder, self._registry, self._executor, self._mode = folder, registry, executor, mode
        self._briefs: list[Brief] = []
        self._tasks: list[Task] = []
        self._require_own_folder()

    def add(self, entry: TaskEntry) -> None:
        """Add a task. Raises TaskError, or NoModel if its reference needs a model."""
        task, settings = entry.require(), self._executor.settings
        prepared = prepare_recordings(task, PRACTICE_SEED, self._registry, settings, "practice")
        recordings = [Recording(each, run_reference(each, self._executor)) for each in prepared]
        brief = load_brief(task, self._registry.sources)
        texts = {_MARKER: _MARKER_TEXT, f"briefs/{task.name}.md": brief_text(brief) + "\n"}
        mode = next(filter(task.takes_mode, (self._mode, *_STARTER_MODES)), None)
        agents = (self._folder / "gen_out").rglob("*.py")
        if mode and not any(path.stem == task.agent for path in agents):
            texts[f"gen_out/{task.agent}.py"] = render_agent(brief, mode)
        cards = credit_files(task, self._registry.sources)
        self._write(_encoded(texts) | cards | practice_files(entry, recordings))
        self._briefs.append(brief)
        self._tasks.append(task)

    def finish(self) -> Sequence[Task]:
        """Write the guides and the README, and return the tasks that were added."""
        if not self._tasks:
            return []
        templates = Templates()
        inputs = tuple(stream for brief in self._briefs for stream in brief.inputs)
        # A guide is never replaced, so it must also hold for a task with recordings added later.
        values = {
            "task": replace(self._briefs[0], inputs=inputs, uses_model=None, has_recordings=True),
            "framework": "python",
            "may_use_model": any(task.uses_model for task in self._tasks),
        }
        texts = {
            f"guides/{mode}.md": templates.render("guide.md", mode=mode, **values) + "\n"
            for mode in self._registry.modes
            if f"guide_{mode}.md" in templates and any(t.takes_mode(mode) for t in self._tasks)
        }
        readme = Path(__file__).with_name("starters") / "workspace.md"
        self._write(_encoded(texts) | {"README.md": readme.read_bytes()})
        return self._tasks

    def _require_own_folder(self) -> None:
        try:
            is_used = self._folder.exists() and any(self._folder.iterdir())
            if is_used and not (self._folder / _MARKER).is_file():
                raise NlsenseError(
                    f"{self._folder} is not empty, and is not a workspace. Name a new folder."
                )
        except OSError as error:
            raise NlsenseError(f"{self._folder} cannot be used: {error.strerror}.") from None

    def _write(self, files: Files) -> None:
        for name, data in files.items():
            try:
                if not (self._folder / name).exists():
                    atomic_write(self._folder / name, data)
            except OSError as error:
                problem = f"{self._folder / name} cannot be written: {error.strerror}."
                raise NlsenseError(problem) from None


def _encoded(texts: dict[str, str]) -> Files:
    return {name: encodable(text).encode() for name, text in texts.items()}
