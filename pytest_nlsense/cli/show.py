"""`nlsense show`: print a task's brief."""

import argparse

from pytest_nlsense.cli._options import add_pack, print_json

_EXAMPLE = """The brief includes a few input items, but never a hidden field,
an expected output or the reference.

example:
  nlsense show rest_reminder
  nlsense show tasks/my_task.yaml --json
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    parser.add_argument("task", metavar="TASK", help="a task's name, or its file")
    parser.add_argument("--json", action="store_true", help="print the brief as JSON")
    add_pack(parser)


def run(args: argparse.Namespace) -> int:
    import msgspec

    from pytest_nlsense.case.context import open_catalog
    from pytest_nlsense.data.practice import load_brief
    from pytest_nlsense.tasks.brief_text import brief_text

    registry, catalog = open_catalog(args.pack, args.task)
    brief = load_brief(catalog.find(args.task).require(), registry.sources)
    if args.json:
        print_json(msgspec.to_builtins(brief))
    else:
        print(brief_text(brief))
    return 0
