"""Rebuild or re-score a run's reports without running any agent."""

import argparse
import shutil
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "example:\n  nlsense report out --metric chainstream-hard-ed --markdown"
    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="a folder written by --nlsense-report"
    )
    parser.add_argument(
        "--metric", metavar="NAME", help="re-score the stored outputs with this metric"
    )
    parser.add_argument(
        "--pack",
        metavar="DIR",
        action="append",
        default=[],
        help="a pack whose conftest.py defines the metric; repeatable",
    )
    parser.add_argument(
        "--out", metavar="DIR", type=Path, help="write the reports to this folder instead"
    )
    output_format = parser.add_mutually_exclusive_group()
    output_format.add_argument(
        "--json", action="store_true", help="print report.json, and write no files"
    )
    output_format.add_argument(
        "--latex", action="store_true", help="print the leaderboard as LaTeX, and write no files"
    )
    output_format.add_argument(
        "--markdown", action="store_true", help="print a CI job summary, and write no files"
    )


def run(args: argparse.Namespace) -> int:
    from pytest_nlsense.reporting.folder_files import HTML, REPORT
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
    # A report.json without its folder, such as a baseline, can still be printed.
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
            print(f"Wrote {out / HTML}, {REPORT} and cases.csv.")
        if metric and out == args.folder:
            print("Run this command without --metric to restore the original scores.")
    return 0
