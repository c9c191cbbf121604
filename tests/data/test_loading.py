import gzip
import sqlite3
import subprocess
import sys
from collections import namedtuple
from datetime import UTC, date, datetime
from decimal import Decimal
from types import SimpleNamespace

import numpy as np
import pytest
from data_files import fields, load, load_error, save, sources, task_of

from pytest_nlsense.case.context import open_catalog
from pytest_nlsense.data.cache import InputCache
from pytest_nlsense.data.readers import text
from pytest_nlsense.data.source import Source, SourceRequest
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import DataUnavailable, TaskError
from pytest_nlsense.registry import load_registry
from pytest_nlsense.tasks.task import Input


class Custom(Source):
    name, suffixes = "custom", (".words",)

    def __init__(self, rows):
        self.rows, self.reads = rows, 0

    def read(self, request):
        self.reads += 1
        return self.rows(request)


def through(source, download=True, **keys):
    task = task_of(Input("s", **({} if "path" in keys else {"use": "custom"}), **keys))
    return build_timeline(task, 0, sources(source), download=download)


@pytest.fixture
def reads(monkeypatch):
    opened, read_bytes = [], text.read_bytes
    monkeypatch.setattr(text, "read_bytes", lambda f: opened.append(f.name) or read_bytes(f))
    return opened


def test_a_file_is_read_again_only_when_it_or_its_declaration_changes(tmp_path, reads):
    path = save(tmp_path / "a.csv", "n\n1\n")
    for seed, name in enumerate(["s", "other"]):
        build_timeline(task_of(Input(name, path=str(path)), name=name), seed, sources())
    assert len(reads) == 1
    assert load(path, fields=fields(n="number")).items == [{"n": 1}]
    assert load(path, "n\n22\n").items == [{"n": "22"}]
    assert len(reads) == 3


def test_an_invalid_file_is_read_once_too(tmp_path, reads):
    path, n = save(tmp_path / "a.csv", "n\nx\n"), fields(n="number")
    assert load_error(path, fields=n) == load_error(path, fields=n)
    assert len(reads) == 1
    assert load(path, "n\n12\n", fields=n).items == [{"n": 12}]


def test_a_full_cache_drops_other_tasks_inputs_but_not_this_ones(tmp_path, reads):
    tiny = sources(cache=InputCache(max_bytes=1))
    a, b, c = (Input(name, path=str(save(tmp_path / f"{name}.csv", "n\n1\n"))) for name in "abc")
    for inputs in [(a, b), (a, b), (c,), (a,)]:
        build_timeline(task_of(*inputs), 0, tiny)
    assert reads == ["a.csv", "b.csv", "c.csv", "a.csv"]


def test_the_cache_drops_the_least_recently_used_input(tmp_path, reads):
    room_for_two = sources(cache=InputCache(max_bytes=10_000))
    for name in "abacab":
        path = tmp_path / f"{name}.csv"
        if not path.exists():
            save(path, "n\n1\n")
        build_timeline(task_of(Input("s", path=str(path))), 0, room_for_two)
    assert reads == ["a.csv", "b.csv", "c.csv", "b.csv"]


def test_api_calls_share_loaded_inputs(tmp_path, reads, monkeypatch):
    monkeypatch.chdir(tmp_path)
    task = task_of(Input("s", path=str(save(tmp_path / "a.csv", "n\n1\n"))))
    for _ in range(2):
        build_timeline(task, 0, open_catalog()[0].sources)
    assert reads == ["a.csv"]


@pytest.mark.parametrize(
    ("name", "suffixes", "keys"),
    [("csv", (), {"use": "csv"}), ("custom", (".csv",), {"path": "a.csv"})],
    ids=["name", "suffix"],
)
def test_an_extension_wins_over_a_builtin_source(tmp_path, name, suffixes, keys):
    save(tmp_path / "a.csv", "n\n1\n")
    source = Custom(lambda _: ["from the extension"])
    source.name, source.suffixes = name, suffixes
    registry = load_registry()
    registry.add_hooks_of(SimpleNamespace(pytest_nlsense_sources=lambda: [source]), "extension")
    task = task_of(Input("s", **keys), data_dir=str(tmp_path))
    assert build_timeline(task, 0, registry.sources).items == ["from the extension"]


