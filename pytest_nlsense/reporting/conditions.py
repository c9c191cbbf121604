"""Name the conditions of a run, which every export carries, and check that two runs agree."""

from collections.abc import Iterable, Mapping, Sequence

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting.formatting import UNKNOWN, format_names
from pytest_nlsense.reporting.run_info import RunInfo
from pytest_nlsense.result import CaseResult
from pytest_nlsense.text import one_line

_DIGEST_CHARS = 12


def run_conditions(run: RunInfo, cases: Sequence[CaseResult]) -> dict[str, str]:
    packs = (f"{name} {digest[:_DIGEST_CHARS]}" for name, digest in run.packs.items())
    return {
        "metric": _listed(case.metric for case in cases),
        "seeds": ", ".join(map(str, sorted({case.seed for case in cases}))) or UNKNOWN,
        "suite": _listed(task.suite for task in run.tasks),
        "split": run.options.get("split") or "test",
        "deadlines": "on" if run.options.get("deadlines") else "off",
        "pack": _listed(packs),
    }


def splits_of(cases: Iterable[CaseResult]) -> dict[str, str]:
    """Return the split that each task with recordings ran on."""
    return {case.task: case.split for case in cases if case.split}


def require_same_splits(
    first: Mapping[str, str], second: Mapping[str, str], names: tuple[str, str]
) -> None:
    """Refuse to compare two runs that scored a task on different recordings."""
    if tasks := [task for task in first if second.get(task, first[task]) != first[task]]:
        one, other = (one_line(splits[tasks[0]]) for splits in (first, second))
        raise NlsenseError(
            f"{names[0]} has the {one} split of {format_names(tasks)}, and {names[1]} has the "
            f"{other} split. They share no recording, so their scores cannot be compared. "
            "Make both runs with the same --nlsense-split."
        )


def _listed(names: Iterable[str | None]) -> str:
    return ", ".join(sorted(set(filter(None, names)))) or UNKNOWN
