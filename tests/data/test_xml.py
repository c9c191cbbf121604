"""XML and GPX."""

import gzip
import tracemalloc

import pytest
from data_files import fields, load, load_error, save, sources

from pytest_nlsense.data.infer.inputs import infer_input
from pytest_nlsense.data.readers import xml

HEALTH = """<?xml version="1.0"?>
<!DOCTYPE Health [<!ELEMENT Health ANY>]>
<Health>
 <Record type="Steps" unit="count" startDate="2026-03-04 08:00:00 +0100" value="12"/>
 <Record type="Pulse" unit="bpm" startDate="2026-03-04 08:01:00 +0100" value="61">
  <Meta key="a"/><Meta key="b"/>
 </Record>
 <Record type="Pulse" unit="bpm" startDate="2026-03-04 08:02:00 +0100" value="">
  <Meta key="c"/>
 </Record>
 <Group><Record type="pulse" value="oops"/></Group>
</Health>
"""


def test_attributes_and_children_are_columns(tmp_path):
    text = """<a:log xmlns:a="urn:a"><a:row id="1"><t unit="C">2<![CDATA[1]]></t>
      <at><room>A &amp; B</room></at></a:row><!-- c --><a:row>plain</a:row></a:log>"""
    first, second = load(tmp_path / "a.xml", text.encode("utf-16"), records="a:row").items
    assert first == {"id": "1", "t.unit": "C", "t": "21", "at.room": "A & B", "text": None}
    assert second == dict.fromkeys(first) | {"text": "plain"}
    names = [field.name for field in infer_input(tmp_path / "a.xml", sources()).fields]
    assert names == ["id", "unit", "t", "room", "text"]


@pytest.mark.parametrize("key", ["type", "Type", "kind"])
def test_where_and_a_repeated_child(tmp_path, key):
    declared = fields(
        value="number",
        kind={"type": "label", "column": "type"},
        keys={"type": "json", "column": "Meta.key"},
    )
    keys = {"records": "Record", "where": {key: "Pulse"}, "fields": declared}
    timeline = load(tmp_path / "a.xml", HEALTH, **keys)
    assert [(each["value"], each["keys"]) for each in timeline.items] == [
        (61, ["a", "b"]),
        (None, ["c"]),
    ]
    assert "line 11" in timeline.warnings[0] and "differs slightly" in timeline.warnings[0]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "`records: Health/Record`"),
        ({"records": "Records"}, "has no element 'Records'"),
        ({"records": "Record", "where": {"type": "Step"}}, "Did you mean 'Steps'?"),
        ({"records": "Record", "where": {"typ": "Steps"}}, "Did you mean 'type'?"),
        ({"records": "Record", "fields": fields(units="text")}, "Did you mean 'unit'?"),
        ({"records": "Record", "fields": fields(value="number")}, "line 11, column 'value'"),
    ],
)
def test_a_wrong_key_is_named(tmp_path, keys, message):
    assert message in load_error(tmp_path / "a.xml", HEALTH, **keys)


@pytest.mark.parametrize("rows", [50_000, 1])
def test_a_new_task_keeps_one_kind_of_record(tmp_path, monkeypatch, rows):
    monkeypatch.setattr(xml, "_INFERRED_ROWS", rows)
    monkeypatch.setattr(xml, "_BLOCK_BYTES", 400)
    spec = infer_input(save(tmp_path / "a.xml", HEALTH), sources())
    assert (spec.records, spec.where) == ("Health/Record", {"type": "Pulse"})
    assert spec.time_field == "start_date"


@pytest.mark.parametrize(
    "doctype",
    ['[<!ENTITY e "ha">]', '[<!ENTITY e SYSTEM "note.txt">]', 'SYSTEM "own.dtd"'],
)
def test_entities_are_refused(tmp_path, doctype):
    save(tmp_path / "note.txt", "ha")
    save(tmp_path / "own.dtd", '<!ENTITY e "ha">')
    text = f"<!DOCTYPE d {doctype}><d><r>&e;</r></d>"
    assert "the entity 'e' is refused" in load_error(tmp_path / "a.xml", text, records="r")


def test_limits(tmp_path, monkeypatch):
    assert "nested more than" in load_error(tmp_path / "a.xml", "<r>" * 200, records="r")
    monkeypatch.setattr(xml, "MAX_XML_BYTES", 400)
    for name, content in [("b.xml", HEALTH), ("b.xml.gz", gzip.compress(HEALTH.encode()))]:
        assert "over the limit" in load_error(tmp_path / name, content, records="Record")


def test_dropped_rows_take_no_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(xml, "_BLOCK_BYTES", 4096)

    def peak(size):
        rows = "".join(f'<r kind="a" n="{n}"/>' for n in range(size))
        path = save(tmp_path / f"{size}.xml", f'<d>{rows}<r kind="b" n="1"/></d>')
        tracemalloc.start()
        items = load(path, records="r", where={"kind": "b"}).items
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert items == [{"kind": "b", "n": "1"}]
        return used

    assert peak(1000) + 100_000 > peak(10_000)


def test_gpx_track_points(tmp_path):
    text = """<gpx xmlns="urn:gpx" xmlns:x="urn:x"><wpt lat="1" lon="2"/><trk><trkseg>
      <trkpt lat="48.137" lon="-11.5"><time>2026-03-04T08:00:00Z</time>
        <extensions><x:Point><x:hr>91</x:hr></x:Point></extensions></trkpt></trkseg></trk></gpx>"""
    point = {"lat": 48.137, "lon": -11.5, "time": "2026-03-04T08:00:00Z", "hr": "91"}
    assert load(tmp_path / "a.gpx", text).items == [point]
    assert load(tmp_path / "a.gpx", records="wpt").items == [{"lat": 1, "lon": 2}]
    assert infer_input(tmp_path / "a.gpx", sources()).time_field == "time"
    assert "`records: wpt`" in load_error(tmp_path / "b.gpx", '<gpx><wpt lat="1" lon="2"/></gpx>')
