"""A candidate's folder: its name, its files, and the settings that its agents were made with."""

import json
import os
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.generate.job import Target
from pytest_nlsense.generate.log import FORMAT, LOG_FOLDER, write_json
from pytest_nlsense.generate.settings import GenerationSettings
from pytest_nlsense.tasks.catalog import match_key
from pytest_nlsense.tasks.task import Task

_INVALID_IN_NAME = r'[\x00-\x1f<>"|?*:]' if os.name == "nt" else r"[\x00-\x1f]"


def candidate_name(wanted: str, reserved: Collection[str]) -> str:
    """Return the closest name that agent discovery would read back from the folder path.

    Discovery skips a folder that starts with `_` or `.`, and leaves a `reserved` folder (a mode or
    a domain) out of the name.
    """
    parts = (part.strip().lstrip("._ ") for part in re.split(r"[/\\]", wanted))
    *parents, last = [re.sub(_INVALID_IN_NAME, "_", part) for part in parts if part] or ["model"]
    name = "".join(part + ("-" if match_key(part) in reserved else "/") for part in parents)
    return name + (f"{last}-agents" if match_key(last) in reserved else last)


class Candidate:
    """A candidate's folder, as one run of `nlsense generate` finds it."""

    def __init__(self, folder: Path, modes: Collection[str], settings: GenerationSettings) -> None:
        self.folder = folder
        self.outdated: list[Path] = []  # agents with other settings, which this run replaces
        self.keeps_old_prompts = False  # it keeps agents that came from another version's prompts
        self._modes = modes
        self._settings = settings
        self._settings_file = folder / LOG_FOLDER / "settings.json"

    def targets(self, tasks: Iterable[Task], modes: Sequence[str], samples: int) -> list[Target]:
        """List the files to write, by sample, so that an interrupted run covers the most tasks."""
        targets, tasks = [], list(tasks)
        for sample in range(1, samples + 1) if samples > 1 else [None]:
            for task in tasks:
                stem = task.agent if sample is None else f"{task.agent}.{sample}"
                for mode in modes:
                    path = self.folder / mode / f"{stem}.py"
                    log = self.folder / LOG_FOLDER / mode / f"{stem}.json"
                    targets.append(Target(task, mode, sample, path, log))
        return targets

    def check_settings(self, replaced: Collection[Path]) -> None:
        """Compare the existing agents' settings with this run's.

        Raises if the user changed a setting, unless every agent is to be `replaced`.
        """
        agents = [file for mode in self._modes for file in (self.folder / mode).glob("[!_.]*.py")]
        stored = self._stored_settings() if agents else None
        if stored is None:
            return
        changes = self._settings.user_changes(stored)
        if not changes and self._settings.has_same_prompts(stored):
            return
        if set(agents) <= set(replaced):
            self.outdated = agents
        elif changes:
            raise NlsenseError(
                f"The agents in {self.folder} were made with other settings: {'; '.join(changes)}. "
                "One candidate must not mix settings. Use the same ones, or another "
                "--candidate NAME, or replace all of its agents with --force."
            )
        else:
            self.keeps_old_prompts = True

    def begin(self) -> None:
        """Move outdated agents away before the first request, so an outage cannot leave a mix."""
        for file in self.outdated:
            backup = self.folder / LOG_FOLDER / "previous" / file.relative_to(self.folder)
            try:
                backup.parent.mkdir(parents=True, exist_ok=True)
                file.replace(backup)
            except OSError as error:
                raise NlsenseError(f"{file} cannot be moved: {error.strerror}.") from None
        if not self.keeps_old_prompts:  # else the file still describes its oldest agents
            write_json(self._settings_file, {"format": FORMAT, **self._settings.record})

    def _stored_settings(self) -> dict[str, Any] | None:
        try:
            stored = dict(json.loads(self._settings_file.read_bytes()))
        except FileNotFoundError:
            return None
        except (OSError, ValueError, TypeError):
            stored = {}
        if stored.pop("format", None) != FORMAT:
            raise NlsenseError(
                f"{self._settings_file} is damaged, or from a newer pytest-nlsense, so the "
                "settings of its agents are unknown. Use another --candidate NAME, or delete "
                "that file."
            )
        return stored