def test_use_csv_takes_a_path_an_encoding_and_a_delimiter(tmp_path):
    save(tmp_path / "a.txt", "n:x\n1:Кухня\n".encode("cp1251"))
    options = {"path": "a.txt", "encoding": "cp1251", "delimiter": ":"}
    task = task_of(Input("s", use="csv", options=options), data_dir=str(tmp_path))
    assert build_timeline(task, 0, sources()).items == [{"n": "1", "x": "Кухня"}]
    request = SourceRequest(options, tmp_path, tmp_path)
    assert sources()["csv"].read(request) == [{"n": "1", "x": "Кухня"}]
    assert sources()["csv"].files(request) == [tmp_path / "a.txt"]


@pytest.mark.parametrize(
    ("use", "options", "expected_text"),
    [("cvs", {}, "Did you mean 'csv'"), ("csv", {}, "path: FILE"), ("csv", {"pth": "a"}, "'path'")],
)
def test_an_invalid_use_is_an_error(use, options, expected_text):
    with pytest.raises(TaskError, match=expected_text):
        build_timeline(task_of(Input("s", use=use, options=options)), 0, sources())


def test_a_sources_values_become_json_data():
    row = {
        "at": datetime(2026, 1, 5, tzinfo=UTC),
        "day": date(2026, 1, 5),
        "stamp": np.datetime64("2026-01-05T08:00:00", "ns"),
        "numbers": (Decimal("1.5"), Decimal(2), np.float32(0.1), np.int64(3), float("nan")),
        "flags": np.array([True]),
        7: "a\udc80",
    }
    expected = {
        "at": "2026-01-05T00:00:00+00:00",
        "day": "2026-01-05",
        "stamp": "2026-01-05T08:00:00",
        "numbers": [1.5, 2, 0.1, 3, None],
        "flags": [True],
        "7": "a\ufffd",
    }
    assert repr(through(Custom(lambda _: [row])).items) == repr([expected])


def test_rows_may_be_records_of_any_usual_kind():
    def rows(_):
        database = sqlite3.connect(":memory:")
        database.row_factory = sqlite3.Row
        yield database.execute("select 1 as n").fetchone()
        database.close()
        yield namedtuple("Row", "n")(2)
        reused = {}
        for reused["n"] in (3, 4):
            yield reused

    assert through(Custom(rows), fields=fields(n="number")).items == [
        {"n": n} for n in (1, 2, 3, 4)
    ]


def test_a_value_that_is_not_data_is_named():
    with pytest.raises(TaskError, match=r"source 'custom', item 1: .* holds a bytes"):
        through(Custom(lambda _: [{"a": b"x"}]))


def test_a_source_that_raises_is_named():
    with pytest.raises(TaskError, match=r"source 'custom' .* ZeroDivision.*test_loading.py:\d"):
        through(Custom(lambda _: ({"n": 1 / n} for n in (1, 0))))


def test_unavailable_data_passes_through_and_is_not_cached():
    def rows(request):
        if not request.download:
            raise DataUnavailable("not here yet")
        return [1]

    source = Custom(rows)
    with pytest.raises(DataUnavailable, match=r"^not here yet$"):
        through(source, download=False)
    assert through(source).items == through(source).items == [1]
    assert source.reads == 2


def test_a_source_chosen_by_suffix_gets_an_unpacked_file(tmp_path):
    path = save(tmp_path / "a.words.gz", gzip.compress(b"one two"))
    timeline = through(Custom(lambda request: request.path.read_text().split()), path=str(path))
    assert (timeline.items, timeline.files) == (["one", "two"], (str(path),))


def test_reading_imports_nothing_heavy(tmp_path):
    path = save(tmp_path / "a.csv", "at,n\n2026-01-05,1\n")
    code = f"""
import sys
from pytest_nlsense.data.loading import Sources
from pytest_nlsense.data.readers import builtin_sources
from pytest_nlsense.data import expected
from pytest_nlsense.data.infer.inputs import infer_input
from pytest_nlsense.registry import load_registry
from pytest_nlsense.tasks.task import Task
from pytest_nlsense.data.timeline import build_timeline
sources = Sources({{source.name: source for source in builtin_sources()}})
inputs = (infer_input({str(path)!r}, sources),)
task = Task(name="t", description="", inputs=inputs, outputs=(), agent="t", threshold=1)
items = build_timeline(task, 0, sources).items
print(len(items), {{"chardet", "numpy", "pandas", "pytest"}} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1 set()"
