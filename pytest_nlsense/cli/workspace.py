"""`nlsense workspace`: write a folder in which to work on agents, with practice data only."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_nlsense.cli._options import add_pack, add_suite, command_line, pack_options, warn
from pytest_nlsense.errors import NlsenseError, TaskError
from pytest_nlsense.text import count, printable

if TYPE_CHECKING:
    from pytest_nlsense.tasks.catalog import Catalog, TaskEntry

_EXAMPLE = """The folder gets briefs, guides, starter agents and practice data,
but no reference, solution or test recording. Run it again to add tasks: no file is replaced.

example:
  nlsense workspace work/ --suite perception
  cd work/ && pytest
  cd .. && pytest --nlsense-agent-dir=work/gen_out
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="a new folder, or an earlier workspace")
    add("tasks", metavar="TASK", nargs="*", help="task names (default: the whole suite)")
    add_suite(parser)
    add("--mode", metavar="M", default="listener", help="the starters' mode (default listener)")
    add_pack(parser)


def run(args: argparse.Namespace) -> int:
    from pytest_nlsense.case.context import open_catalog, open_executor
    from pytest_nlsense.case.reference import NoModel
    from pytest_nlsense.case.settings import Settings
    from pytest_nlsense.progress import Progress
    from pytest_nlsense.scaffold.workspace import Workspace

    registry, catalog = open_catalog(args.pack)
    entries, mode = _select(args, catalog), registry.mode(args.mode).name
    problems = []
    with open_executor(Settings(download=False)) as executor, Progress() as progress:
        workspace = Workspace(args.folder, registry, executor, mode)
        progress.start("tasks", len(entries))
        for entry in entries:
            try:
                workspace.add(entry)
            except NoModel:
                problems.append(f"{entry.name} is left out: its reference calls a model.")
            except TaskError as error:
                problems.append(f"{entry.name} is left out: {error}")
            progress.advance()
    tasks = workspace.finish()
    for problem in problems:
        warn(problem)
    if not tasks:
        raise NlsenseError("No task could be added, so nothing was written.")
    print(printable(f"Wrote {count(len(tasks), 'task')} to {args.folder}. Start at its README.md."))
    if exposed := sum(not (task.sample or task.recordings) for task in tasks):
        print(
            f"For {exposed} of them, which have no `sample` or `recordings`, "
            "the practice data is also the data that they are judged on."
        )
    agents = str(args.folder / "gen_out")
    judge = command_line(["pytest", f"--nlsense-agent-dir={agents}", *pack_options(args.pack)])
    print(f"To practise, run pytest in that folder. To judge its agents, run this here:\n  {judge}")
    return 1 if problems else 0


def _select(args: argparse.Namespace, catalog: "Catalog") -> "list[TaskEntry]":
    from pytest_nlsense.tasks.suites import named_suites

    if args.tasks and args.suite:
        raise NlsenseError("--suite chooses the tasks, so it does not go with a TASK.")
    if args.tasks:
        return list(dict.fromkeys(map(catalog.find, args.tasks)))
    suites = named_suites(args.suite) or ["core"]
    # A task with a solver tests a model, not an agent.
    entries = [each for each in catalog.tasks(suites) if not (each.task and each.task.solver)]
    if not entries:
        raise NlsenseError(f"There is no task in the {suites[0]} suite. Name another --suite.")
    return entries
