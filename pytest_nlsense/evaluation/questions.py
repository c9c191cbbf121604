"""A task with a solver, seen as questions: the first N, the accuracy, and a record of each."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.data.expected import read_expected
from pytest_nlsense.data.source import Source
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import NlsenseError, TaskError
from pytest_nlsense.result import CaseResult
from pytest_nlsense.tasks.task import Field, Input, Output, Task

FORMAT = 1


class Questions(Struct, frozen=True):
    task: Task  # its first input is the questions
    number: int
    files: tuple[str, ...]  # where they came from, which the solver may not read


class Accuracy(Struct, frozen=True):
    accuracy: float
    interval: list[float]  # 95%, Wilson's
    correct: int
    total: int
    unparsed: int


def first_questions(task: Task, limit: float | None, sources: Mapping[str, Source]) -> Questions:
    """`task`, cut to the first `limit` questions, or to that fraction of them."""
    timeline = build_timeline(task, 0, sources)
    rows: list[list[Any]] = [[] for _ in task.inputs]
    for stream, item in zip(timeline.streams, timeline.items, strict=True):
        rows[stream].append(item)
    if not rows[0]:
        raise TaskError(f"The task {task.name} has no questions: {task.inputs[0].name} is empty.")
    number = _how_many(limit, len(rows[0]))
    files = (*timeline.files, *(output.path for output in task.outputs if output.path))
    if number < len(rows[0]):
        del rows[0][number:]
        task = replace(
            task,
            sample=None,
            inputs=tuple(map(_written_out, task.inputs, rows)),
            outputs=tuple(_answers_to(rows[0], output) for output in task.outputs),
        )
    return Questions(task, number, files)


def _how_many(limit: float | None, total: int) -> int:
    if limit is None:
        return total
    if type(limit) is float and 0 < limit <= 1:
        return max(1, int(Decimal(repr(limit)) * total))  # in floats, 0.29 of 100 is 28
    if type(limit) in (int, float) and limit >= 1 and limit % 1 == 0:
        return min(int(limit), total)
    raise NlsenseError(
        f"The limit is a number of questions, or a fraction such as 0.1, not {limit!r}."
    )


def _written_out(spec: Input, rows: list[Any]) -> Input:
    """An input that gives `rows`, which have been read and cast already."""
    fields = spec.fields and tuple(
        Field(field.name, field.type, field.description, hidden=field.hidden)
        for field in spec.fields
    )
    return replace(
        spec, items=rows, fields=fields, path=None, use=None, options={}, records=None, where={}
    )


def _answers_to(questions: list[Any], output: Output) -> Output:
    """Written-out answers cut to these questions, by key if they carry it and else by place."""
    if not output.written_out:
        return output
    items = read_expected(output)
    if all(_key(output, question) for question in questions):
        asked = {_key(output, question) for question in questions}
        return replace(output, path=None, items=[x for x in items if _key(output, x) in asked])
    return replace(output, path=None, items=items[: len(questions)])


def _key(output: Output, item: Any) -> tuple[str, ...]:
    """The item's key fields; empty if there are none, or it lacks one."""
    names = [field.name for field in output.fields or () if field.key]
    if not isinstance(item, dict) or not item.keys() >= set(names):
        return ()
    return tuple(str(item[name]) for name in names)


def accuracy_of(task: Task, result: CaseResult) -> Accuracy:
    from pytest_nlsense.reporting.statistics import wilson
    from pytest_nlsense.scoring.accuracy import count_correct

    correct, total = count_correct(result.expected, result.outputs, task.outputs)
    unparsed = sum(
        isinstance(item, dict) and item.get("answer", "") is None
        for output in task.outputs
        for item in result.outputs.get(output.name, ())
    )
    interval = list(wilson(correct, total))
    return Accuracy(correct / total if total else 0.0, interval, correct, total, unparsed)


def refuse_to_replace(path: Path) -> None:
    """The records' file has a name that a user's own questions may well have."""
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
    """A line for each question: what the solver emitted, the target, and whether they agree."""
    from pytest_nlsense.scoring.accuracy import count_correct

    for output in task.outputs:
        name = output.name
        expected = result.expected.get(name, [])
        targets = {_key(output, item) or place: item for place, item in enumerate(expected)}
        for place, item in enumerate(result.outputs.get(name, ())):
            target = targets.get(_key(output, item) or place)
            correct, _ = count_correct({name: [target]}, {name: [item]}, [output])
            record = {"format": FORMAT, "task": task.name}
            record |= item if isinstance(item, dict) else {"answer": item}
            record["target"] = target.get("answer", target) if isinstance(target, dict) else target
            record["correct"] = target is not None and bool(correct)
            file.write(msgspec.json.encode(record) + b"\n")
