"""`nlsense import chainstream`: convert a checkout's tasks to a pack."""

import argparse
import os
import tempfile
import textwrap
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from pytest_nlsense.cli._options import command_line
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import count, one_line, printable

SUMMARY = "convert a checkout's tasks to a pack"
DESCRIPTION = (
    "Convert the tasks of a ChainStream checkout to a pack. This runs the checkout's code with "
    "your rights, outside the sandbox. It writes nothing in the checkout."
)
EXAMPLE = """example:
  nlsense import chainstream ChainStream/ --out nl_sense
  nlsense list --pack nl_sense
"""


@dataclass
class _Outcome:
    total: int = 0
    others: int = 0
    converted: int = 0
    model_tasks: int = 0
    warnings: list[str] = field(default_factory=list)
    failures: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by cause


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("checkout", metavar="CHECKOUT", help="the folder that holds ChainStreamSandBox/")
    add("--out", metavar="PACK", required=True, help="the pack's folder")
    add("--all", action="store_true", help="convert every task class, not only the benchmark's")
    about = "also convert the task classes of this file or module; repeatable"
    add("--include", metavar="FILE", action="append", default=[], help=about)
    about = "convert only this class; repeatable"
    add("--task", metavar="NAME", action="append", default=[], help=about)
    add("--metric", metavar="NAME", help="the tasks' metric (default: aligned)")
    about = "the time that one task may take to load and send its data (default: 300)"
    add("--timeout", metavar="SECONDS", type=float, default=300, help=about)
    add("--force", action="store_true", help="replace files in PACK that differ")


def run(args: argparse.Namespace) -> int:
    from pytest_nlsense.importer.checkout import find_checkout

    checkout, out = find_checkout(args.checkout), Path(args.out).resolve()
    if out.is_relative_to(checkout):
        raise NlsenseError(f"--out {args.out} is inside the checkout. Choose a folder outside it.")
    if os.path.lexists(out) and not out.is_dir():
        raise NlsenseError(f"--out {args.out} is a file. Name a folder for the pack.")
    if not 0 < args.timeout <= 1e6:
        raise NlsenseError(
            f"--timeout must be above 0 and at most a million, not {args.timeout:g}."
        )
    for name in args.include:
        is_module = all(part.isidentifier() for part in name.split("."))
        if not (os.path.isfile(name) if name.endswith(".py") else is_module):
            raise NlsenseError(f"--include {name} is neither a Python file nor a module's name.")
    with tempfile.TemporaryDirectory(prefix="nlsense-", ignore_cleanup_errors=True) as work:
        outcome = _convert(args, checkout, out, Path(work).resolve())
    _print_outcome(outcome, args)
    return 0 if outcome.converted and not outcome.failures else 1


def _convert(args: argparse.Namespace, checkout: Path, out: Path, work: Path) -> _Outcome:
    from contextlib import closing

    from pytest_nlsense.case.context import open_executor
    from pytest_nlsense.case.settings import Settings
    from pytest_nlsense.importer.checkout import record_tasks
    from pytest_nlsense.importer.messages import Failure, Plan, Request, Unconvertible
    from pytest_nlsense.importer.pack import PackWriter
    from pytest_nlsense.progress import Progress
    from pytest_nlsense.registry import load_registry

    registry = load_registry([])
    registry.metric(args.metric or "aligned")  # raises if there is no such metric
    notice = f"Running the task code of {args.checkout} with your rights, outside the sandbox."
    print(printable(notice), flush=True)
    request = Request(str(checkout), str(work), args.include, args.task, args.all, args.timeout)
    outcome = _Outcome()
    with (
        open_executor(Settings()) as executor,
        Progress() as progress,
        closing(record_tasks(request)) as messages,
    ):
        writer = PackWriter(out, work, registry, executor, args.metric)
        for message in messages:
            if isinstance(message, Plan):
                outcome.total, outcome.others = len(message.names), message.others
                progress.start("tasks", outcome.total)
                continue
            try:
                if isinstance(message, Failure):
                    raise Unconvertible(message.problem)
                warnings = writer.add(message, overwrite=args.force)
            except Unconvertible as error:
                outcome.failures[str(error)].append(message.name)
            else:
                outcome.warnings += [f"{message.name}: {warning}" for warning in warnings]
                outcome.converted += 1
            progress.advance()
    if outcome.converted:
        writer.add_credit(checkout)
    outcome.model_tasks = writer.model_tasks
    return outcome


def _print_outcome(outcome: _Outcome, args: argparse.Namespace) -> None:
    lines = [f"Converted {outcome.converted} of {count(outcome.total, 'task')} into {args.out}."]
    if outcome.model_tasks:
        lines[0] += f" A model is needed for {outcome.model_tasks}."
    if outcome.warnings:
        lines += ["", "Converted with a warning:"]
        lines += [f"  {one_line(warning)}" for warning in outcome.warnings]
    if outcome.failures:
        lines += ["", "Not converted:"]
    for problem, names in outcome.failures.items():
        if len(names) == 1:
            lines.append(f"  {names[0]} {one_line(problem)}")
        else:
            lines.append(f"  Each of {len(names)} tasks {one_line(problem)}")
            lines += ("    " + line for line in textwrap.wrap(", ".join(names), 96))
    lines.append("")
    if any(problem.startswith("lacks ") for problem in outcome.failures):
        lines.append("Add each missing path, or the zip archive that holds it, and run this again.")
    if outcome.others and not args.task:
        lines.append(f"--all would add {count(outcome.others, 'task')} from outside the benchmark.")
    if outcome.converted:
        references = os.path.join(args.out, "reference_agents")
        words = ["pytest", "--nlsense-pack", args.out, "--nlsense-agent-dir", references]
        lines.append(f"To run the references as agents: {command_line(words)}")
    print(printable("\n".join(lines).rstrip()))
