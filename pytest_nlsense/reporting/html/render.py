"""Putting the page together: its tables are plain HTML, and scripts only add to them."""

import base64
import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any

import jinja2
import msgspec
from markupsafe import Markup

from pytest_nlsense.reporting import leaderboard
from pytest_nlsense.reporting.html import tables
from pytest_nlsense.reporting.html.case_details import CHUNK, packed_details
from pytest_nlsense.reporting.json_format import to_json
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.reporting.run_info import DeclaredTask
from pytest_nlsense.reporting.summary import selected_tasks
from pytest_nlsense.result import CaseResult
from pytest_nlsense.text import count, printable, shorten

_ASSETS = Path(__file__).with_name("assets")
# Runs before the tables are parsed, so that those meant for no scripts are never laid out.
_EARLY_SCRIPT = 'document.documentElement.className = "js";'


def write_page(report: Report, whole: Iterable[CaseResult], file: IO[str]) -> None:
    """Write `report.html`. `whole` gives the report's cases in order, with their bulky keys."""
    tasks = selected_tasks(report.run, report.cases)
    script = _assets("common.js", "plot.js", "case.js", "page.js")
    pieces = _template().generate(
        report=report,
        title=leaderboard.title(report),
        subtitle=tables.subtitle(report),
        statuses=tables.status_counts(report),
        columns=leaderboard.columns(report),
        origin=tables.axis_origin(report),
        notes=[note for note in leaderboard.notes(report) if note != leaderboard.UNFINISHED],
        unfinished=None if report.run.finished else leaderboard.UNFINISHED,
        candidates=[entry.candidate for entry in report.summary],
        breakdowns=tables.breakdowns(report),
        grid=tables.grid(report, tasks),
        filters=tables.filter_choices(report, tasks),
        facts=tables.facts(report.run),
        index=Markup(_index(report, tasks)),
        chunks=map(Markup, packed_details(report.cases, whole, tasks)),
        style=Markup(_assets("page.css", "case.css")),
        script=Markup(script),
        early_script=Markup(_EARLY_SCRIPT),
        script_hashes=Markup(f"{_policy_hash(_EARLY_SCRIPT)} {_policy_hash(script)}"),
    )
    file.writelines(pieces)


def _assets(*names: str) -> str:
    return "\n".join((_ASSETS / name).read_text(encoding="utf-8") for name in names)


def _why(message: str) -> str:
    return shorten(leaderboard.headline(message), 200)


def _policy_hash(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.globals.update(count=count, tally=leaderboard.tally, shares=tables.shares)
    environment.filters.update(
        decimal=leaderboard.decimal,
        percent=leaderboard.percent,
        headline=_why,
    )
    return environment.get_template("report.html")


def _index(report: Report, tasks: Mapping[str, DeclaredTask]) -> str:
    """What the scripts filter by, as JSON that cannot end its element."""
    rows = {name: place for place, name in enumerate(tasks)}
    columns = {entry.candidate: place for place, entry in enumerate(report.summary)}
    index = {
        "chunk": CHUNK,
        "tasks": _printable(msgspec.to_builtins(list(tasks.values()))),
        "candidates": _printable(list(columns)),
        "cases": [
            (
                printable(case.id),
                rows[case.task],
                columns.get(case.candidate),
                printable(case.mode),
                case.status,
                case.score,
                round(case.seconds, 2),
                _why(case.message),
            )
            for case in report.cases
        ],
    }
    return to_json(index).replace("<", "\\u003c")


def _printable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_printable(item) for item in value]
    return printable(value) if isinstance(value, str) else value
