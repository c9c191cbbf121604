"""The `nlsense` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import importlib
import os
import re
import sys
from collections.abc import Sequence

from pytest_nlsense import __version__
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import printable, shorten

_COMMANDS = {
    "list": "list the tasks",
    "show": "print a task's brief, which is what an agent's author is told",
    "new": "create a starter agent, or a task from a data file",
    "run": "run an agent live, on JSON Lines from standard input",
    "workspace": "write a folder with briefs and practice data, in which to work on agents",
    "download": "fetch the data sets that are not installed with the package",
    "generate": "generate agents with a model",
    "eval": "evaluate a model directly on a task, such as PIQA",
    "report": "rebuild, re-score or export a run's report",
    "compare": "compare the candidates of one report, or show what changed between two",
    "import": "convert ChainStream's tasks to a pack, or its batch log to agents",
}
# Matches the value of a mistyped --api-key, or a bare key, so that errors do not print it.
_SECRET = r"(?i)(-[\w-]*(?:key|token)[= ]|\bsk-)\S+"
_EXAMPLE = """example:
  nlsense show rest_reminder
  nlsense new agent rest_reminder
  pytest --nlsense-agent-dir gen_out/
"""


def main(argv: Sequence[str] | None = None) -> int:
    args = [*(sys.argv[1:] if argv is None else argv)]  # `list` is a submodule here
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        prog="nlsense",
        description="Tasks, agents and reports for pytest-nlsense. To run the cases, use pytest.",
        epilog=_EXAMPLE,
        formatter_class=formatter,
    )
    parser.add_argument("--version", action="version", version=f"pytest-nlsense {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        description = summary[0].upper() + summary[1:] + "."
        command = commands.add_parser(
            name, help=summary, description=description, formatter_class=formatter
        )
        if args[:1] == [name]:  # import only the chosen command, to start quickly
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(command)
    arguments, extra = parser.parse_known_args(args or ["--help"])
    if extra:
        parser.error(_extra_arguments_error(extra, arguments))
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    try:
        code: int = module.run(arguments)
        sys.stdout.flush()
    except NlsenseError as error:
        print(f"nlsense: error: {printable(str(error))}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # `nlsense list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        print("nlsense: interrupted", file=sys.stderr)
        return 130
    return code


def _extra_arguments_error(extra: list[str], arguments: argparse.Namespace) -> str:
    data = getattr(arguments, "data", None)
    if not data or not any(map(os.path.exists, [*extra, arguments.name])):
        redacted = re.sub(_SECRET, r"\1[hidden]", " ".join(extra))
        return printable(f"unrecognized arguments: {redacted}")
    glob = os.path.join(os.path.dirname(data[-1]), f"*{os.path.splitext(data[-1])[1]}")
    return printable(
        f"--data takes one file or one glob, and {shorten(' '.join(extra), 80)} came too. "
        f'Put a glob in quotes, so that the shell does not expand it: --data "{glob}"'
    )
