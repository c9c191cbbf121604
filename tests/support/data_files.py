"""Helpers that write a data file and read it back through a task."""

import pytest

from pytest_nlsense.data.cache import InputCache
from pytest_nlsense.data.loading import Sources
from pytest_nlsense.data.readers import builtin_sources
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field, Input, Task

# Shared by all tests, as it is by all cases of a run, so that a stale entry would show.
CACHE = InputCache()


def sources(*extra, cache=CACHE):
    return Sources({source.name: source for source in [*builtin_sources(), *extra]}, cache)


def task_of(*inputs, **keys):
    keys = {"name": "t", "description": "", "agent": "t", "threshold": 1} | keys
    return Task(inputs=inputs, outputs=(), **keys)


def fields(**types):
    """Build fields, as in `fields(at="time", bpm={"type": "number", "decimal": ","})`."""
    return tuple(
        Field(name, **({"type": kind} if isinstance(kind, str) else kind))
        for name, kind in types.items()
    )


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def load(path, content=None, **keys):
    """Save `content` to `path`, and build the timeline of one input that reads it."""
    if content is not None:
        save(path, content)
    return build_timeline(task_of(Input("s", path=str(path), **keys)), 0, sources())


def load_error(path, content=None, **keys):
    with pytest.raises(TaskError) as caught:
        load(path, content, **keys)
    assert type(caught.value) is TaskError
    return str(caught.value)


def cells(folder, values, kind, **options):
    """Save `values` as the column `x` of a CSV file, and build its timeline."""
    text = "n,x\n" + "".join(f'{n},"{value}"\n' for n, value in enumerate(values))
    return load(folder / "x.csv", text, fields=fields(x={"type": kind, **options}))


def cast(folder, values, kind, **options):
    return [item["x"] for item in cells(folder, values, kind, **options).items]
