"""An input's `faults`: which items they hit, and what agents and their authors see."""

import hashlib
import json
from collections import Counter
from datetime import UTC, datetime

import pytest
from generating import nlsense
from projects import write

from pytest_nlsense import run_agent
from pytest_nlsense.case.context import open_catalog
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.brief import make_brief
from pytest_nlsense.tasks.brief_text import brief_text

START = 1_767_600_000
TASK = """\
nlsense: 1
description: Give the mean power since the previous reading, from a meter's running total.
inputs:
  meter:
    source: meter.csv
    time: {field: at}
    fields: {at: time, joules: number, truth: {type: number, column: joules, hidden: true}}
    faults: FAULTS
outputs:
  power: {fields: {at: {type: time, key: true}, watts: number}}
"""
ALL = (
    "{drop: 0.05, duplicate: 0.05, delay: {share: 0.1, up_to: 120}, "
    "outage: {count: 2, seconds: 600}, blank: 0.02}"
)
NAIVE = """
def agent(events):
    last = None
    for _, item in events:
        if last:
            yield "power", {"at": item["at"], "watts": (item["joules"] - last["joules"]) / 60}
        last = item
"""
CAREFUL = """
from datetime import datetime

def agent(events):
    last = None
    for _, item in events:
        at = datetime.fromisoformat(item["at"])
        if item["joules"] is None or (last and at <= last[0]):
            continue
        if last:
            watts = (item["joules"] - last[1]) / (at - last[0]).total_seconds()
            yield "power", {"at": item["at"], "watts": watts}
        last = at, item["joules"]
"""
REFERENCE = """
from datetime import datetime

def process_data(input_streams):
    kept = []
    for item in input_streams["meter"]:
        if item["joules"] is not None and all(item["at"] > other["at"] for other in kept):
            kept.append(item)
    time = lambda item: datetime.fromisoformat(item["at"]).timestamp()
    return {"power": [
        {"at": b["at"], "watts": (b["joules"] - a["joules"]) / (time(b) - time(a))}
        for a, b in zip(kept, kept[1:])
    ]}
"""


def make_pack(folder, faults, task=TASK):
    rows = "".join(f"{START + 60 * n},{n * n}\n" for n in range(100))
    files = {
        "tasks/power.yaml": task.replace("FAULTS", faults),
        "reference_agents/power.py": REFERENCE,
    }
    return write(folder, {**files, "raw_data/meter.csv": "at,joules\n" + rows})


def load(folder, faults, seed=0, task=TASK):
    registry, catalog = open_catalog(make_pack(folder, faults, task))
    parsed = next(iter(catalog.tasks())).require()
    return parsed, build_timeline(parsed, seed, registry.sources)


def own_time(item):
    return datetime.fromisoformat(item["at"]).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("faults", "status", "mark"),
    [
        ("{drop: 0}", "passed", ""),
        ("{drop: 0.05}", "mismatch", "meter: 1 item dropped"),
        ("{duplicate: 0.05}", "mismatch", "of 105, a duplicate)"),
        ("{delay: {share: 0.1, up_to: 300}}", "mismatch", "meter: delayed by "),
        ("{outage: {count: 1, seconds: 600}}", "mismatch", "10 items lost in an outage of 10 min"),
        ("{blank: 0.02}", "error", "of 100, blanked)"),
    ],
)
def test_a_naive_agent_fails_and_a_careful_one_passes(tmp_path, faults, status, mark):
    pack = make_pack(tmp_path, faults)
    naive = run_agent("power", code=NAIVE, pack=pack)
    assert naive.status == status
    assert mark in naive.message
    assert "truth" not in naive.message
    assert run_agent("power", code=CAREFUL, pack=pack).status == "passed"


