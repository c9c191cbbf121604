"""Rebuild, re-score or join reports from `run.json` and the journal, without running agents."""

import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from pytest_nlsense.atomic import AtomicWriter
from pytest_nlsense.errors import NlsenseError, TaskError, TooLargeToScore
from pytest_nlsense.reporting.cost import Prices
from pytest_nlsense.reporting.folder import lock_folder, write_reports
from pytest_nlsense.reporting.folder_files import REPORT, RUN, writing_to
from pytest_nlsense.reporting.join import StoredRun, join_runs
from pytest_nlsense.reporting.journal import JournalEntry, JournalReader, slim
from pytest_nlsense.reporting.ranking.outcomes import selected_tasks
from pytest_nlsense.reporting.report import Report, build_report, load_cases, read_folder
from pytest_nlsense.reporting.rescore_recordings import rescore_recordings
from pytest_nlsense.reporting.run_info import DeclaredTask
from pytest_nlsense.result import ATTEMPTED, CLEAN, CaseResult, Trace
from pytest_nlsense.scoring.assessment import assess
from pytest_nlsense.scoring.metric import Metric
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.text import shown_path

_QUOTED_SCORE = re.compile(r"\A(error|limit) \(score [\d.]+\)")


class Changes(NamedTuple):
    """What to do differently from the stored run. `options` may have `k` and `rank_by`."""

    metric: Metric | None = None
    prices: Prices | None = None
    options: Mapping[str, Any] = {}


def rebuild(paths: Sequence[Path], changes: Changes, out: Path | None = None) -> Report:
    """Return the report of one run, or of several joined.

    If `out` is given, the reports are written there; it may be the folder of a single run. A
    journal is never changed, so the original scores can always be restored.
    """
    if out is None:
        return _load(paths, changes, needs_journal=changes.metric is not None)[0]
    for path in paths:
        if not path.is_dir():
            read_folder(path)  # raises a clear error before any folder is created
    is_in_place = len(paths) == 1 and out.exists() and out.samefile(paths[0])
    # Runs that cannot be joined must leave no folder behind.
    loaded = None if is_in_place else _load(paths, changes, needs_journal=True)
    with lock_folder(out):
        if (out / RUN).exists() and not is_in_place:
            raise NlsenseError(f"{out} contains another run. Choose another folder for --out.")
        report, entries = loaded or _load(paths, changes, needs_journal=True)
        with writing_to(out), AtomicWriter() as writer, closing(JournalReader()) as reader:
            full_cases = (reader.result(entries[case.id]) for case in report.cases)
            write_reports(writer, out, report, full_cases)
    return report


def _load(
    paths: Sequence[Path], changes: Changes, *, needs_journal: bool
) -> tuple[Report, dict[str, JournalEntry]]:
    _, run, entries = join_runs([_read(path, changes, needs_journal) for path in paths])
    run = replace(run, options={**run.options, **changes.options})
    report = build_report(run, (entry.case for entry in entries))
    return report, {entry.case.id: entry for entry in entries}


def _read(path: Path, changes: Changes, needs_journal: bool) -> StoredRun:
    # A report.json without its journal, such as a baseline, can still be printed.
    has_only_report = path.is_file() or ((path / REPORT).is_file() and not (path / RUN).exists())
    if has_only_report and not needs_journal:
        run, cases = load_cases(path)
        entries = [JournalEntry(case, path, 0) for case in cases]
    else:
        run, entries = read_folder(path)
    if metric := changes.metric:
        run = replace(run, options={**run.options, "metric": metric.name, "rescored": True})
        tasks = selected_tasks(run, (entry.case for entry in entries))
        with closing(JournalReader()) as reader:
            entries = [
                entry._replace(case=_rescore(reader.result(entry), tasks[entry.case.task], metric))
                for entry in entries
            ]
    return StoredRun(shown_path(path), replace(run, prices=changes.prices or run.prices), entries)


def _rescore(full: CaseResult, task: DeclaredTask, metric: Metric) -> CaseResult:
    """Score a case again. An `error` or a `limit` keeps its status, but gets a new score."""
    case = slim(full)
    if case.status not in ATTEMPTED or case.metric == metric.name:
        return case
    case = replace(
        case, metric=metric.name, answers=None, timed=False, latency=None, content_score=None
    )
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
        message = f"broken: {error}"
        return replace(case, status="broken", score=None, message=message, faulty_task=False)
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
