"""Benchmark shrinking, on `examples/buggy/` and on one failing mutant of each of 100 references.

Each scenario is also written to a file, which must fail the buggy agent and pass the reference.
With `-v`, each case is listed on standard error.
"""

import random
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from _runs import ROOT, write
from _table import Row, show

from pytest_nlsense import Submission, run_agent
from pytest_nlsense.case.check.mutants import mutants_of
from pytest_nlsense.case.context import open_catalog, open_executor, shared_references
from pytest_nlsense.case.definition import Case, mode_of
from pytest_nlsense.case.prepared import prepare
from pytest_nlsense.case.runner import CaseRunner
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.case.shrink.run import Scenario, shrink_case
from pytest_nlsense.result import CaseResult
from pytest_nlsense.tasks.task import Task

MUTANTS = 100


class Measured(NamedTuple):
    status: str
    before: int
    after: int  # equal to `before` if the case was not shrunk
    seconds: float
    is_written: bool


def run_case(runner: CaseRunner, task: Task, name: str, code: str) -> tuple[Case, CaseResult]:
    agent = Submission(task=task.name, candidate=name, code=code)
    case = Case(task, agent, mode_of(agent, runner.registry))
    return case, runner.run(case).result


def failing_mutants(runner: CaseRunner, tasks: list[Task]) -> Iterator[tuple[Case, CaseResult]]:
    """Yield, for each task, the first of its shuffled mutants that is a mismatch or an error."""
    for task in tasks:
        reference = Path(task.reference or "").read_text("utf-8")
        if run_case(runner, task, "reference", reference)[1].status != "passed":
            continue  # it reads hidden fields
        mutants = list(mutants_of(reference))
        random.Random(task.name).shuffle(mutants)
        for mutant in mutants:
            case, result = run_case(runner, task, "mutant", mutant.source)
            if result.status in ("mismatch", "error"):
                yield case, result
                break


def verify(scenario: Scenario, case: Case, result: CaseResult) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = (
            write(Path(folder, "tasks"), {scenario.file_name: scenario.text}) / scenario.file_name
        )
        buggy = run_agent(file, code=case.agent.code)
        right = run_agent(file, path=case.task.reference)
    assert (buggy.status, right.status) == (result.status, "passed"), (case.id, right.message)


def measure_case(runner: CaseRunner, case: Case, result: CaseResult) -> Measured:
    before = prepare(case.task, 0, runner.registry, runner.settings).feed.length
    started = time.perf_counter()
    shrunk = shrink_case(case, result, runner.registry, runner.executor)
    seconds = time.perf_counter() - started
    if shrunk.scenario:
        verify(shrunk.scenario, case, result)
    after = before if shrunk.size is None else shrunk.size
    if "-v" in sys.argv:
        note = "" if shrunk.scenario else shrunk.message.splitlines()[-1]
        figures = f"{before} -> {after}, {shrunk.trials} trials, {seconds:.2f} s"
        print(f"{case.id}: {result.status}, {figures} {note}", file=sys.stderr)
    return Measured(result.status, before, after, seconds, shrunk.scenario is not None)


def measure() -> list[Row]:
    registry, catalog = open_catalog("builtin")
    tasks = [entry.require() for entry in catalog.tasks(["core"])]
    tasks = [task for task in tasks if task.reference and not task.uses_model]
    random.Random(0).shuffle(tasks)
    with open_executor(Settings(timeout=2)) as executor:
        runner = CaseRunner(registry, executor, shared_references())
        failures = [
            run_case(runner, catalog.find(x.stem).require(), x.parent.name, x.read_text("utf-8"))
            for x in sorted(ROOT.glob("examples/buggy/*/*.py"))
        ]
        mutants = failing_mutants(runner, tasks)
        failures += [next(mutants) for _ in range(MUTANTS)]
        cases = [measure_case(runner, *failure) for failure in failures]
    mismatches = [each for each in cases if each.status == "mismatch"]
    rows = []
    for name, group in (("failing agents", cases), ("mismatches among them", mismatches)):
        work = f"shrinking {len(group)} {name}: median"
        before, after = (median(x.before for x in group), median(x.after for x in group))
        rows.append(Row(f"{work} input that is left, of {before:,.0f} items", after, "items"))
        rows.append(Row(f"{work} time", median(each.seconds for each in group), "s"))
    written = sum(each.is_written for each in cases)
    return [
        *rows,
        Row("shrinking: the slowest case", max(each.seconds for each in cases), "s"),
        Row("shrinking: scenarios that fail the agent and pass the reference", written, "files"),
    ]


if __name__ == "__main__":
    show(measure())
