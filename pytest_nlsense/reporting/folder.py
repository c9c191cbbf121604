"""The folder of `--nlsense-report`, from locking it to the finished reports."""

import re
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from io import FileIO
from pathlib import Path

from msgspec.structs import replace

from pytest_nlsense.atomic import AtomicWriter
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting import folder_files
from pytest_nlsense.reporting.csv import write_spreadsheet
from pytest_nlsense.reporting.folder_files import writing_to
from pytest_nlsense.reporting.journal import (
    JournalEntry,
    JournalReader,
    encode_result,
    index_journal,
    slim,
)
from pytest_nlsense.reporting.json_format import refuse_newer, to_json
from pytest_nlsense.reporting.report import Report, build_report, report_json
from pytest_nlsense.reporting.run_info import RunInfo, mark_finished
from pytest_nlsense.result import CaseResult

_NOT_RESUMED = re.compile(rb'"resumed": ?false')


def claim(path: Path) -> ExitStack:
    """Make and lock a report folder, until the result is closed or the process dies."""
    from filelock import FileLock, Timeout

    with writing_to(path), ExitStack() as held:
        if path.exists() and not path.is_dir():
            raise NlsenseError(f"{path} is a file. A report needs a folder.")
        path.mkdir(parents=True, exist_ok=True)
        try:
            held.enter_context(FileLock(path / ".lock", timeout=0, thread_local=False))
        except Timeout:
            raise NlsenseError(
                f"The report folder {path} is in use by another run. "
                "Wait for it to end, or choose another folder."
            ) from None
        for stored in (path / folder_files.RUN, path / folder_files.REPORT):
            if stored.is_file():
                refuse_newer(stored.read_bytes(), stored)
        folder_files.own_files(path)
        folder_files.remove_leftovers(path)
        return held.pop_all()


def write_reports(
    writer: AtomicWriter, path: Path, report: Report, whole: Iterable[CaseResult]
) -> None:
    """Write the three reports. `whole` gives the report's cases in order, with their bulky keys."""
    from pytest_nlsense.reporting.html.render import write_page

    with writer.open(path / folder_files.PAGE) as file:
        write_page(report, whole, file)
    with writer.open(path / folder_files.SPREADSHEET) as file:
        write_spreadsheet(report.cases, file)
    with writer.open(path / folder_files.REPORT) as file:
        file.writelines(report_json(report))


class ReportFolder:
    """A locked report folder: `start`, `append` each result, `finish`, and `close`.

    `finished` holds the earlier cases that a resumed run may reuse, by id.
    """

    def __init__(self, path: Path, resume: bool) -> None:
        self.path = Path(path).absolute()
        self._resume = resume
        self._run: RunInfo | None = None
        self._journal: FileIO | None = None
        self._fault: NlsenseError | None = None
        self._earlier: dict[str, JournalEntry] = {}
        self._entries: dict[str, JournalEntry] = {}
        self._journal_path = self.path / folder_files.JOURNAL
        self._lock = claim(self.path)
        try:
            if resume:
                with writing_to(self.path):
                    self._earlier = index_journal(
                        self.path / folder_files.SET_ASIDE, self._journal_path
                    )
        except BaseException:
            self.close()
            raise
        self.finished: dict[str, CaseResult] = {
            case_id: entry.case
            for case_id, entry in self._earlier.items()
            if entry.case.status not in ("broken", "skipped") and not entry.case.usage.refused
        }

    def start(self, run: RunInfo) -> None:
        """Write `run.json`. Unless resuming, the earlier run moves to `previous/`."""
        with writing_to(self.path):
            with AtomicWriter() as writer:
                # Written before anything moves, so that a full disk changes nothing.
                self._write_run(writer, run)
                if not self._resume:
                    folder_files.retire(self.path)
            self._journal = FileIO(self._journal_path, "a+")
            if size := self._journal.tell():
                self._journal.seek(size - 1)
                if self._journal.read(1) != b"\n":
                    self._write(b"\n")  # end the line that a kill tore
        self._run = run

    def append(self, result: CaseResult) -> None:
        """Record a case. A resumed one stands for the earlier line with its id."""
        if self._fault:
            return
        if result.resumed and (earlier := self._earlier.get(result.id)):
            self._entries[result.id] = earlier._replace(case=replace(earlier.case, resumed=True))
            return
        try:
            with writing_to(self.path):
                offset = self._write(encode_result(result).encode() + b"\n")
        except NlsenseError as error:
            self._fault = error
            raise
        self._entries[result.id] = JournalEntry(slim(result), self._journal_path, offset)

    def finish(self, *, completed: bool = True) -> Report:
        """Write the reports: all of them, or none. After a failed `append`, raises its error.

        A run that was cut short has reports too, but they say that it has not finished.
        """
        if self._fault:
            raise self._fault
        assert self._run, "start() comes first"
        self._close_journal()
        run = mark_finished(self._run) if completed else self._run
        report = build_report(run, (entry.case for entry in self._entries.values()))
        with writing_to(self.path):
            with AtomicWriter() as writer, closing(JournalReader()) as reader:
                if self._resume:
                    self._rewrite_journals(writer, reader)
                whole = (reader.result(self._entries[case.id]) for case in report.cases)
                write_reports(writer, self.path, report, whole)
                self._write_run(writer, report.run)
            if self._earlier.keys() <= self._entries.keys():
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
        """Append with no buffer, so that a kill loses nothing. Returns where the data starts."""
        assert self._journal, "start() comes first"
        offset = self._journal.tell()
        written = 0
        while written < len(data):
            written += self._journal.write(data[written:])
        return offset

    def _write_run(self, writer: AtomicWriter, run: RunInfo) -> None:
        with writer.open(self.path / folder_files.RUN) as file:
            file.write(to_json(run, indent=1) + "\n")

    def _rewrite_journals(self, writer: AtomicWriter, reader: JournalReader) -> None:
        """Leave one line for each of this run's cases, and set the others aside for a later run."""
        if others := self._earlier.keys() - self._entries.keys():
            # It is replaced before the journal, so it must keep the reused lines that it alone has.
            with writer.open(self.path / folder_files.SET_ASIDE, binary=True) as file:
                for case_id, entry in self._earlier.items():
                    if case_id in others or entry.path != self._journal_path:
                        file.write(reader.line(entry))
        with writer.open(self._journal_path, binary=True) as file:
            for entry in self._entries.values():
                line = reader.line(entry)
                if entry.case.resumed:
                    line = _NOT_RESUMED.sub(b'"resumed":true', line, count=1)
                file.write(line)
