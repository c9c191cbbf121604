"""The choices that hold for a whole run."""

import os
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.errors import NlsenseError, did_you_mean
from pytest_nlsense.gateway.settings import ModelSettings
from pytest_nlsense.tasks.task import MOST_LIMITS, Limits

Isolation = Literal["auto", "strict", "off"]


class Settings(Struct, frozen=True, kw_only=True):
    """None leaves a value to the task."""

    metric: str | None = None
    threshold: float | None = None
    timeout: float | None = None
    memory: int | None = None
    model_calls: int | None = None
    output_items: int | None = None
    isolation: Isolation = "auto"
    paths: tuple[str, ...] = ()  # readable and importable in the sandbox
    private: tuple[str, ...] = ()  # never readable: packs, agent folders, reports
    models: ModelSettings = ModelSettings()
    download: bool = True
    update: bool = False  # a clean output passes, to be stored as the expected one
    full_diff: bool = False
    for_report: bool = False  # also work out what only reports show

    def __post_init__(self) -> None:
        for name, most in {"threshold": 1, **MOST_LIMITS}.items():
            value, may_be_zero = getattr(self, name), name in ("threshold", "model_calls")
            if value is None:
                continue
            is_whole = name in ("memory", "model_calls", "output_items")
            is_number = type(value) is int or (type(value) is float and not is_whole)
            if is_number and 0 <= value <= most and (value or may_be_zero):
                continue
            raise NlsenseError(
                f"--nlsense-{name.replace('_', '-')} must be a {'whole ' * is_whole}number "
                f"{'from' if may_be_zero else 'above'} 0, at most {most:,.0f}, not {value!r}."
            )
        if self.isolation not in (choices := ("auto", "strict", "off")):
            hint = did_you_mean(str(self.isolation), choices)
            raise NlsenseError(f"--nlsense-isolation cannot be {self.isolation!r}. {hint}")
        for path in self.paths:
            if not os.path.exists(path):
                raise NlsenseError(f"--nlsense-path names {path}, which does not exist.")
            if not path.isprintable():
                raise NlsenseError(f"--nlsense-path names {path!a}, which is not text. Rename it.")

    def limits(self, own: Limits) -> Limits:
        given = {name: getattr(self, name) for name in MOST_LIMITS}
        return replace(own, **{name: value for name, value in given.items() if value is not None})

    def reference_limits(self, own: Limits) -> Limits:
        """A stricter limit is meant for the agents: it must not break the task."""
        raised = self.limits(own)
        return Limits(**{n: max(getattr(own, n), getattr(raised, n)) for n in MOST_LIMITS})


def absolute_paths(paths: Iterable[str | os.PathLike[str] | None]) -> tuple[str, ...]:
    """For `Settings.private`: those that were given, fixed against a later change of folder."""
    return tuple(dict.fromkeys(os.path.abspath(path) for path in paths if path))
