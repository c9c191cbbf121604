"""Decide what --nlsense-update stores for an output: its items, with their due times."""

from collections.abc import Sequence
from typing import Any

from pytest_nlsense.case.deadlines import MissingTime, windows_of, without_hidden
from pytest_nlsense.scoring.validate import validate_items
from pytest_nlsense.tasks.task import STORED_DUE, Output


def due_field(output: Output) -> str | None:
    """Return the hidden field that takes each item's emission time, if the output needs one."""
    if output.deadline is None or (output.due and output.due not in output.hidden):
        return None
    return output.due or STORED_DUE


def items_to_store(output: Output, items: list[Any], times: Sequence[object]) -> list[Any]:
    if (name := due_field(output)) is None:
        return items
    if output.fields is not None and len(output.fields) <= 1:  # its items may be bare values
        names = [field.name for field in output.fields]
        items = [item if isinstance(item, dict) else dict.fromkeys(names, item) for item in items]
    return [
        {**item, name: time} if isinstance(item, dict) else item
        for item, time in zip(without_hidden(output, items), times, strict=True)
    ]


def storage_problems(output: Output, items: list[Any], times: list[float]) -> list[str]:
    """List the reasons why a later run could not use these items as the expected ones."""
    if (problems := validate_items(items, output)) or output.deadline is None:
        return problems
    stored = items_to_store(output, items, times)
    if due_field(output) and not all(isinstance(item, dict) for item in stored):
        return [f"{output.name} has a deadline, so each item must be a dict, to hold its due time."]
    try:
        windows_of(output, stored, None)
    except MissingTime as error:
        return [f"{output.name}: {error}"]
    return []
