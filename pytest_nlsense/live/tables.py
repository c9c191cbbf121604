"""Load a task's lookup tables, which a live agent gets before any other input, as in a test."""

from msgspec.structs import replace

from pytest_nlsense.data.loading import Sources
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import NlsenseError, TaskError
from pytest_nlsense.live.lines import now, report
from pytest_nlsense.runtime import wire
from pytest_nlsense.tasks.task import Task, Timeline
from pytest_nlsense.text import count


def table_names(task: Task, stream: str | None) -> list[str]:
    """List the tables to deliver. `stream` is the input that standard input supplies."""
    if all(each.is_table for each in task.inputs):
        return []  # then they are the test's readings, not lookups
    return [each.name for each in task.inputs if each.is_table and each.name != stream]


def load_tables(task: Task, names: list[str], sources: Sources) -> Timeline:
    """Return a timeline that starts now, with the rows of these tables at its start."""
    numbers = [number for number, each in enumerate(task.inputs) if each.name in names]
    only_tables = replace(task, inputs=tuple(task.inputs[n] for n in numbers), recordings=None)
    try:
        rows = build_timeline(only_tables, 0, sources)
    except TaskError as error:
        raise NlsenseError(
            f"A table of the task {task.name} cannot be read: {error}\n"
            "To send its rows on standard input instead, pass --no-tables."
        ) from None
    for warning in rows.warnings:
        report("warning", warning)
    for place, number in enumerate(numbers):
        size = count(rows.streams.count(place), "row")
        report("note", f"the task {task.name} supplies {task.inputs[number].name!r}: {size}.")
    start = now()
    streams = [numbers[place] for place in rows.streams]
    return Timeline(streams, [start] * len(streams), rows.items, start, start)


def visible_rows(task: Task, tables: Timeline) -> wire.Chunk:
    """Return the rows without their hidden fields, for a recording."""
    hidden = [{field.name for field in each.fields or () if field.hidden} for each in task.inputs]
    items = [
        {key: row[key] for key in row if key not in hidden[stream]} if hidden[stream] else row
        for stream, row in zip(tables.streams, tables.items, strict=True)
    ]
    return wire.Chunk(0, [each.name for each in task.inputs], tables.streams, tables.times, items)
