"""Render `report.html`. Its tables are plain HTML, and its scripts only enhance them."""

import base64
import hashlib
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import IO, Any

import jinja2
import msgspec
from markupsafe import Markup

from pytest_nlsense.reporting import formatting
from pytest_nlsense.reporting.formats import captions
from pytest_nlsense.reporting.formats.exports import export_text
from pytest_nlsense.reporting.formats.tables import recording_tables, sections
from pytest_nlsense.reporting.html import reasons, tables
from pytest_nlsense.reporting.html.case_details import CHUNK_SIZE, packed_details
from pytest_nlsense.reporting.html.cost_plot import cost_plot
from pytest_nlsense.reporting.html.media import MediaStore
from pytest_nlsense.reporting.json_format import to_json
from pytest_nlsense.reporting.ranking.outcomes import selected_tasks, untimed_cases
from pytest_nlsense.reporting.ranking.rows import make_rows
from pytest_nlsense.reporting.report import Report
from pytest_nlsense.reporting.run_info import DeclaredTask
from pytest_nlsense.result import CaseResult
from pytest_nlsense.text import count, printable

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("common.js", "address.js", "plot.js", "diff.js", "case.js", "exports.js", "page.js")
# Runs before the tables are parsed, so that the browser never lays out the no-script tables.
_EARLY_SCRIPT = 'document.documentElement.className = "js";'


def write_html(report: Report, full_cases: Iterable[CaseResult], file: IO[str]) -> None:
    """Write `report.html`. `full_cases` yields the report's cases in order, with bulky keys."""
    tasks = dict(sorted(selected_tasks(report.run, report.cases).items(), key=lambda t: t[1].suite))
    rows, media = make_rows(report.run, report.cases), MediaStore()
    by_suite = sorted(sections(report), key=lambda section: section.entries[0].suite)
    script = _read_assets(*_SCRIPTS)
    pieces = _template().generate(
        report=report,
        title=captions.title(report),
        subtitle=tables.subtitle(report),
        statuses=tables.status_counts(report),
        sections=list(zip(by_suite, tables.explained_columns(by_suite), strict=True)),
        cost_plot=cost_plot,
        recording_tables=list(recording_tables(report)),
        origin=tables.axis_origin(report),
        notes=[*captions.notes(report), captions.conditions_text(report)],
        provisional=captions.provisional(report),
        candidates=[key.label for key in tables.grid_columns(report)],
        breakdowns=tables.breakdowns(report),
        grid=tables.grid(report, tasks, rows),
        filters=tables.filter_choices(report, tasks),
        run_details=tables.run_details(report.run),
        index=Markup(_case_index(report, tasks, tables.case_columns(report, rows))),
        chunks=map(Markup, packed_details(report.cases, full_cases, tasks, media)),
        media=media,
        untimed={case.id for case in untimed_cases(report.run, report.cases)},
        has_latency=any(case.timed for case in report.cases)
        or any(e.untimed for e in report.summary),
        style=Markup(_read_assets("page.css", "case.css", "print.css")),
        script=Markup(script),
        early_script=Markup(_EARLY_SCRIPT),
        script_hashes=Markup(f"{_csp_hash(_EARLY_SCRIPT)} {_csp_hash(script)}"),
    )
    file.writelines(pieces)


def _read_assets(*names: str) -> str:
    return "\n".join((_ASSETS / name).read_text(encoding="utf-8") for name in names)


def _latency(case: CaseResult, untimed: Container[str]) -> str:
    if case.latency:
        return formatting.format_latency(case.latency)
    return "untimed" if case.id in untimed else ""


def _csp_hash(script: str) -> str:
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
    environment.globals.update(
        verdict_details=tables.verdict_details,
        count=count,
        format_statuses=formatting.format_statuses,
        bar_segments=tables.bar_segments,
    )
    environment.filters.update(
        score=formatting.format_score,
        percent=formatting.format_percent,
        number=formatting.format_number,
        why=reasons.why,
        latency=_latency,
    )
    return environment.get_template("report.html")


def _case_index(
    report: Report, tasks: Mapping[str, DeclaredTask], columns: Mapping[str, int]
) -> str:
    """Return the data that the scripts filter on, as JSON that is safe in a script element."""
    rows = {name: position for position, name in enumerate(tasks)}
    untimed = {case.id for case in untimed_cases(report.run, report.cases)}
    index = {
        "chunk": CHUNK_SIZE,
        "exports": {kind: export_text(report, kind) for kind in ("csv", "markdown", "latex")},
        "tasks": _printable(msgspec.to_builtins(list(tasks.values()))),
        "candidates": _printable([key.candidate for key in tables.grid_columns(report)]),
        "cases": [
            (
                printable(case.id),
                rows[case.task],
                columns.get(case.id),
                printable(case.mode),
                case.status,
                case.score,
                formatting.format_score(case.score),
                formatting.format_number(case.seconds, 2),
                reasons.why(case),
                _latency(case, untimed),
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
