"""`nlsense import chainstream-log`: convert a batch log's generated agents to an agent folder."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_nlsense.cli._options import add_pack, command_line, pack_options, warn
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import count, one_line, printable, shorten, shown_path

if TYPE_CHECKING:
    from pytest_nlsense.importer.batch_log import ImportedLog

SUMMARY = "convert a batch log's generated agents to an agent folder"
DESCRIPTION = (
    "Write the agents of a ChainStream batch run, and the tokens that they cost, as one candidate "
    "of an agent folder. This runs none of their code."
)
EXAMPLE = """example:
  nlsense import chainstream-log result/my_run/test_log.json --out old_agents
  pytest --nlsense-pack nl_sense --nlsense-agent-dir old_agents
"""
_MAX_LISTED = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("log", metavar="LOG", help="a run's test_log.json, or its folder")
    add("--out", metavar="DIR", required=True, help="the agent folder")
    add("--candidate", metavar="NAME", help="its name in reports (default: the log's folder's)")
    add("--model", metavar="NAME", help="the model that wrote the agents, which no log records")
    add_pack(parser)


def run(args: argparse.Namespace) -> int:
    from pytest_nlsense.case.context import open_catalog
    from pytest_nlsense.generate.candidate import candidate_name
    from pytest_nlsense.importer.batch_log import convert_log, default_candidate, find_log
    from pytest_nlsense.importer.files import first_conflict, write_files
    from pytest_nlsense.result import total_usage
    from pytest_nlsense.tasks.catalog import match_key

    log = find_log(args.log)
    imported = convert_log(log, args.model)
    if not imported.usages:
        nothing = f"{shown_path(log)} lists no attempt at any task, so there is nothing to import."
        raise NlsenseError(_describe_missing(imported, log) if imported.left_out else nothing)
    registry, catalog = open_catalog(args.pack)
    domains = {match_key(part) for entry in catalog.tasks() for part in entry.domain.split("/")}
    name = candidate_name(args.candidate or default_candidate(log), {*registry.modes, *domains})
    folder = Path(args.out, name)
    agents = (path.relative_to(folder).as_posix() for path in folder.glob("*/[!_.]*.py"))
    other = next((folder / path for path in agents if path not in imported.files), None)
    if conflict := other or first_conflict(folder, imported.files):
        raise NlsenseError(
            f"{conflict} is not from this import, and one candidate must not mix runs. "
            f"Use another --candidate NAME, or remove {folder}."
        )
    write_files(folder, imported.files)
    wrote = f"{count(len(imported.usages), 'agent')} for {count(len(imported.tasks), 'task')}"
    tokens = total_usage(imported.usages).describe_tokens()
    print(printable(f"Wrote {wrote} in {folder}: {tokens}."))
    words = ["pytest", *pack_options(args.pack or ["PACK"]), "--nlsense-agent-dir", args.out]
    print(f"To judge them: {command_line(words)}", flush=True)
    if imported.left_out:
        warn(_describe_missing(imported, log))
    return 1 if imported.left_out else 0


def _describe_missing(imported: "ImportedLog", log: Path) -> str:
    from pytest_nlsense.importer.batch_log import REPORT_FOLDER

    missing = imported.left_out
    listed = "; ".join(shorten(one_line(each), 200) for each in missing[:_MAX_LISTED])
    more = f"; and {len(missing) - _MAX_LISTED:,} more" if len(missing) > _MAX_LISTED else ""
    total = count(len(missing) + len(imported.usages), "attempt")
    return (
        f"The report is missing or unreadable for {len(missing):,} of the log's {total}: "
        f"{listed}{more}. An agent's code is only in its report. Put the reports in "
        f"{shown_path(log.parent / REPORT_FOLDER)}, and run this again."
    )
