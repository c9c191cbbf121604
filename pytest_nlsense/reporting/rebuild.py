"""Making the reports again from `run.json` and the journal, with no agent run."""

import re
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from pytest_nlsense.atomic import AtomicWriter
from pytest_nlsense.errors import NlsenseError, TaskError, TooLargeToScore
from pytest_nlsense.reporting.folder import claim, write_reports
from pytest_nlsense.reporting.folder_files import RUN, writing_to
from pytest_nlsense.reporting.journal import JournalEntry, JournalReader, slim
from pytest_nlsense.reporting.report import Report, build_report, read_folder
from pytest_nlsense.reporting.run_info import DeclaredTask
from pytest_nlsense.reporting.summary import ATTEMPTED, CLEAN, selected_tasks
from pytest_nlsense.result import CaseResult, Trace
from pytest_nlsense.scoring.metric import Metric
from pytest_nlsense.scoring.verdict import Emitted, PassRule

_QUOTED_SCORE = re.compile(r"\A(error|limit) \(score [\d.]+\)")


def rebuild(folder: Path, metric: Metric | None = None, out: Path | None = None) -> Report:
    """The report on the run in `folder`, re-scored by `metric` if one is given.

    With `out`, which may be `folder`, the three reports are written there. The journal never
    changes, so the run's own scores can always be had again.
    """
    if out is None:
        return _read(folder, metric)[0]
    if not folder.is_dir():
        read_folder(folder)  # says what is wrong, before a folder is made
    with claim(out):
        if (out / RUN).exists() and not out.samefile(folder):
            raise NlsenseError(f"{out} holds another run. Choose another folder for --out.")
        report, entries = _read(folder, metric)
        with writing_to(out), AtomicWriter() as writer, closing(JournalReader()) as reader:
            whole = (reader.result(entries[case.id]) for case in report.cases)
            write_reports(writer, out, report, whole)
    return report


def _read(folder: Path, metric: Metric | None) -> tuple[Report, dict[str, JournalEntry]]:
    run, entries = read_folder(folder)
    if metric is not None:
        run = replace(run, options={**run.options, "metric": metric.name, "rescored": True})
        tasks = selected_tasks(run, (entry.case for entry in entries))
        with closing(JournalReader()) as reader:
            entries = [
                entry._replace(case=_rescore(reader.result(entry), tasks[entry.case.task], metric))
                for entry in entries
            ]
    report = build_report(run, (entry.case for entry in entries))
    return report, {entry.case.id: entry for entry in entries}


def _rescore(whole: CaseResult, task: DeclaredTask, metric: Metric) -> CaseResult:
    """An `error` or a `limit` keeps its status, and is scored on what it emitted."""
    case = slim(whole)
    if case.status not in ATTEMPTED or case.metric == metric.name:
        return case
    case = replace(case, metric=metric.name)
    threshold = task.threshold if case.threshold is None else case.threshold
    rule, times = PassRule(metric, threshold, task.outputs), whole.trace or Trace()
    try:
        grade = rule.grade(
            Emitted(whole.expected, times.expected), Emitted(whole.outputs, times.actual)
        )
    except TooLargeToScore as error:
        return replace(case, status="limit", score=0.0, message=f"limit: {error}")
    except TaskError as error:
        return replace(case, status="broken", score=None, message=f"broken: {error}")
    if case.status not in CLEAN:
        # The message's first line quotes the old score.
        return replace(case, score=grade.score, message=_QUOTED_SCORE.sub(r"\1", case.message))
    if grade.passed:
        return replace(case, status="passed", score=grade.score, message="")
    return replace(case, status="mismatch", score=grade.score, message=grade.format_mismatch())
