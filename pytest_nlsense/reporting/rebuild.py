"""Rebuild or re-score a run's reports from `run.json` and the journal, without running agents."""

import re
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from pytest_nlsense.atomic import AtomicWriter
from pytest_nlsense.errors import NlsenseError, TaskError, TooLargeToScore
from pytest_nlsense.reporting.folder import lock_folder, write_reports
from pytest_nlsense.reporting.folder_files import RUN, writing_to
from pytest_nlsense.reporting.journal import JournalEntry, JournalReader, slim
from pytest_nlsense.reporting.recordings import rescore_recordings
from pytest_nlsense.reporting.report import Report, build_report, read_folder
from pytest_nlsense.reporting.run_info import DeclaredTask
from pytest_nlsense.reporting.summary import ATTEMPTED, CLEAN, selected_tasks
from pytest_nlsense.result import CaseResult, Trace
from pytest_nlsense.scoring.assessment import assess
from pytest_nlsense.scoring.metric import Metric
from pytest_nlsense.scoring.verdict import Emitted, PassRule

_QUOTED_SCORE = re.compile(r"\A(error|limit) \(score [\d.]+\)")


def rebuild(folder: Path, metric: Metric | None = None, out: Path | None = None) -> Report:
    """Return the report for the run in `folder`, re-scored with `metric` if one is given.

    If `out` is given, the reports are written there; it may be `folder` itself. The journal is
    never changed, so the original scores can always be restored.
    """
    if out is None:
        return _load(folder, metric)[0]
    if not folder.is_dir():
        read_folder(folder)  # raises a clear error before any folder is created
    with lock_folder(out):
        if (out / RUN).exists() and not out.samefile(folder):
            raise NlsenseError(f"{out} contains another run. Choose another folder for --out.")
        report, entries = _load(folder, metric)
        with writing_to(out), AtomicWriter() as writer, closing(JournalReader()) as reader:
            full_cases = (reader.result(entries[case.id]) for case in report.cases)
            write_reports(writer, out, report, full_cases)
    return report


def _load(folder: Path, metric: Metric | None) -> tuple[Report, dict[str, JournalEntry]]:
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


def _rescore(full: CaseResult, task: DeclaredTask, metric: Metric) -> CaseResult:
    """Score a case again. An `error` or a `limit` keeps its status, but gets a new score."""
    case = slim(full)
    if case.status not in ATTEMPTED or case.metric == metric.name:
        return case
    case = replace(case, metric=metric.name, timed=False, latency=None, content_score=None)
    threshold = task.threshold if case.threshold is None else case.threshold
    rule, times = PassRule(metric, threshold, task.outputs), full.trace or Trace()
    try:
        if full.recordings:
            case, found = rescore_recordings(case, full, rule)
        else:
            expected = Emitted(full.expected, times.expected, times.windows)
            found = assess(rule, expected, Emitted(full.outputs, times.actual))
    except TooLargeToScore as error:
        return replace(case, status="limit", score=0.0, message=f"limit: {error}")
    except TaskError as error:
        return replace(case, status="broken", score=None, message=f"broken: {error}")
    grade = found.grade
    case = replace(
        case, timed=found.timed, latency=found.latency, content_score=found.content_score
    )
    if case.status not in CLEAN:
        # The message's first line quotes the old score.
        return replace(case, score=grade.score, message=_QUOTED_SCORE.sub(r"\1", case.message))
    if grade.passed:
        return replace(case, status="passed", score=grade.score, message="")
    return replace(case, status="mismatch", score=grade.score, message=found.headline)
