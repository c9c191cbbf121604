"""`nlsense generate`: generate agents with a model."""

import argparse
from pathlib import Path

from pytest_nlsense.cli._options import add_endpoint, add_pack, add_suite, warn
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import count, printable

_EXAMPLE = """strategies:
  zero-shot  one request, with the task's brief and a guide to the mode
  few-shot   the same, with --shots solved tasks from other domains as examples
  cot        ask for a plan, and then for the code
  feedback   run the code in the sandbox, and show the model what went wrong
  direct     generate no logic: the agent sends the brief and the data to the model

Agents are written to DIR/<candidate>/<mode>/<task>.py. A second run writes only the missing ones.

example:
  nlsense generate --model NAME --api-url http://localhost:11434/v1
  pytest --nlsense-agent-dir gen_out/ --nlsense-report report/

  nlsense generate --dry-run --mode batch rest_reminder
  nlsense generate --model NAME --api-url URL --input vitals=my.csv --out agent.py \\
      --describe "Tell me when my pulse is over 100"
"""
DEFAULT_SHOTS, DEFAULT_ROUNDS = 2, 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    add = parser.add_argument
    add("tasks", metavar="TASK", nargs="*", help="task names or files (default: the whole suite)")
    add_suite(parser)
    add_pack(parser)
    add("--out", metavar="DIR", help="the agent folder (default gen_out); with --describe, a file")
    add("--candidate", metavar="NAME", help="the candidate's name (default <model>-<strategy>)")
    add("--force", action="store_true", help="replace existing agents")
    add("--dry-run", action="store_true", help="print the prompts and count the requests")

    add = parser.add_argument_group("the model").add_argument
    add("--model", metavar="NAME", action="append", help="the model (NLSENSE_MODEL)")
    add_endpoint(add)
    add("--concurrency", metavar="N", type=_positive_int, help="concurrent requests (default 8)")
    add("--generation-config", metavar="CONFIG", help="JSON, or max_tokens=2048,temperature=0.5")

    add = parser.add_argument_group("the prompts").add_argument
    add("--strategy", metavar="S", default="zero-shot", help="see below (default zero-shot)")
    modes = "listener (the default), batch (the default of direct), stream or function; repeatable"
    add("--mode", metavar="M", action="append", help=modes)
    frameworks = ("python", "langchain")
    add(
        "--framework", choices=frameworks, default="python", help="what agents use (default python)"
    )
    add(
        "--samples",
        metavar="N",
        type=_positive_int,
        default=1,
        help="agents for each task and mode",
    )
    add(
        "--shots",
        metavar="N",
        type=_positive_int,
        help=f"few-shot examples (default {DEFAULT_SHOTS})",
    )
    add(
        "--rounds",
        metavar="N",
        type=_positive_int,
        help=f"max revisions (default {DEFAULT_ROUNDS})",
    )
    add("--templates", metavar="DIR", type=Path, help="templates that replace built-in ones")
    add("--copy-templates", metavar="DIR", type=Path, help="copy the built-in templates and exit")

    add = parser.add_argument_group("your own data, with no task file").add_argument
    add("--describe", metavar="TEXT", help="what the agent should do")
    add("--input", metavar="[NAME=]FILE", action="append", help="a data file; repeatable")
    add("--output", metavar="NAME", help="the output stream (default results)")


def run(args: argparse.Namespace) -> int:
    if args.copy_templates:
        from pytest_nlsense.generate.prompts import copy_templates

        folder = printable(str(args.copy_templates))
        print(f"Copied {count(len(copy_templates(args.copy_templates)), 'template')} to {folder}.")
        print(f"Edit any of them, and pass --templates {folder}")
        return 0
    _check_option_combinations(args)
    args.shots = args.shots or DEFAULT_SHOTS
    args.rounds = args.rounds or DEFAULT_ROUNDS

    from pytest_nlsense.cli._generate_plan import make_plan
    from pytest_nlsense.cli._generate_run import print_prompts, run_plan

    plan = make_plan(args)
    if plan.candidate and plan.candidate.keeps_old_prompts and plan.targets:
        warn(
            f"{plan.candidate.folder} was begun by another version of pytest-nlsense, whose "
            "built-in prompts may differ. Its new agents get this version's prompts. To avoid a "
            "mix, use another --candidate NAME, or replace all of its agents with --force."
        )
    return print_prompts(plan) if args.dry_run else run_plan(plan, args)


def _positive_int(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1000:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1000")
    return int(text)


def _check_option_combinations(args: argparse.Namespace) -> None:
    """Reject options that would be ignored, since that could invalidate a comparison."""
    described = args.describe is not None
    for is_invalid, problem in (
        (args.shots and args.strategy != "few-shot", "--shots needs --strategy few-shot."),
        (args.rounds and args.strategy != "feedback", "--rounds needs --strategy feedback."),
        (
            args.strategy == "direct" and args.framework != "python",
            "--strategy direct generates no logic, so it has no --framework.",
        ),
        (
            not described and (args.input or args.output is not None),
            '--input and --output go with --describe "what the agent should do".',
        ),
        (
            args.suite and (args.tasks or described),
            "--suite chooses the tasks, so it does not go with a TASK or --describe.",
        ),
        (described and not args.input, "--describe needs its data: --input NAME=FILE."),
        (
            described
            and (args.tasks or args.candidate or args.samples > 1 or len(args.mode or ()) > 1),
            "--describe writes one file: give no TASK, --candidate, --samples or second --mode.",
        ),
        (
            described and not (args.out or "").endswith(".py") and args.out is not None,
            "With --describe, --out names the file to write, such as agent.py.",
        ),
        (
            not described and (args.out or "").endswith(".py"),
            "--out names a folder, such as gen_out/. Only with --describe does it name a file.",
        ),
    ):
        if is_invalid:
            raise NlsenseError(problem)
