"""Workbooks, Parquet, SQLite and FIT, and what every format does with a damaged file."""

import gzip
import sqlite3
import struct
import sys
import zipfile
from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal

import pytest
from data_files import fields, load, load_error, save, sources, task_of

from pytest_nlsense.data.infer.inputs import infer_input
from pytest_nlsense.data.readers import column_table
from pytest_nlsense.data.readers import sqlite as sqlite_reader
from pytest_nlsense.data.source import Source
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Input

AT = datetime(2026, 3, 4, 8, 15)


def read(use, path, keys=None, **options):
    spec = Input("s", use=use, options={"path": str(path), **options}, **keys or {})
    return build_timeline(task_of(spec), 0, sources())


def workbook(path, **sheets):
    import openpyxl

    book = openpyxl.Workbook()  # its first sheet stays empty
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def parquet(path, **columns):
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.table(columns), path)
    return path


def database(path, script="CREATE TABLE v (at, bpm); INSERT INTO v VALUES ('2026-03-04', 61)"):
    with closing(sqlite3.connect(path)) as opened:
        opened.executescript(script)
    return path


def fit(path):
    from fitdecode.utils import compute_crc

    # A `record` with a timestamp, a latitude, a longitude and a heart rate.
    layout = bytes([0x40, 0, 0, 20, 0, 4, 253, 4, 0x86, 0, 4, 0x85, 1, 4, 0x85, 3, 1, 2])
    rows = [(10**9, 2**29, -(2**30), 88), (10**9 + 1, 2**31 - 1, 2**31 - 1, 255)]
    body = layout + b"".join(struct.pack("<xIiiB", *row) for row in rows)
    data = struct.pack("<BBHI4s", 12, 16, 100, len(body), b".FIT") + body
    return save(path, data + struct.pack("<H", compute_crc(data)))


WRITERS = {
    "a.xlsx": lambda path: workbook(path, v=[["at", "bpm"], [AT, 61]]),
    "a.parquet": lambda path: parquet(path, at=[AT], bpm=[61]),
    "a.db": database,
    "a.fit": fit,
    "a.xml": lambda path: save(path, '<d><r at="2026-03-04" bpm="61"/></d>'),
}


def test_a_sheet_is_laid_out_like_csv_and_keeps_its_types(tmp_path):
    rows = [["Strap export"], [], [None, "At", "BPM", "Note"], [None, None, "[bpm]"]]
    rows += [[None, AT, 1.234, "two\nlines"], [], [None, AT.date(), "1,5", 7], [None, "Total", 9]]
    declared = fields(at="time", bpm={"type": "number", "decimal": ","}, note="text")
    timeline = load(workbook(tmp_path / "a.xlsx", Log=rows), fields=declared)
    assert timeline.items == [
        {"at": "2026-03-04T08:15:00", "bpm": 1.234, "note": "two\nlines"},
        {"at": "2026-03-04T00:00:00", "bpm": 1.5, "note": "7"},
    ]
    assert ["row 4" in timeline.warnings[0], "row 8" in timeline.warnings[1]] == [True, True]
    message = load_error(tmp_path / "a.xlsx", fields=fields(note="number"))
    assert "a.xlsx, sheet 'Log', row 5, column 'note'" in message


def test_error_cells_and_formulas_with_no_result_are_not_read_as_empty(tmp_path):
    rows = [["a", "b", "c"], [1, 2, 3], ["#N/A", "#DIV/0!", "=A2<2"], [4, 5, 6]]
    path = workbook(tmp_path / "a.xlsx", Log=rows)
    message = load_error(path, fields=fields(b="number"))
    assert "row 3, column 'b': '#DIV/0!' is not a number" in message
    assert "row 3, column 'c': '=A2<2' is not" in load_error(path, fields=fields(c="number"))
    items = load(path, fields=fields(a="number", b="number"), missing=("#DIV/0!",)).items
    assert items == [{"a": 1, "b": 2}, {"a": None, "b": None}, {"a": 4, "b": 5}]


