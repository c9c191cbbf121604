"""List the cases of a run. The list is deterministic, so all xdist workers collect the same."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from pytest_nlsense.agents.discovery import agent_files, match_agents
from pytest_nlsense.agents.source import Submission
from pytest_nlsense.case.definition import Case, mode_of
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.settings import NO_MODEL
from pytest_nlsense.plugin import options
from pytest_nlsense.plugin.selection import Selection
from pytest_nlsense.plugin.state import State
from pytest_nlsense.tasks.catalog import TaskEntry
from pytest_nlsense.tasks.suites import named_suites
from pytest_nlsense.text import shown_path

_NO_MODE = "any"


class TaskPlan(Struct, frozen=True):
    """A selected task. `absent` holds a `missing` case for each candidate with no agent for it."""

    entry: TaskEntry
    cases: list[Case]
    absent: list[Case]


class RunPlan(Struct, frozen=True):
    tasks: list[TaskPlan]
    warnings: list[str]


def make_plan(state: State, submissions: list[Submission], selection: Selection) -> RunPlan:
    config, catalog, registry = state.config, state.catalog, state.registry
    files = [file for folder in state.agent_dirs for file in agent_files(folder)]
    matches = match_agents(files, submissions, catalog, registry.modes)
    by_task = matches.by_task
    if (files or submissions) and not by_task:
        packs = ", ".join(pack.name for pack in catalog.packs)
        raise NlsenseError(
            f"No agent matches a task of the pack {packs}. `nlsense list` names the tasks, and "
            "--nlsense-pack picks another pack.\n" + "\n".join(matches.unmatched[:10])
        )
    evaluated = _add_solvers(state, by_task)
    wanted_modes = {registry.mode(name).name for name in options.words(config, "mode")}
    runs = [(seed, repeat) for seed in _seeds(state) for repeat in range(_repeats(state))]
    cases: dict[str, list[Case]] = {}
    suites = _suites(state, by_task)
    entries = [
        entry
        for entry in catalog.tasks()
        if selection.takes_task(entry) and (entry.is_in(suites) or entry.name in evaluated)
    ]
    if not files and not submissions:
        entries = [entry for entry in entries if entry.name in evaluated]
    for entry in entries:
        agents = [agent for agent in by_task.get(entry.name, ()) if selection.takes_agent(agent)]
        found = _cases(entry, agents, wanted_modes, runs, state)
        cases[entry.name] = sorted(_require_unique_ids(found), key=_sort_key)
    candidates = sorted({case.agent.candidate for each in cases.values() for case in each})
    candidates = candidates or sorted({a.candidate for each in by_task.values() for a in each})
    plans = []
    for entry in entries:
        task = entry.task
        if task and task.solver and entry.name not in by_task and not selection.names_task(entry):
            continue
        present = {case.agent.candidate for case in cases[entry.name]}
        absent = [
            Case(task, Submission(task=task.agent, candidate=name), _NO_MODE)
            for name in candidates
            if task and name not in present
        ]
        selected = [case for case in cases[entry.name] if selection.takes_case(entry, case.id)]
        missing = [case for case in absent if selection.takes_case(entry, case.id)]
        plans.append(TaskPlan(entry, selected, missing))
    return RunPlan(plans, matches.unmatched)


def _suites(state: State, by_task: dict[str, list[Submission]]) -> Collection[str]:
    """Return the suites that the options name, or else those for which there is an agent."""
    tasks = (entry.task for entry in state.catalog.tasks() if entry.name in by_task)
    attempted = sorted({task.suite for task in tasks if task})
    named = named_suites(options.words(state.config, "suite"))
    if named and attempted and not set(named) & set(attempted):
        raise NlsenseError(
            f"No agent is for a task of the {named[0]} suite: they are all for {attempted[0]}. "
            f"`nlsense list --suite {named[0]}` names its tasks."
        )
    return named or attempted or ["core"]


def _cases(
    entry: TaskEntry,
    agents: list[Submission],
    wanted_modes: set[str],
    runs: list[tuple[int, int]],
    state: State,
) -> Iterator[Case]:
    for agent in agents if entry.task else ():
        mode = mode_of(agent, state.registry)
        if not wanted_modes or mode in wanted_modes:
            yield from (Case(entry.require(), agent, mode, seed, repeat) for seed, repeat in runs)


def _sort_key(case: Case) -> tuple[int, str, str, int, int]:
    """Sort by seed first, so that each sample of the data is prepared once."""
    sample = -1 if case.agent.sample is None else case.agent.sample
    return case.seed, case.agent.candidate, case.mode, sample, case.repeat


def _require_unique_ids(cases: Iterator[Case]) -> list[Case]:
    by_id: dict[str, Case] = {}
    for case in cases:
        other = by_id.setdefault(case.id, case)
        if other is not case:
            locations = (shown_path(each.agent.path or "a hook's code") for each in (other, case))
            raise NlsenseError(
                f"Two agents would both be the case {case.id}: {' and '.join(locations)}. Number "
                f"them as samples ({case.task.agent}.1.py), or give each a candidate's folder."
            )
    return list(by_id.values())


def _add_solvers(state: State, by_task: dict[str, list[Submission]]) -> set[str]:
    """Add the solver of each --nlsense-eval task as an agent, with the model as its candidate."""
    evaluated = set()
    for name in options.words(state.config, "eval"):
        entry = state.catalog.find_or_builtin(name)
        task, model = entry.require(), state.settings.models.name
        if task.solver is None:
            raise NlsenseError(f"--nlsense-eval needs a task with a `solver`, and {name} has none.")
        if model is None:
            raise NlsenseError(f"--nlsense-eval tests a model. {NO_MODEL}")
        if task.name not in evaluated:
            solver = Submission(task=task.agent, candidate=model, path=task.solver)
            by_task.setdefault(task.name, []).append(solver)
        evaluated.add(task.name)
    return evaluated


def _seeds(state: State) -> list[int]:
    words = options.words(state.config, "seed") or ["0"]
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) < 19):
            raise NlsenseError(
                f"--nlsense-seed takes whole numbers from 0, such as 0,1,2, not {word!r}."
            )
    return sorted(set(map(int, words)))


def _repeats(state: State) -> int:
    repeats = options.number(state.config, "repeat", int)
    if repeats is not None and not 1 <= repeats <= 1_000_000:
        raise NlsenseError(f"--nlsense-repeat must be from 1 to a million, not {repeats}.")
    return repeats or 1
