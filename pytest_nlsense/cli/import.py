"""`nlsense import`: convert ChainStream's tasks to a pack, or its batch log to agents."""

import argparse
import textwrap

from pytest_nlsense.cli import import_log, import_tasks

_EXAMPLE = """example:
  nlsense import chainstream ChainStream/ --out nl_sense
  nlsense import chainstream-log result/my_run/test_log.json --out old_agents
  pytest --nlsense-pack nl_sense --nlsense-agent-dir old_agents
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    sources = parser.add_subparsers(dest="source", metavar="SOURCE", required=True)
    for name, module in {"chainstream": import_tasks, "chainstream-log": import_log}.items():
        command = sources.add_parser(
            name,
            help=module.SUMMARY,
            description=textwrap.fill(module.DESCRIPTION, 78),
            epilog=module.EXAMPLE,
            formatter_class=parser.formatter_class,
        )
        command.set_defaults(run=module.run)
        module.add_arguments(command)


def run(args: argparse.Namespace) -> int:
    code: int = args.run(args)
    return code
