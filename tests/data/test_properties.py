"""Seeded properties of the readers: what is saved reads back, and damage never crashes them."""

import contextlib
import csv
import gzip
import io
import json
import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from data_files import fields, load, save, sources, task_of

from pytest_nlsense.data.infer.inputs import infer_input
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import TaskError

FIELDS = fields(at="time", heart_rate="number", awake="bool", note="text")
DATES = ["%Y-%m-%dT%H:%M:%S", "%d/%m/%Y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p", "%d %b %Y %H:%M:%S"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]


def random_items(rng):
    def item():
        at = datetime(2026, 1, 1) + timedelta(seconds=rng.randrange(10**7))
        number = rng.choice([None, rng.randrange(-(10**7), 10**7), rng.randrange(10**6) / 100])
        note = "".join(rng.choices(["a", "7", "é ", ",", ";", "\t", '"', "\n", "#", "//"], k=6))
        return at.isoformat(), number, rng.choice([True, False, None]), rng.choice([note, None])

    # The last row shows which comes first of day and month, and which mark is the decimal one.
    rows = [item() for _ in range(rng.choice([0, 3, 40]))] + [
        ("2026-01-25T00:00:00", 0.5, True, "z")
    ]
    return [dict(zip((field.name for field in FIELDS), row, strict=True)) for row in rows]


def as_table(rng, items):
    spelling, marks = rng.choice(DATES), rng.choice([",.", ".,", " ,", "'."])
    grouping = rng.choice(["", ","])
    order = rng.sample(range(4), 4)
    header = ["At", rng.choice(["Heart Rate", "heart_rate", "HEART-RATE "]), "awake", "note"]
    out = io.StringIO()
    writer = csv.writer(
        out,
        delimiter=rng.choice(",;\t"),
        lineterminator=rng.choice(["\n", "\r\n"]),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    writer.writerows(rng.choice([[], [["Export"], []], [["Device", "X1"], ["Note", "none"]]]))
    writer.writerow([header[at] for at in order])
    for at, number, awake, note in map(dict.values, items):
        formatted = "NA" if number is None else format(number, grouping)
        row = [
            datetime.fromisoformat(at).strftime(spelling),
            formatted.translate(str.maketrans(",.", marks)),
            awake,
            note,
        ]
        writer.writerows([[row[at] for at in order]] + [[]] * (rng.random() < 0.1))
    return rng.choice(["csv", "tsv"]), out.getvalue()


def as_json(rng, items):
    options = {"ensure_ascii": rng.random() < 0.5, "indent": rng.choice([None, 2])}
    whole = rng.random() < 0.5
    text = "\n".join(json.dumps(value, **options) for value in ([items] if whole else items))
    return rng.choice(["json", "jsonl"]), rng.choice(["", "// export\n"]) + text


def random_file(rng):
    items = random_items(rng)
    suffix, text = rng.choice([as_table, as_table, as_json])(rng, items)
    data = text.encode(rng.choice(ENCODINGS))
    return (
        (items, f"{suffix}.gz", gzip.compress(data, mtime=0))
        if rng.random() < 0.1
        else (items, suffix, data)
    )


@pytest.mark.parametrize("seed", range(10))
def test_what_is_saved_reads_back(tmp_path, seed):
    rng = random.Random(seed)
    for turn in range(30):
        items, suffix, data = random_file(rng)
        assert repr(load(tmp_path / f"{turn}.{suffix}", data, fields=FIELDS).items) == repr(items)


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_file_gives_json_data_or_a_task_error(tmp_path, seed):
    rng, loaded = random.Random(seed), 0
    for turn in range(40):
        _, suffix, data = random_file(rng)
        for _ in range(rng.randrange(1, 4)):
            at = rng.randrange(len(data) + 1)
            patch = rng.choice([b"", b'"', b",", b"\n", b"\0", b"9" * 30, b"(", rng.randbytes(2)])
            data = data[:at] + patch + data[at + rng.choice([0, 1, 2, 50]) :]
        path = save(tmp_path / f"{turn}.{suffix}", data)
        for declared in (FIELDS, None, "inferred"):
            with contextlib.suppress(TaskError):
                if declared == "inferred":
                    timeline = build_timeline(task_of(infer_input(path, sources())), 0, sources())
                else:
                    timeline = load(path, fields=declared, time_field=declared and "at")
                text = json.dumps(timeline.items, allow_nan=False, ensure_ascii=False)
                assert json.loads(text.encode()) == timeline.items
                loaded += 1
    assert loaded > 10


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/New_York", "Australia/Lord_Howe"])
@pytest.mark.parametrize("direction", [1, -1])
def test_a_year_of_local_times_gives_back_its_instants(tmp_path, zone, direction):
    first = datetime(2026, 3, 1, tzinfo=UTC).timestamp()
    instants = [first + 1800 * step for step in range(48 * 250)]
    clocks = [datetime.fromtimestamp(each, ZoneInfo(zone)).isoformat()[:19] for each in instants]
    at = fields(at={"type": "time", "timezone": zone})
    timeline = load(
        tmp_path / "a.csv", "\n".join(["at", *clocks[::direction]]), fields=at, time_field="at"
    )
    assert (timeline.times, timeline.warnings) == (instants, ())
