"""Build, write and load `report.json`: the run, each candidate's summary, and the cases."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from pytest_nlsense.atomic import AtomicWriter
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting.answers import with_answers
from pytest_nlsense.reporting.conditions import run_conditions
from pytest_nlsense.reporting.folder_files import JOURNAL, REPORT, RUN, writing_to
from pytest_nlsense.reporting.journal import JournalEntry, index_journal, slim
from pytest_nlsense.reporting.json_format import read_json_file, to_json
from pytest_nlsense.reporting.ranking.summary import Summary, summarize
from pytest_nlsense.reporting.run_info import RunInfo
from pytest_nlsense.result import BULKY_KEYS, FORMAT, CaseResult
from pytest_nlsense.text import encodable


class Report(Struct, frozen=True):
    """A run's results. `summary` is best first; `cases` are sorted by id, without bulky keys."""

    format: int
    run: RunInfo
    conditions: dict[str, str]
    summary: list[Summary]
    cases: list[CaseResult]


class _StoredReport(Struct, frozen=True):
    """A `report.json`, whose summary may follow the rules of an earlier release."""

    format: int
    run: RunInfo
    summary: list[Raw]
    cases: list[CaseResult]


def build_report(run: RunInfo, cases: Iterable[CaseResult]) -> Report:
    """Build the report for `cases`. If two have the same id, the later one is used."""
    latest = {case.id: slim(case) for case in cases}
    ordered = [latest[case_id] for case_id in sorted(latest)]
    return Report(FORMAT, run, run_conditions(run, ordered), summarize(run, ordered), ordered)


def case_record(case: CaseResult) -> dict[str, Any]:
    """Return a case as it appears in `report.json`."""
    record = asdict(case)
    for key in BULKY_KEYS:
        del record[key]
    return record


def report_json(report: Report) -> Iterator[str]:
    """Yield the text of `report.json`, with one case per line so that it diffs well."""
    head = asdict(report)
    del head["cases"]
    yield to_json(head, indent=1).removesuffix("\n}") + ',\n "cases": ['
    for index, case in enumerate(report.cases):
        yield (",\n  " if index else "\n  ") + to_json(case_record(case))
    yield "\n ]\n}\n"


def write_report_json(report: Report, path: Path | str) -> None:
    """Write `report` atomically, creating the folder if needed."""
    path = Path(path)
    with writing_to(path), AtomicWriter() as writer, writer.open(path) as file:
        file.writelines(report_json(report))


def load_report(path: Path | str) -> Report:
    """Load a `report.json` or a report folder, and work out its summary by today's rules."""
    return build_report(*load_cases(path))


def load_cases(path: Path | str) -> tuple[RunInfo, list[CaseResult]]:
    """Load a `report.json` or a report folder. A killed run is read from its journal."""
    path = Path(path)
    if path.is_dir() and not (path / REPORT).exists():
        run, entries = read_folder(path)
        return run, [entry.case for entry in entries]
    stored = read_json_file(path / REPORT if path.is_dir() else path, _StoredReport, REPORT)
    return stored.run, with_answers(stored.run, stored.cases, path / JOURNAL)


def read_folder(folder: Path) -> tuple[RunInfo, list[JournalEntry]]:
    """Read a run and its finished cases from `run.json` and the journal."""
    if not (folder / RUN).is_file() or not (folder / JOURNAL).is_file():
        raise NlsenseError(
            f"{folder} has no {RUN} or no {JOURNAL}. Name a folder that --nlsense-report wrote."
        )
    run = read_json_file(folder / RUN, RunInfo, RUN)
    try:
        entries = list(index_journal(folder / JOURNAL).values())
    except OSError as error:
        raise NlsenseError(f"Cannot read {folder / JOURNAL}: {error.strerror}.") from None
    # run.json stores lone surrogates escaped, so escape the cases' names to match.
    entries = [entry._replace(case=_escape_names(entry.case)) for entry in entries]
    if run.finished is None:
        # A resumed run that was killed still has the lines of the run before it.
        tasks, splits = {task.name for task in run.tasks}, (None, run.options.get("split"))
        entries = [
            entry
            for entry in entries
            if entry.case.task in run.unreadable
            or (entry.case.task in tasks and entry.case.candidate in run.candidates)
            if entry.case.split in splits
        ]
    cases = with_answers(run, [entry.case for entry in entries], folder / JOURNAL)
    return run, [entry._replace(case=case) for entry, case in zip(entries, cases, strict=True)]


def _escape_names(case: CaseResult) -> CaseResult:
    if case.id.isascii():
        return case
    names = {key: encodable(getattr(case, key)) for key in ("id", "task", "candidate")}
    return replace(case, **names)
