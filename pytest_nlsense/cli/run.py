"""`nlsense run`: run an agent on the real clock, from standard input to standard output."""

import argparse
import os
import re
import sys
from pathlib import Path

from pytest_nlsense.agents.modes import reserved_folder_names
from pytest_nlsense.agents.source import UnreadableSource, read_source
from pytest_nlsense.case.context import open_catalog
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.prepared import program
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.cli._options import add_endpoint, add_pack, warn
from pytest_nlsense.errors import NlsenseError, did_you_mean
from pytest_nlsense.gateway.settings import model_settings
from pytest_nlsense.live.lines import to_stderr
from pytest_nlsense.live.models import NO_MODEL
from pytest_nlsense.live.run import LiveSettings, run_live
from pytest_nlsense.live.tables import load_tables, table_names
from pytest_nlsense.registry import Registry
from pytest_nlsense.sandbox.execution import Program
from pytest_nlsense.sandbox.sandbox import Sandbox
from pytest_nlsense.tasks.catalog import Catalog, match_key
from pytest_nlsense.tasks.task import Limits, Task

_EXAMPLE = """It reads JSON Lines, each {"stream": NAME, "item": {...}}, and writes each output
at once, as {"stream", "item", "at"}. End of input, SIGTERM and Ctrl-C stop the agent.
The exit code is 0, or 1 if the agent raised or was killed, or 2 if it could not start.

example:
  mosquitto_sub -t home/door | nlsense run gen_out/door_left_open.py --stream door \\
      --record night.jsonl | mosquitto_pub -t home/alerts -l
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    add = parser.add_argument
    add("agent", metavar="AGENT", help="a listener, stream or function agent's file")
    add("--stream", metavar="NAME", help="read bare items, which all belong to this stream")
    task = parser.add_mutually_exclusive_group().add_argument
    task(
        "--task",
        metavar="NAME",
        help="take the streams and field types from this task (default: the task of AGENT's name)",
    )
    task("--no-task", action="store_true", help="accept any stream, and pass items on as they are")
    add("--no-tables", action="store_true", help="do not deliver the rows of the task's tables")
    add("--record", metavar="FILE", help="keep the inputs, for `nlsense new task --data FILE`")
    add("--mode", metavar="M", help="the agent's mode (default: detected)")
    add("--memory", metavar="MIB", type=int, help="the memory limit (default: the task's, or 1024)")
    add("--path", metavar="DIR", action="append", help="a folder to read and import; repeatable")
    isolation = "with strict, refuse to run unless the system has every guard (default auto)"
    add("--isolation", choices=("auto", "strict"), default="auto", help=isolation)
    add("--model", metavar="NAME", action="append", help="the model to call (NLSENSE_MODEL)")
    add_endpoint(add)
    add_pack(parser)


def run(args: argparse.Namespace) -> int:
    if not hasattr(os, "fork"):
        raise NlsenseError("`nlsense run` needs Linux or macOS. On Windows, use WSL.")
    registry, catalog = open_catalog(args.pack, args.task)
    agent = _read_agent(Path(args.agent), args.mode, registry)
    task = _find_task(args, catalog)
    settings = _settings(args)
    if task and task.uses_model and not settings.models.configured:
        raise NlsenseError(f"The task {task.name} uses a model. {NO_MODEL}")
    executor = Executor(settings, Sandbox())
    if executor.guard_warning:
        warn(executor.guard_warning)
    names = table_names(task, args.stream) if task and not args.no_tables else []
    tables = load_tables(task, names, registry.sources) if task else None
    if sys.stdin and sys.stdin.isatty():
        to_stderr("nlsense: type one JSON value a line, and Ctrl-D to stop.\n")
    private = [*catalog.private_folders(), args.record, args.cache]
    private += [os.path.join(path, name) for path in settings.paths for name in (".git", ".env")]
    return run_live(
        LiveSettings(
            program=agent,
            task=task,
            tables=tables,
            stream=args.stream,
            record=args.record,
            memory=settings.limits(task.limits if task else Limits()).memory,
            guards=executor.guards,
            paths=settings.paths,
            private=tuple(os.path.realpath(path) for path in private if path),
            models=settings.models,
        )
    )


def _settings(args: argparse.Namespace) -> Settings:
    models = model_settings(args.model or (), args.api_url, args.api_key, cache=args.cache)
    paths = tuple(map(os.path.realpath, args.path or ()))
    try:
        return Settings(memory=args.memory, isolation=args.isolation, paths=paths, models=models)
    except NlsenseError as error:
        raise NlsenseError(str(error).replace("--nlsense-", "--", 1)) from None


def _read_agent(path: Path, mode: str | None, registry: Registry) -> Program:
    try:
        source = read_source(path)
    except UnreadableSource as error:
        raise NlsenseError(f"The agent {path} is unusable: {error}") from None
    folder = path.absolute().parent.name.casefold()
    is_mode_folder = folder in reserved_folder_names(registry.modes)
    mode = mode or (folder if is_mode_folder else registry.detect_mode(source))
    if registry.mode(mode).name == "batch":
        raise NlsenseError(
            f"{path} is a batch agent, which needs all of its input first, so it cannot run live. "
            "Rewrite it as a listener, stream or function agent."
        )
    return program(source, str(path), "", mode, registry)


def _find_task(args: argparse.Namespace, catalog: Catalog) -> Task | None:
    if args.stream is not None and not (args.stream.strip() and args.stream.isprintable()):
        raise NlsenseError(f"--stream needs a name, such as door, and {args.stream!r} is not one.")
    if args.no_task:
        return None
    if args.task is not None:
        entry = catalog.find(args.task)
    else:
        stem = match_key(re.sub(r"\.\d+$", "", Path(args.agent).stem))  # without a sample's number
        found = [each for each in catalog if match_key(each.name) == stem and each.is_task]
        if not found:
            return None
        entry = found[0]
    task = entry.require()
    inputs = [each.name for each in task.inputs]
    if args.stream is not None and args.stream not in inputs:
        raise NlsenseError(
            f"The task {task.name}, of the pack {entry.pack.name}, has no input {args.stream!r}. "
            f"{did_you_mean(args.stream, inputs, 'inputs')} To run without it, pass --no-task."
        )
    return task
