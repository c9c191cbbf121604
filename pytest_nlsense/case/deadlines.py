"""Compute the window in which each expected item must be emitted."""

from typing import Any

from pytest_nlsense.errors import nearest
from pytest_nlsense.result import Windows
from pytest_nlsense.scoring.excerpt import excerpt
from pytest_nlsense.scoring.values import read_time
from pytest_nlsense.tasks.parser import fail_at
from pytest_nlsense.tasks.task import STORED_DUE, Output, Task


class MissingTime(Exception):
    """An expected item lacks a time that its window needs."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(problem)
        self.key = key  # the output's key that asks for that time


def require_due_times(task: Task, reference_mode: str) -> None:
    """Raise TaskError if a deadline would depend on a reference's unusable emission times."""
    if reference_mode == "batch":
        cause = "a batch reference emits everything at the end"
    elif reference_mode == "stream" and task.tick:
        cause = "a stream reference is late by up to one `tick`"
    else:
        return
    for output in task.outputs:
        if output.deadline is not None and output.due is None and not output.written_out:
            fail_at(
                task,
                ("outputs", output.name, "deadline"),
                f"has no due time, because {cause}. Add `due: FIELD`, which names "
                "a time field of the output, or make the reference a listener.",
            )


def windows_by_stream(
    task: Task, items: dict[str, list[Any]], emitted: dict[str, list[float]]
) -> dict[str, Windows]:
    """Return the windows of each output that has a deadline. May raise TaskError."""
    found = {}
    for output in task.outputs:
        if output.deadline is not None:
            try:
                found[output.name] = windows_of(
                    output, items[output.name], emitted.get(output.name)
                )
            except MissingTime as error:
                fail_at(task, ("outputs", output.name, error.key), str(error))
    return found


def windows_of(output: Output, items: list[Any], emitted: list[float] | None) -> Windows:
    """Return the items' windows. `emitted` has the reference's times, if there is a reference."""
    if output.due is not None:
        due = _read_times(output, items, "due", output.due)
    elif emitted is not None:
        due = emitted
    elif not items or any(isinstance(item, dict) and STORED_DUE in item for item in items):
        due = _read_times(output, items, "deadline", STORED_DUE)
    else:
        raise MissingTime(
            "deadline",
            "has no due time, because the expected items are written out. Add "
            "`due: FIELD`, which names a time field of the output, or store the items of an "
            "agent that is on time with --nlsense-update.",
        )
    if not isinstance(output.deadline, str):
        seconds = output.deadline or 0.0
        return Windows(due, [moment + seconds for moment in due], output.early)
    latest = _read_times(output, items, "deadline", output.deadline)
    for index, (one, other) in enumerate(zip(due, latest, strict=True)):
        if other < one:
            raise MissingTime(
                "deadline",
                f"in expected item {index}, {output.deadline!r} is {one - other:g} s before the "
                "item is due. Give it a time at or after that.",
            )
    return Windows(due, latest, output.early)


def has_windows(output: Output, items: list[Any]) -> bool:
    """Check whether written-out items hold every time that the output's deadline needs."""
    try:
        windows_of(output, items, None)
    except MissingTime:
        return False
    return True


def without_hidden(output: Output, items: list[Any]) -> list[Any]:
    """Return expected items without their hidden fields, which no metric may compare."""
    hidden = {*output.hidden, STORED_DUE} if output.written_out else set(output.hidden)
    if not hidden:
        return items
    return [_without(item, hidden) if isinstance(item, dict) else item for item in items]


def _without(item: dict[str, Any], hidden: set[str]) -> dict[str, Any]:
    if hidden.isdisjoint(item):
        return item
    return {name: value for name, value in item.items() if name not in hidden}


def _read_times(output: Output, items: list[Any], key: str, name: str) -> list[float]:
    # An item may be a bare value if this is the output's only field.
    is_only = [field.name for field in output.fields or ()] == [name]
    times = []
    for index, item in enumerate(items):
        value = item.get(name) if isinstance(item, dict) else item if is_only else None
        if (moment := read_time(value)) is None:
            found = f"has {excerpt(value)} in {name!r}"
            if value is None and not (isinstance(item, dict) and name in item):
                close = nearest(name, list(item)[:100]) if isinstance(item, dict) else None
                found = f"lacks the field {name!r}" + (f" (it has {close!r})" if close else "")
            raise MissingTime(
                key,
                f"expected item {index} {found}. Give every expected item an ISO 8601 time "
                "or epoch seconds there.",
            )
        times.append(float(moment))
    return times