def test_a_seed_gives_the_same_timeline_everywhere(tmp_path):
    def digest(seed):
        _, timeline = load(tmp_path, ALL, seed)
        return hashlib.sha256(json.dumps([timeline.times, timeline.items]).encode()).hexdigest()

    assert [digest(seed)[:12] for seed in (0, 1, 0)] == [
        "973c838e7f5a",
        "38d5d1aee038",
        "973c838e7f5a",
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_hits_account_for_every_change(tmp_path, seed):
    _, timeline = load(tmp_path, ALL, seed)
    totals = Counter()
    for hit in timeline.hits:
        totals[hit.kind] += hit.count
    assert totals == {"outage": 20, "drop": 4, "blank": 2, "delay": 8, "duplicate": 4}
    assert len(timeline.items) == 100 - 20 - 4 + 4
    assert timeline.times == sorted(timeline.times)
    assert (timeline.start, timeline.end) == (timeline.times[0], timeline.times[-1])
    for index, (time, item) in enumerate(zip(timeline.times, timeline.items, strict=True)):
        hits = {hit.kind: hit for hit in timeline.hits if hit.index == index}
        assert item["truth"] == ((own_time(item) - START) / 60) ** 2
        if "duplicate" in hits:
            assert (time, item) == (timeline.times[index - 1], timeline.items[index - 1])
            continue
        assert (item["joules"] is None) == ("blank" in hits)
        delay = hits["delay"].seconds if "delay" in hits else 0
        assert time == own_time(item) + delay
        assert delay <= 120


def test_faults_leave_the_cached_data_and_other_inputs_alone(tmp_path):
    other = "  other: {source: meter.csv, time: {field: at}, fields: {at: time, joules: number}}\n"
    task = TASK.replace("inputs:\n", "inputs:\n" + other)
    for seed in range(2):
        _, timeline = load(tmp_path, "{blank: 0.07}", seed, task)
        blank = [index for index, item in enumerate(timeline.items) if item["joules"] is None]
        assert blank == [hit.index for hit in timeline.hits]
        assert [timeline.streams[index] for index in blank] == [1] * 7


@pytest.mark.parametrize(
    ("faults", "size"),
    [("{drop: 1}", 0), ("{drop: 0.0001}", 99), ("{outage: {count: 500, seconds: 1e9}}", 0)],
)
def test_extreme_faults(tmp_path, faults, size):
    assert len(load(tmp_path, faults)[1].items) == size


def test_a_blank_item_without_fields_keeps_its_time(tmp_path):
    task = TASK.replace("    fields: {at: time, joules", "    # {at: time, joules")
    assert load(tmp_path, "{blank: 1}", task=task)[1].items[0] == {"at": str(START), "joules": None}


@pytest.mark.parametrize(
    ("field", "item", "blank"),
    [
        ("meta.at", {"meta": {"at": START, "id": 1}, "v": 2}, {"meta": {"at": START, "id": None}}),
        ("a.b.at", {"a.b": {"at": START, "id": 1}, "v": 2}, {"a.b": {"at": START, "id": None}}),
        ("times[0]", {"times": [START], "v": 2}, {"times": [START]}),
    ],
)
def test_a_blank_item_keeps_a_nested_time(tmp_path, field, item, blank):
    task = TASK.replace("    fields: {at: time, joules", "    # {at: time, joules")
    task = task.replace("source: meter.csv", f"items: [{json.dumps(item)}]")
    task = task.replace("field: at", f"field: '{field}'")
    assert load(tmp_path, "{blank: 1}", task=task)[1].items == [blank | {"v": None}]


def test_errors_name_the_line(tmp_path):
    with pytest.raises(TaskError, match=r"power.yaml:8: inputs.meter.faults.drop: must be a share"):
        load(tmp_path, "{drop: 1.5}")
    with pytest.raises(TaskError, match=r"power.yaml:8: inputs.meter.faults: a table arrives"):
        load(tmp_path, "{drop: 0.5}", task=TASK.replace("time: {field: at}", "sample: false"))


@pytest.mark.parametrize(
    ("arrivals", "problem"),
    [("2026-01-05", "has 1 time for 2 items"), ("2026-01-05, 2026-01-04", "goes back in time")],
)
def test_arrivals_must_fit_the_items(tmp_path, arrivals, problem):
    task = TASK.replace("source: meter.csv", "items: [1, 2]")
    with pytest.raises(TaskError, match=rf"power.yaml:6: .*{problem}"):
        load(tmp_path, "{}", task=task.replace("field: at", f"arrivals: [{arrivals}]"))


def test_the_brief_states_the_faults(tmp_path):
    text = brief_text(make_brief(*load(tmp_path, ALL)))
    for phrase in (
        "5% of its items never arrive.",
        "5% of its items arrive twice in a row.",
        "10% of its items arrive up to 120 s late",
        "2% of its items are blank: every value but `at` is None.",
        "2 outages of 600 s",
    ):
        assert phrase in text


def test_a_workspace_keeps_the_faulty_timeline(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(make_pack(tmp_path, ALL))
    nlsense(capsys, "workspace", "practice")
    careful, naive = (run_agent("power", code=x, pack="practice") for x in (CAREFUL, NAIVE))
    assert (careful.status, naive.status) == ("passed", "error")
