"""The built-in pack as a whole: its coverage, its cards, and the figures in its manual page."""

import re
import statistics
from collections import Counter
from pathlib import Path

import pytest
from projects import ROOT

from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.registry import load_registry
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.packs import builtin_pack

CORE = Catalog([builtin_pack()]).tasks(["core"])
TASKS = [entry.task for entry in CORE if not entry.require().solver]
FOLDERS = (path for path in builtin_pack().raw_data.iterdir() if path.is_dir())
DATA_SETS = sorted(path for path in FOLDERS if path.name != "perception")
PATTERNS = {
    *("filter", "transform", "count-window", "time-window", "gap-window", "debounce"),
    *("deduplication", "running-aggregate", "top-k", "stream-join", "table-lookup"),
    *("event-sequence", "silence", "out-of-order", "geofence", "signal-processing"),
    *("several-outputs", "retrospective"),
}
LEVELS = ("easy", "medium", "hard")


def with_media(kind):
    return [t for t in TASKS if any(f.type == kind for s in t.inputs for f in s.fields)]


def is_timed(task):
    return any(output.deadline is not None for output in task.outputs)


def card(folder):
    return dict(re.findall(r"(?m)^\| (\w[\w ]*) \| (.*) \|$", (folder / "README.md").read_text()))


def kind_of(folder):
    return re.match(r"measured|simulated|model-written", card(folder)["Kind"])[0]


def data_sets_of(task):
    paths = (Path(stream.path) for stream in task.inputs if stream.path)
    return {path.relative_to(builtin_pack().raw_data).parts[0] for path in paths}


def test_coverage():
    with_model = sum(bool(task.uses_model) for task in TASKS)
    assert with_model >= 50 and len(TASKS) - with_model >= 100
    assert len({task.domain for task in TASKS}) >= 12 and len(DATA_SETS) >= 20
    assert sum(len(task.inputs) > 1 for task in TASKS) >= 30
    for level in LEVELS:
        assert 0.28 < sum(task.difficulty == level for task in TASKS) / len(TASKS) < 0.39
    tags = Counter(tag for task in TASKS for tag in task.tags)
    assert tags.keys() == PATTERNS and min(tags.values()) >= 5
    assert all(is_timed(task) != ("retrospective" in task.tags) for task in TASKS)
    for kind, least in (("image", 10), ("audio", 6)):
        assert len(with_media(kind)) >= least
        assert {task.uses_model for task in with_media(kind)} == {kind, None}


@pytest.mark.parametrize("folder", DATA_SETS, ids=lambda folder: folder.name)
def test_a_data_set_has_a_card_and_a_use(folder):
    facts = card(folder)
    assert all(facts.get(key) for key in ("Source", "Licence", "Credit", "Made by"))
    scripts = re.findall(r"tools/data/\w+\.py", facts["Made by"])
    assert all((ROOT / script).is_file() for script in scripts)
    assert scripts or kind_of(folder) == "model-written"
    assert any(folder.name in data_sets_of(task) for task in TASKS)


def headline():
    sources = load_registry().sources
    sizes = {task.name: len(build_timeline(task, 0, sources).items) for task in TASKS}
    free = [sizes[task.name] for task in TASKS if not task.uses_model]
    other = [sizes[task.name] for task in TASKS if task.uses_model]
    models = Counter(task.uses_model for task in TASKS)
    kinds = Counter(map(kind_of, DATA_SETS))
    levels = Counter(task.difficulty for task in TASKS)
    timed = Counter(bool(task.uses_model) for task in TASKS if is_timed(task))
    rows = {
        "tasks": f"{len(TASKS)}, in {len({task.domain for task in TASKS})} domains",
        "need no model": len(free),
        "need one": f"{len(other)}: "
        + ", ".join(f"{models[kind]} {kind}" for kind in ("text", "image", "audio")),
        "difficulty": ", ".join(f"{levels[level]} {level}" for level in LEVELS),
        "have a [deadline](tasks.md#deadlines)": f"{timed.total()}: "
        f"{timed[False]} with no model, {timed[True]} with one",
        "have none, and are tagged `retrospective`": len(TASKS) - timed.total(),
        "have several inputs": sum(len(task.inputs) > 1 for task in TASKS),
        "have images; sounds": f"{len(with_media('image'))}; {len(with_media('audio'))}",
        "median input, on seed 0": f"{statistics.median_low(free):,} items with no model, "
        f"{statistics.median_low(other)} with one",
        "data sets": f"{len(DATA_SETS)}: "
        + ", ".join(f"{number} {kind}" for kind, number in sorted(kinds.items())),
    }
    return [f"| {name} | {value} |" for name, value in rows.items()]


def domains():
    for domain in sorted({task.domain for task in TASKS}):
        own = [task for task in TASKS if task.domain == domain]
        sets = sorted(set().union(*map(data_sets_of, own)))
        cards = ", ".join(
            f"[{name}](../raw_data/{name}/README.md) ({kind_of(builtin_pack().raw_data / name)})"
            for name in sets
        )
        yield f"| {domain} | {len(own)} | {sum(bool(t.uses_model) for t in own)} | {cards} |"


def patterns():
    tags = Counter(tag for task in TASKS for tag in task.tags)
    return [f"| `{tag}` | {number} |" for tag, number in sorted(tags.items())]


@pytest.mark.parametrize("table", [headline, domains, patterns])
def test_the_manuals_figures_are_the_packs(table):
    rows = "\n".join(table())
    assert f"|\n{rows}\n\n" in (ROOT / "docs/benchmark.md").read_text(), f"Write:\n{rows}"


def test_the_readmes_headline_is_the_packs():
    free = sum(not task.uses_model for task in TASKS)
    assert f"{len(TASKS)} tasks, {free} of which" in (ROOT / "README.md").read_text()
