"""Rebuild, re-score, join or export reports without running any agent."""

import argparse
import re
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import printable_json

if TYPE_CHECKING:
    from pytest_nlsense.reporting.rebuild import Changes

_EXAMPLES = """examples:
  nlsense report out --metric chainstream-hard-ed --markdown
  nlsense report monday tuesday --k 1,3,5 --columns success_at,expected_best,tokens --latex
"""
_FORMATS = {
    "json": "print report.json",
    "latex": "print the leaderboard as LaTeX",
    "markdown": "print a CI job summary",
    "csv": "print the leaderboard as CSV",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="+",
        help="a folder written by --nlsense-report; several are joined",
    )
    add("--metric", metavar="NAME", help="re-score the stored outputs with this metric")
    add(
        "--pack",
        metavar="DIR",
        action="append",
        default=[],
        help="a pack whose conftest.py defines the metric; repeatable",
    )
    add("--out", metavar="DIR", type=Path, help="write the reports to this folder instead")
    add("--k", metavar="K[,K...]", action="append", help="numbers of samples (default 1,3,5)")
    add("--rank-by", choices=["solved", "score_all"], help="the figure that orders the rows")
    add("--prices", metavar="FILE", type=Path, help="turn tokens into money with these prices")
    layout = parser.add_mutually_exclusive_group()
    layout.add_argument(
        "--by",
        choices=["mode", "domain", "difficulty", "tag", "task"],
        help="print a breakdown, and write no files",
    )
    layout.add_argument(
        "--columns", metavar="KEY[,KEY...]", help="print only these columns, and write no files"
    )
    output_format = parser.add_mutually_exclusive_group()
    for name, text in _FORMATS.items():
        output_format.add_argument(
            f"--{name}", action="store_true", help=f"{text}, and write no files"
        )


def run(args: argparse.Namespace) -> int:
    from pytest_nlsense.reporting.folder_files import HTML, REPORT, RUN
    from pytest_nlsense.reporting.formats.exports import export_text
    from pytest_nlsense.reporting.formats.tables import View, check_columns
    from pytest_nlsense.reporting.formats.terminal import summary_lines
    from pytest_nlsense.reporting.rebuild import rebuild
    from pytest_nlsense.reporting.report import report_json

    paths: list[Path] = list({path.resolve(): path for path in args.folder}.values())
    kind = next((name for name in _FORMATS if getattr(args, name)), None)
    view = View(args.by, tuple((args.columns or "").replace(",", " ").split()))
    check_columns(view.columns)
    if view.columns and kind in ("csv", "json"):
        raise NlsenseError(f"--{kind} always has every column. Leave out --columns.")
    out = args.out
    if not (out or kind or view.by or view.columns):
        if len(paths) > 1:
            raise NlsenseError(
                "Joining runs changes none of them, so say where the result goes: "
                "--out DIR, --markdown, --latex, --csv or --json."
            )
        out = paths[0] if (paths[0] / RUN).exists() else None
    report = rebuild(paths, _changes(args), out)

    if kind == "json":
        sys.stdout.writelines(map(printable_json, report_json(report)))
    elif kind:
        sys.stdout.write(export_text(report, kind, view))
    else:
        width = shutil.get_terminal_size((120, 24)).columns
        print(*summary_lines(report, width, view, brief=False), sep="\n")
        if out:
            print(f"Wrote {out / HTML}, {REPORT} and cases.csv.")
        if args.metric and out == paths[0]:
            print("Run this command without --metric to restore the original scores.")
    return 0


def _changes(args: argparse.Namespace) -> "Changes":
    from pytest_nlsense.reporting.prices import read_prices
    from pytest_nlsense.reporting.rebuild import Changes

    metric = None
    if args.metric:
        from pytest_nlsense.registry import load_registry
        from pytest_nlsense.tasks.packs import choose_packs

        metric = load_registry(choose_packs(args.pack, [Path.cwd()])).metric(args.metric)
    options = {"k": args.k and _sample_counts(" ".join(args.k)), "rank_by": args.rank_by}
    prices = read_prices(args.prices) if args.prices else None
    return Changes(metric, prices, {name: value for name, value in options.items() if value})


def _sample_counts(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch(r"0*[1-9][0-9]{0,8}", word) for word in words):
        raise NlsenseError(f"--k takes whole numbers from 1, such as 1,3,5, not {text!r}.")
    return sorted(set(map(int, words)))
