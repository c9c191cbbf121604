"""`nlsense new`: create a starter agent, or a task from a data file."""

import argparse
import os
import re
from pathlib import Path

from pytest_nlsense.cli._options import add_pack, command_line, pack_options, warn
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import count, printable

_EXAMPLE = """Existing files are never overwritten.

example:
  nlsense new task high_pulse --data export.csv
  nlsense new agent high_pulse
  pytest --nlsense-agent-dir gen_out
"""
_AGENT_EXAMPLE = """It writes DIR/TASK.py, or with --mode, DIR/MODE/TASK.py. The file runs cleanly
and emits nothing, so its case fails until you fill it in.

example:
  nlsense new agent rest_reminder --mode batch
"""
_TASK_EXAMPLE = """It writes tasks/NAME.yaml, which points at your file and lists its fields.
The task fails until you give it the expected items, or store an agent's with --nlsense-update.

example:
  nlsense new task high_pulse --data export.csv
  nlsense new task heart/high_pulse --data vitals=export.csv --output alerts \\
      --describe "Tell me when my pulse is over 100"
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    kinds = parser.add_subparsers(dest="kind", required=True)

    def add_kind(name: str, summary: str, example: str) -> argparse.ArgumentParser:
        formatter, description = parser.formatter_class, f"Write {summary}."
        return kinds.add_parser(
            name, help=summary, description=description, epilog=example, formatter_class=formatter
        )

    agent = add_kind("agent", "a typed starter agent for a task", _AGENT_EXAMPLE)
    add = agent.add_argument
    add("task", metavar="TASK", help="a task's name, or its file")
    add("--mode", metavar="M", help="listener (the default), batch, stream or function")
    add("--out", metavar="DIR", default="gen_out", help="the agent folder (default gen_out)")
    add_pack(agent)

    add = add_kind(
        "task", "a task file, with fields inferred from data", _TASK_EXAMPLE
    ).add_argument
    add("name", metavar="NAME", help="the task's name, or DOMAIN/NAME")
    data = "a data file or a glob, repeated for more inputs; or a recording from `nlsense run`"
    add("--data", metavar="[NAME=]FILE", action="append", required=True, help=data)
    add("--describe", metavar="TEXT", help="what the agent should do")
    add("--output", metavar="NAME", help="the output stream (default results)")
    add("--deadline", metavar="SECONDS", type=float, help="fail an agent that is later than this")
    add("--pack", metavar="DIR", help="the folder to put tasks/ in (default: the current one)")


def run(args: argparse.Namespace) -> int:
    (_new_agent if args.kind == "agent" else _new_task)(args)
    return 0


def _new_agent(args: argparse.Namespace) -> None:
    from pytest_nlsense.agents.discovery import check_stem
    from pytest_nlsense.agents.source import Submission
    from pytest_nlsense.atomic import write_text
    from pytest_nlsense.case.context import open_catalog
    from pytest_nlsense.case.definition import mode_of
    from pytest_nlsense.data.practice import load_brief
    from pytest_nlsense.scaffold.new_agent import render_agent
    from pytest_nlsense.tasks.packs import has_task_suffix

    registry, catalog = open_catalog(args.pack, args.task)
    task = catalog.find(args.task).require()
    check_stem(task.agent, "The task's agent")
    mode = registry.mode(args.mode or "listener").name
    if not task.takes_mode(mode):
        raise NlsenseError(f"{task.mode_refusal(mode)} Choose one with --mode.")
    top_path = Path(args.out, f"{task.agent}.py")
    mode_path = Path(args.out, mode, f"{task.agent}.py")
    path = mode_path if args.mode else top_path
    # Two files of one mode would be two cases with one id.
    if os.path.lexists(mode_path):
        raise _exists_error(mode_path)
    if (
        top_path.is_file()
        and mode_of(Submission(task="", candidate="", path=top_path), registry) == mode
    ):
        raise _exists_error(top_path)
    if not write_text(path, render_agent(load_brief(task, registry.sources), mode)):
        raise _exists_error(path)

    command = ["pytest", "--nlsense-agent-dir", args.out, *pack_options(args.pack)]
    if has_task_suffix(args.task):
        command.insert(1, args.task)
    elif re.fullmatch(r"[\w-]+", task.name):
        command += ["-k", task.name]
    print(printable(f"Wrote {path}, a {mode} agent that emits nothing yet."))
    if any(output.lacks_its_file for output in task.outputs):
        print(
            "Fill it in. The task has no expected items yet, so store the agent's, and read them:"
        )
        print(f"  {command_line([*command, '--nlsense-update'])}\nFrom then on, test it:")
    else:
        print("Fill it in, and test it:")
    print(f"  {command_line(command)}")


def _new_task(args: argparse.Namespace) -> None:
    from pytest_nlsense.agents.discovery import check_stem
    from pytest_nlsense.atomic import write_text
    from pytest_nlsense.registry import load_registry
    from pytest_nlsense.scaffold import new_task
    from pytest_nlsense.scaffold.infer_task import infer_task
    from pytest_nlsense.tasks.catalog import match_key
    from pytest_nlsense.tasks.packs import Pack
    from pytest_nlsense.text import shown_path

    if args.pack == "builtin":
        raise NlsenseError("A new task goes into a folder of your own: --pack DIR.")
    if args.deadline is not None and not 0 <= args.deadline <= 1e12:
        raise NlsenseError(f"--deadline must be a number of seconds from 0, not {args.deadline:g}.")
    *domain, name = re.sub(r"^tasks/|\.ya?ml$", "", args.name).split("/")
    for part in [*domain, name]:
        check_stem(part, "The name")
    pack = Pack(Path(args.pack or ".").resolve())
    file = pack.tasks.joinpath(*domain, f"{name}.yaml")
    for other in pack.task_files():
        if match_key(other.stem) == match_key(name):
            raise _exists_error(other)

    sources = load_registry([pack]).sources
    task = infer_task(args.data, args.output, sources)
    for stale in filter(os.path.lexists, new_task.expected_files(file, task.outputs)):
        raise _exists_error(stale)
    description = (args.describe or "").strip() or new_task.PLACEHOLDER
    text = new_task.render_task(file, pack, description, task, args.deadline)
    warnings = [*task.warnings, *new_task.validate_task(text, file, pack, sources)]
    if not write_text(file, text):
        raise _exists_error(file)

    print(printable(f"Wrote {shown_path(file)}."))
    for stream in task.inputs:
        fields = [f"{each.name} ({each.type})" for each in stream.fields or () if not each.hidden]
        listed = ", ".join(fields[:12]) + (", ..." if len(fields) > 12 else "")
        about = f"{count(len(fields), 'field')}: {listed}" if fields else "with no declared fields"
        print(printable(f"Input {stream.name}, {about}"))
        for field in (field for field in stream.fields or () if field.description):
            warn(f"{stream.name}.{field.name}: {field.description}")
    for warning in warnings:
        warn(warning)
    if task.keys:  # it is from a recording, so its agent exists
        hint = f"If the agent's file is not {name}.py, name it with the key `agent`."
        print(printable(f"Write its description and expected items. {hint}"))
        return
    packs = pack_options([args.pack] if args.pack else [], "--pack")
    todo = "Check its fields" if args.describe else "Write its description, check its fields"
    print(f"{todo}, and start its agent:")
    print(f"  {command_line(['nlsense', 'new', 'agent', name, *packs])}")


def _exists_error(path: Path) -> NlsenseError:
    from pytest_nlsense.text import shown_path

    return NlsenseError(f"{shown_path(path)} exists, and was not changed. Edit it, or move it.")
