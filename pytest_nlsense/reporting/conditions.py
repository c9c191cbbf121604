"""Name the conditions of a run. Every export carries them."""

from collections.abc import Iterable, Sequence

from pytest_nlsense.reporting.formatting import UNKNOWN
from pytest_nlsense.reporting.run_info import RunInfo
from pytest_nlsense.result import CaseResult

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


def _listed(names: Iterable[str | None]) -> str:
    return ", ".join(sorted(set(filter(None, names)))) or UNKNOWN
