"""The contents of `run.json`: everything that the reports need apart from the cases."""

import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense import __version__
from pytest_nlsense.reporting.cost import Origin, Prices
from pytest_nlsense.reporting.json_format import to_strict
from pytest_nlsense.result import FORMAT
from pytest_nlsense.tasks.task import Field, Output, Task

# Recorded only if already imported, because reading package metadata is slow.
_LIBRARIES = ("pytest", "xdist")


class DeclaredInput(Struct, frozen=True, omit_defaults=True):
    name: str
    description: str = ""
    fields: tuple[Field, ...] | None = None


class DeclaredTask(Struct, frozen=True, kw_only=True):
    """A task without its data, hidden fields and paths, so that a report is safe to share."""

    name: str
    suite: str = "core"
    domain: str = ""
    difficulty: str | None = None
    tags: tuple[str, ...] = ()
    description: str = ""
    metric: str = "aligned"
    threshold: float = 1.0
    baselines: dict[str, float] = {}
    uses_model: str | None = None
    has_solver: bool = False
    inputs: tuple[DeclaredInput, ...] = ()
    outputs: tuple[Output, ...] = ()

    @property
    def has_deadline(self) -> bool:
        return any(output.deadline is not None for output in self.outputs)


class JoinedRun(Struct, frozen=True):
    """One of the runs that `nlsense report` joined."""

    name: str
    candidates: tuple[str, ...]
    model: dict[str, Any]


class RunInfo(Struct, frozen=True, kw_only=True):
    """What was selected, and how it was run. `finished` is null until the run ends."""

    format: int = FORMAT
    versions: dict[str, str]
    started: str
    finished: str | None = None
    options: dict[str, Any] = {}
    model: dict[str, Any] = {}
    guards: tuple[str, ...] = ()
    packs: dict[str, str] = {}
    candidates: tuple[str, ...] = ()
    unreadable: tuple[str, ...] = ()
    origins: tuple[Origin, ...] = ()
    prices: Prices | None = None
    joined: tuple[JoinedRun, ...] = ()
    tasks: tuple[DeclaredTask, ...]

    def models_of(self, candidate: str) -> dict[str, str]:
        """Return the models that a candidate's agents could call, by kind."""
        settings = (run.model for run in self.joined if candidate in run.candidates)
        return dict(next(settings, self.model).get("models") or {})


def new_run(
    *,
    tasks: Sequence[Task],
    unreadable: Sequence[str],
    candidates: Sequence[str],
    options: dict[str, Any],
    model: dict[str, Any],
    guards: Sequence[str],
    packs: dict[str, str],
    origins: Sequence[Origin] = (),
    prices: Prices | None = None,
) -> RunInfo:
    """Describe a run that starts now. `unreadable` names tasks whose files are invalid."""
    return RunInfo(
        versions=_versions(),
        started=_now(),
        options=_without_api_keys(options),
        model=_without_api_keys(model),
        guards=tuple(guards),
        packs=dict(packs),
        candidates=tuple(sorted(set(candidates))),
        origins=tuple(origins),
        prices=prices,
        unreadable=tuple(sorted(set(unreadable))),
        tasks=tuple(_declared_task(task) for task in sorted(tasks, key=lambda task: task.name)),
    )


def mark_finished(run: RunInfo) -> RunInfo:
    """Return a copy of `run` with `finished` set to the current time."""
    return replace(run, finished=_now())


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _versions() -> dict[str, str]:
    loaded = {name: getattr(sys.modules.get(name), "__version__", None) for name in _LIBRARIES}
    return {
        "pytest-nlsense": __version__,
        "python": sys.version.split()[0],
        "platform": sys.platform,
        **{name: version for name, version in loaded.items() if version},
    }


def _without_api_keys(settings: dict[str, Any]) -> dict[str, Any]:
    return {
        name: to_strict(value)
        for name, value in settings.items()
        if not name.replace("-", "_").endswith("api_key")
    }


def _declared_task(task: Task) -> DeclaredTask:
    inputs = tuple(
        DeclaredInput(
            stream.name,
            stream.description,
            stream.fields and tuple(field for field in stream.fields if not field.hidden),
        )
        for stream in task.inputs
    )
    return DeclaredTask(
        name=task.name,
        suite=task.suite,
        domain=task.domain,
        difficulty=task.difficulty,
        tags=task.tags,
        description=task.description,
        metric=task.metric,
        threshold=task.threshold,
        baselines=task.baselines,
        uses_model=task.uses_model,
        has_solver=task.solver is not None,
        inputs=inputs,
        outputs=tuple(replace(output, items=None, path=None) for output in task.outputs),
    )
