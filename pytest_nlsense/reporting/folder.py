"""Manage the `--nlsense-report` folder: lock it, journal each case and write the reports."""

import re
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from io import FileIO
from pathlib import Path

from msgspec.structs import replace

from pytest_nlsense.atomic import AtomicWriter
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting import folder_files
from pytest_nlsense.reporting.folder_files import writing_to
from pytest_nlsense.reporting.formats.cases_csv import write_csv
from pytest_nlsense.reporting.journal import (
    JournalEntry,
    JournalReader,
    encode_result,
    index_journal,
    slim,
)
from pytest_nlsense.reporting.json_format import check_format_version, to_json
from pytest_nlsense.reporting.report import Report, build_report, report_json
from pytest_nlsense.reporting.run_info import RunInfo, mark_finished
from pytest_nlsense.result import CaseResult

_NOT_RESUMED = re.compile(rb'"resumed": ?false')


def lock_folder(path: Path) -> ExitStack:
    """Create and lock a report folder. Closing the result, or exiting, releases the lock."""
    from filelock import FileLock, Timeout

    with writing_to(path), ExitStack() as stack:
        if path.exists() and not path.is_dir():
            raise NlsenseError(f"{path} is a file. A report needs a folder.")
        path.mkdir(parents=True, exist_ok=True)
        try:
            stack.enter_context(FileLock(path / ".lock", blocking=False, thread_local=False))
        except Timeout:
            raise NlsenseError(
                f"The report folder {path} is in use by another run. "
                "Wait for it to end, or choose another folder."
            ) from None
        for stored in (path / folder_files.RUN, path / folder_files.REPORT):
            if stored.is_file():
                check_format_version(stored.read_bytes(), stored)
        folder_files.existing_report_files(path)
        folder_files.remove_leftovers(path)
        return stack.pop_all()


def write_reports(
    writer: AtomicWriter, path: Path, report: Report, full_cases: Iterable[CaseResult]
) -> None:
    """Write the HTML, CSV and JSON reports.

    `full_cases` yields the report's cases in order, including their bulky keys.
    """
    from pytest_nlsense.reporting.html.render import write_html

    with writer.open(path / folder_files.HTML) as file:
        write_html(report, full_cases, file)
    with writer.open(path / folder_files.CSV) as file:
        write_csv(report.cases, file)
    with writer.open(path / folder_files.REPORT) as file:
        file.writelines(report_json(report))


class ReportFolder:
    """A locked report folder. Call `start`, `append` for each result, `finish` and `close`.

    `finished` maps ids to the earlier cases that a resumed run may reuse.
    """

    def __init__(self, path: Path, resume: bool) -> None:
        self.path = Path(path).absolute()
        self._resume = resume
        self._run: RunInfo | None = None
        self._journal: FileIO | None = None
        self._write_error: NlsenseError | None = None
        self._earlier_entries: dict[str, JournalEntry] = {}
        self._entries: dict[str, JournalEntry] = {}
        self._journal_path = self.path / folder_files.JOURNAL
        self._lock = lock_folder(self.path)
        try:
            if resume:
                with writing_to(self.path):
                    self._earlier_entries = index_journal(
                        self.path / folder_files.SET_ASIDE, self._journal_path
                    )
        except BaseException:
            self.close()
            raise
        self.finished: dict[str, CaseResult] = {
            case_id: entry.case
            for case_id, entry in self._earlier_entries.items()
            if entry.case.status not in ("broken", "skipped") and not entry.case.usage.refused
        }

    def start(self, run: RunInfo) -> None:
        """Write `run.json`. Unless resuming, the earlier run moves to `previous/`."""
        with writing_to(self.path):
            with AtomicWriter() as writer:
                # Write before moving anything, so that a full disk changes nothing.
                self._write_run(writer, run)
                if not self._resume:
                    folder_files.move_to_previous(self.path)
            self._journal = FileIO(self._journal_path, "a+")
            if size := self._journal.tell():
                self._journal.seek(size - 1)
                if self._journal.read(1) != b"\n":
                    self._write(b"\n")  # terminate the partial line of a killed run
        self._run = run

    def append(self, result: CaseResult) -> None:
        """Add a case to the journal. A resumed case reuses the earlier line with its id."""
        if self._write_error:
            return
        if result.resumed and (earlier := self._earlier_entries.get(result.id)):
            self._entries[result.id] = earlier._replace(case=replace(earlier.case, resumed=True))
            return
        try:
            with writing_to(self.path):
                offset = self._write(encode_result(result).encode() + b"\n")
        except NlsenseError as error:
            self._write_error = error
            raise
        self._entries[result.id] = JournalEntry(slim(result), self._journal_path, offset)

    def finish(self, *, completed: bool = True) -> Report:
        """Write all of the reports or none. If an `append` failed, raise its error instead.

        An interrupted run (`completed=False`) also gets reports, marked as unfinished.
        """
        if self._write_error:
            raise self._write_error
        assert self._run, "start() must be called first"
        self._close_journal()
        run = mark_finished(self._run) if completed else self._run
        report = build_report(run, (entry.case for entry in self._entries.values()))
        with writing_to(self.path):
            with AtomicWriter() as writer, closing(JournalReader()) as reader:
                if self._resume:
                    self._rewrite_journals(writer, reader)
                full_cases = (reader.result(self._entries[case.id]) for case in report.cases)
                write_reports(writer, self.path, report, full_cases)
                self._write_run(writer, report.run)
            if self._earlier_entries.keys() <= self._entries.keys():
                (self.path / folder_files.SET_ASIDE).unlink(missing_ok=True)
        return report

    def close(self) -> None:
        self._close_journal()
        self._lock.close()

    def _close_journal(self) -> None:
        if self._journal:
            with suppress(OSError):
                self._journal.close()

    def _write(self, data: bytes) -> int:
        """Append without buffering, so that a kill loses nothing. Return the data's offset."""
        assert self._journal, "start() must be called first"
        offset = self._journal.tell()
        written = 0
        while written < len(data):
            written += self._journal.write(data[written:])
        return offset

    def _write_run(self, writer: AtomicWriter, run: RunInfo) -> None:
        with writer.open(self.path / folder_files.RUN) as file:
            file.write(to_json(run, indent=1) + "\n")

    def _rewrite_journals(self, writer: AtomicWriter, reader: JournalReader) -> None:
        """Keep one line for each case of this run, and move the rest to `set-aside.jsonl`."""
        if unselected := self._earlier_entries.keys() - self._entries.keys():
            # This file is replaced before the journal, so keep reused lines that only it has.
            with writer.open(self.path / folder_files.SET_ASIDE, binary=True) as file:
                for case_id, entry in self._earlier_entries.items():
                    if case_id in unselected or entry.path != self._journal_path:
                        file.write(reader.line(entry))
        with writer.open(self._journal_path, binary=True) as file:
            for entry in self._entries.values():
                line = reader.line(entry)
                if entry.case.resumed:
                    line = _NOT_RESUMED.sub(b'"resumed":true', line, count=1)
                file.write(line)
