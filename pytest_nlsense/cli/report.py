"""Rebuild or re-score a run's reports, running no agent."""

import argparse
import shutil
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "example:\n  nlsense report out --metric chainstream-hard-ed --markdown"
    parser.add_argument("folder", metavar="DIR", type=Path, help="a folder of --nlsense-report")
    parser.add_argument("--metric", metavar="NAME", help="score the stored outputs by this metric")
    parser.add_argument(
        "--pack",
        metavar="DIR",
        action="append",
        default=[],
        help="a pack whose conftest.py defines the metric; repeatable",
    )
    parser.add_argument("--out", metavar="DIR", type=Path, help="write the reports here instead")
    shape = parser.add_mutually_exclusive_group()
    shape.add_argument("--json", action="store_true", help="print report.json; leave DIR as it is")
    shape.add_argument(
        "--latex", action="store_true", help="print the leaderboard for a paper; leave DIR as it is"
    )
    shape.add_argument(
        "--markdown", action="store_true", help="print a CI job summary; leave DIR as it is"
    )


def run(args: argparse.Namespace) -> int:
    from pytest_nlsense.reporting.folder_files import PAGE, REPORT
    from pytest_nlsense.reporting.latex import latex_lines
    from pytest_nlsense.reporting.markdown import markdown_lines
    from pytest_nlsense.reporting.rebuild import rebuild
    from pytest_nlsense.reporting.report import load_report, report_json
    from pytest_nlsense.reporting.terminal import summary_lines

    metric = None
    if args.metric:
        from pytest_nlsense.registry import load_registry
        from pytest_nlsense.tasks.packs import choose_packs

        metric = load_registry(choose_packs(args.pack, [Path.cwd()])).metric(args.metric)
    printing = args.json or args.markdown or args.latex
    out = args.out or (None if printing else args.folder)
    # A report.json that was kept alone, as a baseline is, can still be shown.
    if args.folder.is_file() and not (metric or args.out):
        report, out = load_report(args.folder), None
    else:
        report = rebuild(args.folder, metric, out)

    if args.json:
        sys.stdout.writelines(report_json(report))
    elif args.latex:
        print(*latex_lines(report), sep="\n")
    elif args.markdown:
        print(*markdown_lines(report), sep="\n")
    else:
        print(*summary_lines(report, shutil.get_terminal_size((120, 24)).columns), sep="\n")
        if out:
            print(f"Wrote {out / PAGE}, {REPORT} and cases.csv.")
        if metric and out == args.folder:
            print("Without --metric, this command puts the run's own scores back.")
    return 0
