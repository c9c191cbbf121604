"""The layouts that databases, loggers and phone apps export."""

import json

import pytest
from data_files import cast, fields, load, load_error, save, sources, task_of

from pytest_nlsense.data.infer.names import snake_case
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import TaskError
from pytest_nlsense.scaffold.infer_task import infer_inputs
from pytest_nlsense.tasks.task import Input


def infer(path, content):
    warnings = []
    (spec,) = infer_inputs([str(save(path, content))], "out", sources(), warnings)
    return spec, build_timeline(task_of(spec), 0, sources()), " ".join(warnings)


def read_csv(path, text, declared=None, **options):
    options["path"] = str(save(path, text))
    spec = Input("s", use="csv", options=options, fields=declared)
    return build_timeline(task_of(spec), 0, sources())


@pytest.mark.parametrize("size", [2, 1500])
@pytest.mark.parametrize(
    "second",
    [
        "at,kwh,site,phase\n2,7,b,x",
        "phase,site,kwh,at\nx,b,7,2",
        "site,kwh,at\nb,7,2",
        "kwh,at\n7,2",
    ],
)
def test_rows_are_read_by_name_when_the_header_changes(tmp_path, size, second):
    text = "at,kwh,site\n" + "1,5,a\n" * size + second + "\n"
    timeline = load(tmp_path / "a.csv", text, fields=fields(at="number", kwh="number"))
    assert timeline.items == [{"at": 1, "kwh": 5}] * size + [{"at": 2, "kwh": 7}]
    assert f"line {size + 2}: a new header" in timeline.warnings[0]
    if "phase" in second:
        items = load(tmp_path / "a.csv").items
        assert [item["phase"] for item in items] == [None] * size + ["x"]


def test_another_table_above_the_header_is_not_dropped_in_silence(tmp_path):
    text = "day,steps\n1,900\n\nday,steps,a,b,c\n1,400,0,0,0\n"
    timeline = load(tmp_path / "a.csv", text, fields=fields(steps="number"))
    assert timeline.items == [{"steps": 400}] and "line 4" in timeline.warnings[0]


def test_annotations_above_each_header_are_skipped(tmp_path):
    table = "#group,false,true,false\n#datatype,long,dateTime,dateTime\n#default,,,\n"
    table += ",table,_start,_time\n,0,2026-05-01T00:00:00Z,2026-05-01T0{}:00:00Z\n\n"
    spec, timeline, _ = infer(tmp_path / "a.csv", table.format(1) + table.format(2))
    assert [field.name for field in spec.fields] == ["table", "start", "time"]
    assert (spec.time_field, len(timeline.items), timeline.warnings) == ("time", 2, ())


@pytest.mark.parametrize(
    ("cells", "field", "kept"),
    [
        (["2,250", "2250"], {"decimal": ","}, [1]),
        (["2,250", "2.250"], {"decimal": ","}, [1]),
        (["2,250", "2250", "0,5"], {}, [1]),
        (["2,250", "2250", "0.5"], {}, [0, 1]),
        (["2,250 W", "2250 W"], {"decimal": ",", "unit": "W"}, [1]),
    ],
)
def test_where_reads_numbers_as_the_field_does(tmp_path, cells, field, kept):
    text = "n;x\n" + "".join(f"{n};{cell}\n" for n, cell in enumerate(cells))
    declared = fields(n="number", power={"type": "number", "column": "x", **field})
    for key in ("x", "power"):
        items = load(tmp_path / "a.csv", text, fields=declared, where={key: 2250}).items
        assert items == [{"n": n, "power": 2250} for n in kept]


def test_where_warns_of_a_number_that_nothing_decides(tmp_path):
    timeline = load(tmp_path / "a.csv", "n;x\n1;2,250\n", where={"x": 2250})
    assert "give its field `decimal`" in timeline.warnings[0]


@pytest.mark.parametrize(("name", "step"), [("Time (s)", 2), ("elapsed_ms", 0.002), ("seconds", 2)])
def test_elapsed_time_times_the_items(tmp_path, name, step):
    _, timeline, warnings = infer(tmp_path / "a.csv", f"{name},g\n0,9\n2E0,8\n")
    assert timeline.times == [0, step] and "1970" in warnings


@pytest.mark.parametrize(
    "text", ["Lap time (s),g\n1,9\n2,8\n", "Time (s),g\n2,9\n1,8\n", "at,g\n2026-05-01,9\n,8\n"]
)
def test_an_input_with_no_time_gets_a_warning(tmp_path, text):
    spec, _, warnings = infer(tmp_path / "a.csv", text)
    assert spec.time_field is None and "an item arrives each second" in warnings


def test_rows_of_another_kind_and_a_clock_with_another_epoch(tmp_path):
    rows = [{"sensor": "Info", "model": "x"}] + [
        {"sensor": "Tag", "tagTimestamp": f"79{n}000000.5", "time": f"177{n}000000000000000"}
        for n in (1, 2)
    ]
    spec, timeline, warnings = infer(tmp_path / "a.json", json.dumps(rows))
    assert (spec.where, spec.time_field) == ({"sensor": "Tag"}, "time")
    first = {"sensor": "Tag", "tag_timestamp": 791000000.5, "time": "2026-02-13T16:26:40"}
    assert timeline.items[0] == first and "the other rows have no time" in warnings


