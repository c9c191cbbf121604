"""Show what changed between two reports, or compare the candidates of one."""

import argparse
from pathlib import Path

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import printable_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "example:\n  nlsense compare out\n  nlsense compare out/previous out"
    parser.add_argument("first", metavar="A", type=Path, help="a report folder or a report.json")
    parser.add_argument(
        "second", metavar="B", type=Path, nargs="?", help="a later report, to compare with A"
    )
    parser.add_argument("--all", action="store_true", help="list every case that changed")
    output_format = parser.add_mutually_exclusive_group()
    output_format.add_argument("--json", action="store_true", help="print JSON")
    output_format.add_argument("--markdown", action="store_true", help="print Markdown")


def run(args: argparse.Namespace) -> int:
    from pytest_nlsense.reporting.compare import compare_candidates, compare_reports
    from pytest_nlsense.reporting.formats.compare_text import comparison_lines
    from pytest_nlsense.reporting.json_format import to_json
    from pytest_nlsense.reporting.report import load_report

    first = load_report(args.first)
    if args.second:
        comparison = compare_reports(first, load_report(args.second))
    elif len(first.summary) > 1:
        comparison = compare_candidates(first)
    else:
        raise NlsenseError(
            f"{args.first} has fewer than two candidates. Name a second report to compare it with."
        )
    if args.json:
        print(printable_json(to_json(comparison, indent=1)))
    else:
        print(*comparison_lines(comparison, markdown=args.markdown, all_cases=args.all), sep="\n")
    return 0
