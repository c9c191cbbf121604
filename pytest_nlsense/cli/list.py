"""`nlsense list`: list the tasks."""

import argparse
import shutil
import sys
from typing import TYPE_CHECKING

from pytest_nlsense.cli._options import add_pack, add_suite, print_json, warn
from pytest_nlsense.text import count, printable, shorten

if TYPE_CHECKING:
    from pytest_nlsense.tasks.task import Task

_EXAMPLE = """Invalid task files are reported on standard error. The others are still listed.

example:
  nlsense list
  nlsense list --suite perception
  nlsense list --pack builtin --pack my_pack/ --json
"""
_KEYS = ("name", "suite", "domain", "difficulty", "tags", "uses_model", "description")
_HEADINGS = ("name", "domain", "difficulty", "model", "tags", "description")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    parser.add_argument("--json", action="store_true", help=f"print JSON: {', '.join(_KEYS)}")
    add_suite(parser)
    add_pack(parser)


def run(args: argparse.Namespace) -> int:
    from pytest_nlsense.case.context import open_catalog
    from pytest_nlsense.tasks.suites import SUITES, named_suites

    catalog, suites = open_catalog(args.pack)[1], named_suites(args.suite) or ["core"]
    entries = catalog.tasks(suites)
    tasks = [entry.task for entry in entries if entry.task]
    if args.json:
        print_json([{key: getattr(task, key) for key in _KEYS} for task in tasks])
    else:
        print(*_table(tasks), sep="\n")
        print(f"\n{count(len(tasks), 'task')}. For a task's brief: nlsense show NAME")
        for suite in (suite for suite in SUITES if suite not in suites):
            if others := sum(bool(entry.task) for entry in catalog.tasks([suite])):
                print(f"The {suite} suite has {others} more: nlsense list --suite {suite}")
    for entry in entries:
        if entry.task is None:
            warn(entry.problem)
    return 0


def _table(tasks: "list[Task]") -> list[str]:
    """Format one line per task. Lines are truncated in a terminal, but not in a pipe."""
    rows = [list(_HEADINGS), *map(_row, tasks)]
    widths = [max(len(row[column]) for row in rows) for column in range(len(_HEADINGS))]
    widths[-2] = min(widths[-2], 32)  # one task's many tags must not push out every description
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    if not sys.stdout.isatty():
        return lines
    width = max(shutil.get_terminal_size().columns, widths[0] + 5)
    return [shorten(line, width) for line in lines]


def _row(task: "Task") -> list[str]:
    cells = (task.name, task.domain, task.difficulty, task.uses_model, ",".join(task.tags))
    return [" ".join(printable(cell or "-").split()) for cell in (*cells, task.description)]
