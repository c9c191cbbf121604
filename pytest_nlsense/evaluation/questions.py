"""Select the questions of a task with a solver, compute the accuracy and record each answer."""

from decimal import Decimal
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.data.expected import read_expected
from pytest_nlsense.data.loading import Sources
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import NlsenseError, TaskError
from pytest_nlsense.result import CaseResult
from pytest_nlsense.tasks.task import Field, Input, Output, Task

FORMAT = 1


class Questions(Struct, frozen=True):
    task: Task  # its first input holds the questions
    count: int
    files: tuple[str, ...]  # the source files, which the solver must not be able to read


class Accuracy(Struct, frozen=True):
    accuracy: float
    interval: list[float]  # the 95% Wilson interval
    correct: int
    total: int
    unparsed: int


def select_questions(task: Task, limit: float | None, sources: Sources) -> Questions:
    """Restrict `task` to its first `limit` questions, or to that fraction of them."""
    if task.recordings:
        raise TaskError(f"{task.name} has `recordings`. Evaluate it with pytest --nlsense-eval.")
    timeline = build_timeline(task, 0, sources)
    rows: list[list[Any]] = [[] for _ in task.inputs]
    for stream, item in zip(timeline.streams, timeline.items, strict=True):
        rows[stream].append(item)
    if not rows[0]:
        raise TaskError(f"The task {task.name} has no questions: {task.inputs[0].name} is empty.")
    count = _resolve_limit(limit, len(rows[0]))
    files = (*timeline.files, *(output.path for output in task.outputs if output.path))
    if count < len(rows[0]):
        del rows[0][count:]
        task = replace(
            task,
            sample=None,
            inputs=tuple(map(_inline_input, task.inputs, rows)),
            outputs=tuple(_select_answers(rows[0], output) for output in task.outputs),
        )
    return Questions(task, count, files)


def _resolve_limit(limit: float | None, total: int) -> int:
    if limit is None:
        return total
    if type(limit) is float and 0 < limit <= 1:
        return max(1, int(Decimal(repr(limit)) * total))  # with floats, 0.29 * 100 is below 29
    if type(limit) in (int, float) and limit >= 1 and limit % 1 == 0:
        return min(int(limit), total)
    raise NlsenseError(
        f"The limit is a number of questions, or a fraction such as 0.1, not {limit!r}."
    )


def _inline_input(spec: Input, rows: list[Any]) -> Input:
    """Return `spec` with `rows` as its inline items. They are already parsed and cast."""
    fields = spec.fields and tuple(
        Field(field.name, field.type, field.description, hidden=field.hidden)
        for field in spec.fields
    )
    return replace(
        spec, items=rows, fields=fields, path=None, use=None, options={}, records=None, where={}
    )


def _select_answers(questions: list[Any], output: Output) -> Output:
    """Keep the expected answers to `questions`, matched by key or else by position."""
    if not output.written_out:
        return output
    items = read_expected(output)
    if all(_key(output, question) for question in questions):
        asked = {_key(output, question) for question in questions}
        return replace(output, path=None, items=[x for x in items if _key(output, x) in asked])
    return replace(output, path=None, items=items[: len(questions)])


def _key(output: Output, item: Any) -> tuple[str, ...]:
    """Return the item's key values, or () if the output has no key or the item lacks part of it."""
    names = [field.name for field in output.fields or () if field.key]
    if not isinstance(item, dict) or not item.keys() >= set(names):
        return ()
    return tuple(str(item[name]) for name in names)


def compute_accuracy(task: Task, result: CaseResult) -> Accuracy:
    from pytest_nlsense.reporting.ranking.statistics import wilson
    from pytest_nlsense.scoring.metrics.accuracy import count_correct

    correct, total = count_correct(result.expected, result.outputs, task.outputs)
    unparsed = sum(
        isinstance(item, dict) and item.get("answer", "") is None
        for output in task.outputs
        for item in result.outputs.get(output.name, ())
    )
    interval = list(wilson(correct, total))
    return Accuracy(correct / total if total else 0.0, interval, correct, total, unparsed)


def check_overwrite(path: Path) -> None:
    """Raise if `path` is not our records file. Users may well give their own data that name."""
    if not path.exists():
        return
    with path.open("rb") as file:
        start = file.read(10)
    if start not in (b"", b'{"format":'):
        raise NlsenseError(
            f"{path} was not written by pytest-nlsense, and the record of each question would "
            "replace it. Choose another --work-dir."
        )


def write_records(task: Task, result: CaseResult, file: IO[bytes]) -> None:
    """Write one JSON line per question: the solver's output, the target and whether they match."""
    from pytest_nlsense.scoring.metrics.accuracy import count_correct

    for output in task.outputs:
        name = output.name
        expected = result.expected.get(name, [])
        targets = {_key(output, item) or index: item for index, item in enumerate(expected)}
        for index, item in enumerate(result.outputs.get(name, ())):
            target = targets.get(_key(output, item) or index)
            correct, _ = count_correct({name: [target]}, {name: [item]}, [output])
            record = {"format": FORMAT, "task": task.name}
            record |= item if isinstance(item, dict) else {"answer": item}
            record["target"] = target.get("answer", target) if isinstance(target, dict) else target
            record["correct"] = target is not None and bool(correct)
            file.write(msgspec.json.encode(record) + b"\n")