def test_error_cells_of_an_ods_file_are_text_too(tmp_path):
    error = 'calcext:value-type="error"'
    cells = [
        ('office:value-type="string"', "ratio"),
        ('office:value-type="float" office:value="2"', "2"),
        (f'office:value-type="string" office:string-value="" {error}', "#DIV/0!"),
        (f'office:value-type="float" office:value="0" {error}', "#REF!"),
    ]
    rows = "".join(
        f"<table:table-row><table:table-cell {keys}><text:p>{text}</text:p></table:table-cell>"
        "</table:table-row>"
        for keys, text in cells
    )
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr("content.xml", f'<table:table table:name="Log">{rows}</table:table>')
    items = load(tmp_path / "a.ods", fields=fields(ratio="text")).items
    assert [item["ratio"] for item in items] == ["2", "#DIV/0!", "#REF!"]


def test_a_sheet_is_chosen_by_name_or_number(tmp_path):
    long = [["n", "on", "at", "for"], [2, True, time(8), timedelta(hours=25)], [3]]
    path = workbook(tmp_path / "a.xlsx", Notes=[["n"], [1]], Log=long)
    assert "several sheets: Log, Notes" in load_error(path)
    assert load(path, fields=fields(on="bool")).items == [{"on": True}, {"on": None}]
    first = {"n": 2, "on": True, "at": "08:00:00", "for": 90000}
    assert read("xlsx", path, sheet="log").items[0] == first
    assert read("xlsx", path, sheet=2).items == [{"n": 1}]
    with pytest.raises(TaskError, match="Did you mean 'Notes'"):
        read("xlsx", path, sheet="Note")
    warnings = []
    assert infer_input(path, sources(), warnings).options["sheet"] == "Log"
    assert "other choices are Notes" in warnings[0]


def test_a_stray_cell_in_the_far_corner_is_refused(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(tmp_path / "a.xlsx")
    assert "up to XFD1048576" in load_error(tmp_path / "a.xlsx")


def test_parquet_types_become_plain_values(tmp_path):
    import pyarrow as pa

    path = parquet(
        tmp_path / "a.parquet",
        at=pa.array([1_772_612_100_000_001_999], pa.timestamp("ns", "Europe/Berlin")),
        x=pa.array([0.1], pa.float32()),
        price=[Decimal("2.50")],
        gap=[float("nan")],
        name=[b"caf\xc3\xa9"],
        place=[[1, 2]],
        inner=[{"depth": 3}],
    )
    assert load(path).items == [
        {"at": "2026-03-04T09:15:00.000001+01:00", "x": 0.1, "price": 2.5, "gap": None}
        | {"name": "café", "place": [1, 2], "inner": {"depth": 3}}
    ]
    nested = {"y": "place.1", "z": "Inner.depth"}
    declared = fields(**{name: {"type": "number", "column": at} for name, at in nested.items()})
    assert load(path, fields=declared).items == [{"y": 2, "z": 3}]
    assert "Did you mean 'price'?" in load_error(path, fields=fields(prices="number"))


def test_a_table_or_a_query_is_read(tmp_path):
    script = """
        CREATE TABLE "odd ""name" (id, room); INSERT INTO "odd ""name" VALUES (1, 'hall');
        CREATE TABLE states (id, raw); INSERT INTO states VALUES (1, x'ff00'), (2, NULL);
    """
    path = database(tmp_path / "home #1?.db", script)
    assert 'several tables: states, odd "name' in load_error(path)
    assert read("sqlite", path, table='odd "name').items == [{"id": 1, "room": "hall"}]
    query = 'SELECT * FROM states s JOIN "odd ""name" o ON s.id = o.id'
    assert read("sqlite", path, query=query).items == [
        {"id (1)": 1, "raw": "ff00", "id (2)": 1, "room": "hall"}
    ]
    assert infer_input(path, sources()).options["table"] == "states"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"query": "DELETE FROM v"}, "read-only"),
        ({"query": "ATTACH 'other.db' AS other"}, "read-only"),
        ({"query": "VACUUM INTO 'other.db'"}, "read-only"),
        ({"query": "SELECT 1; SELECT 2"}, "one statement"),
        ({"query": "SELECT * FROM w"}, "The tables are v"),
        ({"table": "w"}, "The tables are v"),
        ({"table": "v", "query": "SELECT 1"}, "not both"),
        ({"query": "WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n"}, "rows"),
        (
            {"query": "WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT sum(i) FROM n"},
            "steps",
        ),
    ],
)
def test_a_bad_query_is_refused_and_changes_nothing(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sqlite_reader, "_MAX_MILLION_STEPS", 1)
    monkeypatch.setattr(column_table, "MAX_ROWS", 100)
    before = (path := database(tmp_path / "a.db")).read_bytes()
    with pytest.raises(TaskError, match=message):
        read("sqlite", path, **options)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_a_database_in_use_is_read_with_its_log(tmp_path):
    path = database(tmp_path / "a.db", "PRAGMA journal_mode = WAL; CREATE TABLE v (n)")
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        for n in (1, 2):
            writer.execute("INSERT INTO v VALUES (?)", [n])
            timeline = load(path)
            assert len(timeline.items) == n and f"{path}-wal" in timeline.files
    assert len(load(path).items) == 2 and list(tmp_path.iterdir()) == [path]
    assert len(load(tmp_path / "a.db.gz", gzip.compress(path.read_bytes())).items) == 2


