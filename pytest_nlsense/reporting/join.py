"""Join several runs into one, if their figures can be compared."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from msgspec.structs import replace

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting.cost import Prices
from pytest_nlsense.reporting.formatting import format_names
from pytest_nlsense.reporting.journal import JournalEntry
from pytest_nlsense.reporting.run_info import JoinedRun, RunInfo
from pytest_nlsense.result import CaseResult
from pytest_nlsense.text import one_line

# The options that can change a verdict, whichever the candidate.
_SHARED_OPTIONS = ("threshold", "timeout", "memory", "model_calls", "output_items", "limit")


class StoredRun(NamedTuple):
    name: str  # as the user typed it
    info: RunInfo
    entries: list[JournalEntry]


def join_runs(runs: Sequence[StoredRun]) -> StoredRun:
    """Join `runs`, or raise an error that names two that cannot be compared.

    A candidate whose runs share no agent, as when each took some of the tasks, stays one
    candidate. Otherwise each of its runs becomes a candidate, named `RUN/CANDIDATE`.
    """
    if len(runs) == 1:
        return runs[0]
    for pair in combinations(runs, 2):
        _check_conditions(*pair)
    runs = _rename_repeated_candidates(runs)
    _check_tasks(runs)
    infos = [run.info for run in runs]
    first, ends = infos[0], [info.finished for info in infos if info.finished]
    tasks = {task.name: task for info in infos for task in info.tasks}
    info = replace(
        first,
        started=min(info.started for info in infos),
        finished=max(ends) if len(ends) == len(infos) else None,
        options=_common([info.options for info in infos]) | {"seed": first.options.get("seed")},
        model=_common([info.model for info in infos]),
        guards=tuple(name for name in first.guards if all(name in info.guards for info in infos)),
        candidates=tuple(sorted({name for info in infos for name in info.candidates})),
        unreadable=tuple(sorted({name for info in infos for name in info.unreadable})),
        tasks=tuple(tasks[name] for name in sorted(tasks)),
        origins=tuple(origin for info in infos for origin in info.origins),
        prices=_common_prices(runs),
        joined=tuple(
            part
            for run in runs
            for part in run.info.joined
            or [JoinedRun(run.name, run.info.candidates, run.info.model)]
        ),
    )
    entries = [entry for run in runs for entry in run.entries]
    return StoredRun(", ".join(run.name for run in runs), info, entries)


def _conditions(run: RunInfo, has_deadlines: bool) -> dict[str, object]:
    options = run.options
    return {
        "the digests of the packs": sorted(digest[:12] for digest in run.packs.values()),
        "the metric": options.get("metric"),
        "the seeds": options.get("seed") or [0],
        "the repeats": options.get("repeat") or 1,
        "the split": options.get("split") or "test",
        "deadlines": "on" if has_deadlines and options.get("deadlines") else "off",
        **{f"the {name} option": options.get(name) for name in _SHARED_OPTIONS},
    }


def _check_conditions(first: StoredRun, second: StoredRun) -> None:
    has_deadlines = any(task.has_deadline for task in (*first.info.tasks, *second.info.tasks))
    a, b = (_conditions(run.info, has_deadlines) for run in (first, second))
    if differences := [
        f"{name} ({_shown(a[name])} and {_shown(b[name])})" for name in a if a[name] != b[name]
    ]:
        raise NlsenseError(
            f"{first.name} and {second.name} cannot be ranked together. They differ in "
            f"{'; '.join(differences)}. Run one again under the other's conditions."
        )


def _shown(value: object) -> str:
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    return "not set" if value in (None, []) else one_line(text)


def _check_tasks(runs: Sequence[StoredRun]) -> None:
    """Refuse to score a candidate 0 on a task that its run never selected."""
    selected = {run.name: {*run.info.unreadable, *(t.name for t in run.info.tasks)} for run in runs}
    offered: dict[str, set[str]] = defaultdict(set)
    for run in runs:
        for candidate in run.info.candidates:
            offered[candidate] |= selected[run.name]
    for run in runs:
        for candidate in run.info.candidates:
            for other, tasks in selected.items():
                if lacking := tasks - offered[candidate]:
                    raise NlsenseError(
                        f"{run.name} and {other} cannot be ranked together. {other} selected "
                        f"tasks that {one_line(candidate)} was not run on: "
                        f"{format_names(lacking)}. Select the same tasks in each run."
                    )


def _rename_repeated_candidates(runs: Sequence[StoredRun]) -> list[StoredRun]:
    agents = Counter(
        agent
        for run in runs
        for agent in {
            (case.candidate, case.task, case.mode, case.sample)
            for case, _, _ in run.entries
            if case.candidate and case.status != "missing"
        }
    )
    repeated = {agent[0] for agent, number in agents.items() if number > 1}
    return [_renamed(run, {name: f"{run.name}/{name}" for name in repeated}) for run in runs]


def _renamed(run: StoredRun, names: Mapping[str, str]) -> StoredRun:
    def rename(case: CaseResult) -> CaseResult:
        if case.candidate not in names:
            return case
        start = f"{case.task}[{case.mode}-"
        name = names[case.candidate]
        return replace(
            case, candidate=name, id=start + name + case.id[len(start + case.candidate) :]
        )

    def rename_all(candidates: Sequence[str]) -> tuple[str, ...]:
        return tuple(names.get(name, name) for name in candidates)

    info = replace(
        run.info,
        candidates=rename_all(run.info.candidates),
        origins=tuple(
            replace(origin, candidate=names.get(origin.candidate, origin.candidate))
            for origin in run.info.origins
        ),
        joined=tuple(
            replace(part, candidates=rename_all(part.candidates)) for part in run.info.joined
        ),
    )
    return StoredRun(
        run.name, info, [each._replace(case=rename(each.case)) for each in run.entries]
    )


def _common(settings: Sequence[dict[str, Any]]) -> dict[str, Any]:
    first = settings[0]
    return {key: first[key] for key in first if all(s.get(key) == first[key] for s in settings)}


def _common_prices(runs: Sequence[StoredRun]) -> Prices | None:
    priced = [(run.name, run.info.prices) for run in runs if run.info.prices]
    models = {model: price for _, prices in priced for model, price in prices.models.items()}
    for name, prices in priced:
        if prices.currency != priced[-1][1].currency or not prices.models.items() <= models.items():
            raise NlsenseError(
                f"{name} has other prices than a later run. Give one list with --prices FILE."
            )
    return Prices(priced[0][1].currency, models) if priced else None
