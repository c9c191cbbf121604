"""Requirements for every built-in task, beyond its own `[check]`."""

from collections import Counter
from pathlib import Path

import pytest

from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.prepared import has_hidden_fields, prepare
from pytest_nlsense.case.reference import run_reference
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.registry import load_registry
from pytest_nlsense.sandbox.sandbox import Sandbox
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.packs import builtin_pack

REGISTRY = load_registry()
CANARY = "# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c"
ENTRIES = [e for e in Catalog([builtin_pack()]).tasks(["core"]) if not (e.task and e.task.solver)]
MODEL_ENTRIES = [entry for entry in ENTRIES if entry.task and entry.task.uses_model]


def each(entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda e: f"{e.domain}-{e.name}")


@pytest.fixture(scope="module")
def executor():
    sandbox = Sandbox()
    yield Executor(Settings(), sandbox)
    sandbox.close()


@each(ENTRIES)
def test_is_declared_in_full(entry):
    task = entry.require()
    for path in (task.file, task.reference):
        assert Path(path).read_text("utf-8").startswith(CANARY)
    assert task.difficulty and task.tags
    assert ("several-outputs" in task.tags) == (len(task.outputs) > 1)
    for stream in (*task.inputs, *task.outputs):
        assert stream.description and stream.fields, stream.name
    assert has_hidden_fields(task) or not task.uses_model
    assert task.uses_model or task.threshold == 1
    # A few seconds are slack for timers, but a minute is a rule that the user must state.
    if any((output.early or 0) >= 60 for output in task.outputs):
        assert "more than a minute" in task.description


@each(ENTRIES)
@pytest.mark.slow
def test_expects_something_on_fifty_seeds(entry, executor):
    task = entry.require()
    for seed in range(50 if task.sample else 1):
        prepared = prepare(task, seed, REGISTRY, Settings())
        assert any(run_reference(prepared, executor).outputs.values()), seed


def test_a_join_by_position_goes_wrong_on_fifty_seeds():
    """One airport rarely misses an hour alone, so a smaller sample might never misalign them."""
    (task,) = [entry.require() for entry in ENTRIES if entry.name == "airport_temperature_gap"]
    for seed in range(50):
        timeline = prepare(task, seed, REGISTRY, Settings()).timeline
        hours = [], []
        for stream, item in zip(timeline.streams, timeline.items, strict=True):
            hours[stream].append(item["at"])
        assert any(jfk != lga for jfk, lga in zip(*hours, strict=False)), seed


@each(MODEL_ENTRIES)
@pytest.mark.slow
def test_always_giving_the_most_common_label_fails(entry, executor):
    """Run the reference on data in which each hidden field always has its most common value."""
    from msgspec.structs import replace

    from pytest_nlsense.sandbox.feed import pack_feed

    task = entry.require()
    for seed in range(5):
        prepared = prepare(task, seed, REGISTRY, Settings())
        timeline = prepared.timeline
        items = [dict(item) for item in timeline.items]
        for index, stream in enumerate(task.inputs):
            own = [item for at, item in zip(timeline.streams, items, strict=True) if at == index]
            for field in (field for field in stream.fields if field.hidden and own):
                most_common = Counter(repr(item[field.name]) for item in own).most_common(1)[0][0]
                value = next(i[field.name] for i in own if repr(i[field.name]) == most_common)
                for item in own:
                    item[field.name] = value
        feed = pack_feed(task, replace(timeline, items=items), with_hidden=True)
        lazy = replace(prepared, reference_feed=feed)
        execution, _ = executor.execute(lazy, prepared.reference, as_reference=True)
        expected = run_reference(prepared, executor).outputs
        score = REGISTRY.metric(task.metric).score(expected, execution.outputs, task.outputs)
        assert score < task.threshold, f"seed {seed}"