def test_fit_positions_are_in_degrees(tmp_path):
    at = datetime(1989, 12, 31, tzinfo=UTC) + timedelta(seconds=10**9)
    first, second = load(fit(tmp_path / "a.fit")).items
    assert first == {"timestamp": at.isoformat(), "lat": 45, "lon": -90, "heart_rate": 88}
    assert (second["lat"], second["heart_rate"]) == (None, None)
    assert "The messages are record" in load_error(tmp_path / "a.fit", records="lap")


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_is_inferred_from_inside_a_zip(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(WRITERS[name](tmp_path / name), name)
    spec = infer_input(tmp_path / "export.zip", sources())
    assert spec.time_field in ("at", "timestamp")
    first = build_timeline(task_of(spec), 0, sources()).items[0]
    assert first.get("bpm") == 61 or first["heart_rate"] == 88


@pytest.mark.parametrize("name", WRITERS)
def test_a_damaged_file_gets_one_line(tmp_path, name):
    path = WRITERS[name](tmp_path / name)
    whole, keys = path.read_bytes(), {"records": "r"} if name == "a.xml" else {}
    for content, message in [
        (whole[: len(whole) // 2], "again"),
        (whole[:-2], "again"),
        (b"time,bpm\n" * 200, "again"),
        (b"", "is empty"),
        (b"version https://git-lfs.example/spec/v1\n", "git lfs pull"),
    ]:
        error = load_error(path, content, **keys)
        assert name in error and message in error and "\n" not in error


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("a.xlsx", "python_calamine"),
        ("a.parquet", "pyarrow.parquet"),
        ("a.fit", "fitdecode"),
        ("a.mp4", "av"),
    ],
)
def test_a_missing_extra_gives_the_install_command(tmp_path, monkeypatch, name, module):
    monkeypatch.setitem(sys.modules, module, None)
    assert 'pip install "path/to/pytest-nlsense[formats]"' in load_error(tmp_path / name, "x")


@pytest.mark.parametrize(("suffix", "name"), [(".db", "a.db"), (".gz", "a.xml.gz")])
def test_an_extensions_suffix_wins(tmp_path, suffix, name):
    class Mine(Source):
        name, suffixes = "mine", (suffix,)

        def read(self, request):
            return [{"from": "mine"}]

    spec = Input("s", path=str(save(tmp_path / name, gzip.compress(b"x"))))
    assert build_timeline(task_of(spec), 0, sources(Mine())).items == [{"from": "mine"}]
