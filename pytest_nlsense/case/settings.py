"""The settings of a run, and their validation."""

import os
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.errors import NlsenseError, did_you_mean
from pytest_nlsense.gateway.settings import ModelSettings
from pytest_nlsense.tasks.suites import SPLITS, Split
from pytest_nlsense.tasks.task import MAX_LIMITS, Limits, Task

Isolation = Literal["auto", "strict", "off"]


class Settings(Struct, frozen=True, kw_only=True):
    """A run's options. Where a value is None, each task's own value applies."""

    metric: str | None = None
    threshold: float | None = None
    deadlines: bool = True
    timeout: float | None = None
    memory: int | None = None
    model_calls: int | None = None
    output_items: int | None = None
    split: Split = "test"
    isolation: Isolation = "auto"
    paths: tuple[str, ...] = ()  # readable and importable in the sandbox
    private: tuple[str, ...] = ()  # never readable: packs, agent folders, reports
    models: ModelSettings = ModelSettings()
    download: bool = True
    update: bool = False  # accept an agent's output as the new expected output
    full_diff: bool = False
    shows_media_paths: bool = False  # in failures. Never for a prompt: a name may be a label
    for_report: bool = False  # also compute the details that only reports show

    def __post_init__(self) -> None:
        for name, maximum in {"threshold": 1, **MAX_LIMITS}.items():
            value, may_be_zero = getattr(self, name), name in ("threshold", "model_calls")
            if value is None:
                continue
            is_whole = name in ("memory", "model_calls", "output_items")
            is_number = type(value) is int or (type(value) is float and not is_whole)
            if is_number and 0 <= value <= maximum and (value or may_be_zero):
                continue
            kind = "a whole number" if is_whole else "a number"
            raise NlsenseError(
                f"--nlsense-{name.replace('_', '-')} must be {kind} "
                f"{'from' if may_be_zero else 'above'} 0, at most {maximum:,.0f}, not {value!r}."
            )
        if type(self.deadlines) is not bool:
            raise NlsenseError(f"deadlines must be True or False, not {self.deadlines!r}.")
        if self.isolation not in (choices := ("auto", "strict", "off")):
            hint = did_you_mean(str(self.isolation), choices)
            raise NlsenseError(f"--nlsense-isolation cannot be {self.isolation!r}. {hint}")
        if self.split not in SPLITS:
            hint = did_you_mean(str(self.split), SPLITS)
            raise NlsenseError(f"--nlsense-split cannot be {self.split!r}. {hint}")
        for path in self.paths:
            if not os.path.exists(path):
                raise NlsenseError(f"--nlsense-path names {path}, which does not exist.")
            if not path.isprintable():
                raise NlsenseError(f"--nlsense-path names {path!a}, which is not text. Rename it.")

    def metric_for(self, task: Task) -> str:
        return self.metric or task.metric

    def threshold_for(self, task: Task) -> float:
        return task.threshold if self.threshold is None else self.threshold

    def is_timed(self, mode: str) -> bool:
        """Return whether an agent of this mode is judged against deadlines."""
        return self.deadlines and mode != "batch"

    def limits(self, own: Limits) -> Limits:
        """Return a task's limits with this run's overrides applied."""
        given = {name: getattr(self, name) for name in MAX_LIMITS}
        return replace(own, **{name: value for name, value in given.items() if value is not None})

    def reference_limits(self, own: Limits) -> Limits:
        """Apply only the overrides that raise a limit: a lower one must not break the task."""
        raised = self.limits(own)
        return Limits(**{n: max(getattr(own, n), getattr(raised, n)) for n in MAX_LIMITS})


def absolute_paths(paths: Iterable[str | os.PathLike[str] | None]) -> tuple[str, ...]:
    """Make paths absolute, so that a later chdir is harmless. Drop None and duplicates."""
    return tuple(dict.fromkeys(os.path.abspath(path) for path in paths if path))
