"""Mark each question of a solver's case, so that two runs can be paired by question."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from pytest_nlsense.reporting.journal import JournalReader, index_journal
from pytest_nlsense.reporting.run_info import RunInfo
from pytest_nlsense.result import CLEAN, Answers, CaseResult
from pytest_nlsense.tasks.task import Output


def answers_of(result: CaseResult, outputs: Sequence[Output]) -> Answers | None:
    """Mark the answers of a case with its bulky keys, if it has a score by `accuracy`."""
    if not _has_accuracy(result):
        return None
    import hashlib

    from pytest_nlsense.scoring.metrics.accuracy import mark_answers

    marks = mark_answers(result.expected, result.outputs, outputs)
    digest = hashlib.sha256(ascii(result.expected).encode()).hexdigest()[:32]
    return Answers(digest, "".join("01"[mark] for mark in marks))


def with_answers(run: RunInfo, cases: list[CaseResult], journal: Path) -> list[CaseResult]:
    """Fill in `answers` from the journal, for the solvers' cases of release 0.1."""
    outputs = {task.name: task.outputs for task in run.tasks}
    # That release stored no `faulty_task` and no `has_solver`. A solver is named after its model.
    lacking = {
        case.id
        for case in cases
        if case.faulty_task is None and case.candidate == run.model.get("name")
        if case.task in outputs and _has_accuracy(case)
    }
    entries = index_journal(journal) if lacking else {}
    with closing(JournalReader()) as reader:
        return [
            replace(case, answers=answers_of(reader.result(entries[case.id]), outputs[case.task]))
            if case.id in lacking and case.id in entries
            else case
            for case in cases
        ]


def _has_accuracy(case: CaseResult) -> bool:
    return case.metric == "accuracy" and case.status in CLEAN
