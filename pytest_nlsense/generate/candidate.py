"""A candidate's folder: its name, its files, and the settings that it was made with."""

import json
import os
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.generate.job import Target
from pytest_nlsense.generate.log import FORMAT, write_json
from pytest_nlsense.tasks.catalog import match_key
from pytest_nlsense.tasks.task import Task

LOG = "_log"
_UNFIT = r'[\x00-\x1f<>"|?*:]' if os.name == "nt" else r"[\x00-\x1f]"


def candidate_name(wanted: str, reserved: Collection[str]) -> str:
    """The nearest name that pytest reads back from folders. `reserved` has the modes and domains.

    pytest passes over a folder that starts with `_` or `.`, and drops one with a reserved name.
    """
    parts = (part.strip().lstrip("._ ") for part in re.split(r"[/\\]", wanted))
    *above, last = [re.sub(_UNFIT, "_", part) for part in parts if part] or ["model"]
    name = "".join(part + ("-" if match_key(part) in reserved else "/") for part in above)
    return name + last + "-agents" * (match_key(last) in reserved)


class Candidate:
    def __init__(self, folder: Path, modes: Collection[str]) -> None:
        self.folder = folder
        self._modes = modes
        self._record = folder / LOG / "settings.json"

    def targets(self, tasks: Iterable[Task], modes: Sequence[str], samples: int) -> list[Target]:
        """Sample by sample, so that a run that is cut short has covered the most tasks."""
        targets, tasks = [], list(tasks)
        for sample in range(1, samples + 1) if samples > 1 else [None]:
            for task in tasks:
                stem = task.agent if sample is None else f"{task.agent}.{sample}"
                for mode in modes:
                    path = self.folder / mode / f"{stem}.py"
                    log = self.folder / LOG / mode / f"{stem}.json"
                    targets.append(Target(task, mode, sample, path, log))
        return targets

    def outdated(self, settings: dict[str, Any], replaced: Collection[Path]) -> list[Path]:
        """The agents that were made with other settings. Raises unless all will be replaced."""
        agents = [file for mode in self._modes for file in (self.folder / mode).glob("[!_.]*.py")]
        earlier = self._earlier_settings() if agents else None
        if earlier is None or earlier == settings:
            return []
        if set(agents) <= set(replaced):
            return agents
        changes = "; ".join(
            f"{key} was {json.dumps(earlier.get(key))}, and is now {json.dumps(settings.get(key))}"
            for key in settings | earlier
            if earlier.get(key) != settings.get(key)
        )
        raise NlsenseError(
            f"The agents in {self.folder} were made with other settings: {changes}. One candidate "
            "must not mix them. Use the same settings, or another --candidate NAME, or replace "
            "every one of its agents with --force."
        )

    def begin(self, settings: dict[str, Any], outdated: Iterable[Path]) -> None:
        """Set the outdated agents aside first, so that an outage cannot leave a mixture."""
        for file in outdated:
            aside = self.folder / LOG / "previous" / file.relative_to(self.folder)
            try:
                aside.parent.mkdir(parents=True, exist_ok=True)
                file.replace(aside)
            except OSError as error:
                raise NlsenseError(f"{file} cannot be moved: {error.strerror}.") from None
        write_json(self._record, {"format": FORMAT, **settings})

    def _earlier_settings(self) -> dict[str, Any] | None:
        try:
            earlier = dict(json.loads(self._record.read_bytes()))
        except FileNotFoundError:
            return None
        except (OSError, ValueError, TypeError):
            earlier = {}
        if earlier.pop("format", None) != FORMAT:
            raise NlsenseError(
                f"{self._record} is damaged, or from a newer pytest-nlsense, so the settings of "
                "its agents are unknown. Use another --candidate NAME, or delete that file."
            )
        return earlier