@pytest.mark.parametrize("zone", ["AEDT+1100", "AEDT +11:00", "+1100 AEDT"])
def test_a_zones_name_beside_its_offset(tmp_path, zone):
    assert cast(tmp_path, [f"2026-01-05 09:00:00 {zone}"], "time") == ["2026-01-05T09:00:00+11:00"]


@pytest.mark.parametrize(
    ("format", "message"),
    [("%H:%M %Z%z", "both %Z and %z"), ("%Y %M %H:%M", "%M twice"), ("%Y %Q", "does not know")],
)
def test_a_format_that_can_fit_nothing_is_blamed(tmp_path, format, message):
    with pytest.raises(TaskError, match=message):
        cast(tmp_path, ["09:00 AEDT+1100"], "time", format=format)


@pytest.mark.parametrize(("name", "mark"), [("a.tsv", "\t"), ("a.csv", "|")])
def test_a_log_with_no_header_says_so(tmp_path, name, mark):
    line = f'2026-05-01T10:00:00Z{mark}barn/door{mark}{{"open":true,"volts":3.1,"rssi":-70}}\n'
    message = load_error(tmp_path / name, line * 3)
    assert "has no header" in message and f"use: {name[2:]}, path: FILE, header: [" in message


def test_several_header_rows_above_the_units(tmp_path):
    text = "Logger 7\n\n,Roof,Roof\n,Yield,Power\n,Counter,Analog\nhh:mm,[kWh],[W]\n"
    text += "".join(f"2026-05-01 10:0{n},1{n},2{n}\n" for n in range(3))
    spec, timeline, _ = infer(tmp_path / "a.csv", text)
    assert timeline.items[0] == {"column_1": "2026-05-01T10:00:00", "yield": 10, "power": 20}
    assert spec.time_field == "column_1"
    for line, name in [(3, "Roof (2)"), (4, "Power"), (5, "Analog"), (6, "[W]")]:
        items = read_csv(tmp_path / "a.csv", text, header_line=line).items
        assert [item[name] for item in items] == ["20", "21", "22"]
    with pytest.raises(TaskError, match="`header_line` is 2, and that line is empty"):
        read_csv(tmp_path / "a.csv", text, header_line=2)


def test_words_of_two_letters_are_split():
    names = ["timeToBedInMinutes", "timeInREM", "xAxis", "energy_kWh", "avgSpO2", "pH"]
    expected = ["time_to_bed_in_minutes", "time_in_rem", "x_axis", "energy_kwh", "avg_spo2", "ph"]
    assert list(map(snake_case, names)) == expected


def test_a_list_of_lists_of_objects_is_one_list(tmp_path):
    groups = [[{"level": 1}, {"level": 2}], [], [{"level": 3}]]
    _, timeline, _ = infer(tmp_path / "a.json", json.dumps(groups))
    assert timeline.items == [{"level": 1}, {"level": 2}, {"level": 3}]
    assert "list 1, item 2" in load_error(tmp_path / "a.json", fields=fields(level="bool"))
    assert load(tmp_path / "a.json").items == groups
    first = fields(x={"type": "number", "column": "0.level"})
    assert load(tmp_path / "a.json", fields=first).items == [{"x": 1}, {"x": None}, {"x": 3}]


@pytest.mark.parametrize(
    "text", ['"lux","on"\n"7",40,1\n"8",41,0\n', "lux\ton\n7\t40\t1\n8\t41\t0\n"]
)
def test_row_numbers_need_no_name(tmp_path, text):
    items = load(tmp_path / "a.csv", text, fields=fields(lux="number", on="bool")).items
    assert items == [{"lux": 40, "on": True}, {"lux": 41, "on": False}]
    assert infer(tmp_path / "a.csv", text)[1].items[0] == {"column_1": 7, "lux": 40, "on": 1}


def test_decimal_commas_are_not_taken_for_row_numbers(tmp_path):
    text = "n,x\n1,20,5\n2,21,3\n"
    message = load_error(tmp_path / "a.csv", text)
    assert "3 cells, but the header has 2" in message
    assert "add a comma at the start of the header" in message
    assert "decimal comma" in message
    assert load(tmp_path / "a.csv", f",{text}", fields=fields(n="number")).items[0] == {"n": 20}


def test_a_decimal_point_shows_that_the_extra_cell_is_a_row_number(tmp_path):
    text = "celsius,lux,on\n7,20.5,40,1\n8,21,41,0\n"
    timeline = load(tmp_path / "a.csv", text, fields=fields(celsius="number", lux="number"))
    assert timeline.items == [{"celsius": 20.5, "lux": 40}, {"celsius": 21, "lux": 41}]
    assert "read as a row number" in timeline.warnings[0]
