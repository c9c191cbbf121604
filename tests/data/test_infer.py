import json

import pytest
from data_files import fields, save, sources, task_of

from pytest_nlsense.data.infer.inputs import infer_input
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import TaskError


def infer(path, content=None):
    """What is inferred must also load."""
    if content is not None:
        save(path, content)
    spec = infer_input(path, sources())
    return spec, build_timeline(task_of(spec), 0, sources()).items


def test_a_spreadsheet_export(tmp_path):
    text = (
        "Sleep report\n\nTimestamp;Heart Rate (bpm);deviceID;Awake;Stage\n"
        "13/04/2026 08:00;72,5;007;yes;rem\n14/04/2026 08:00;1.200;012;no;rem\n"
    )
    spec, items = infer(tmp_path / "Sleep 2026-04.csv", text.encode("utf-16"))
    assert (spec.name, spec.time_field) == ("sleep", "timestamp")
    assert spec.fields == fields(
        timestamp={"type": "time", "column": "Timestamp", "format": "%d/%m/%Y %H:%M"},
        heart_rate_bpm={"type": "number", "column": "Heart Rate (bpm)", "decimal": ","},
        device_id={"type": "text", "column": "deviceID"},
        awake={"type": "bool", "column": "Awake"},
        stage={"type": "label", "column": "Stage"},
    )
    assert (items[0]["device_id"], items[1]["heart_rate_bpm"]) == ("007", 1200)


def test_nested_json(tmp_path):
    feature = {"id": 1769349900, "p": {"time": 1769349900000, "id": "a"}, "g": {"xy": [1, 2]}}
    spec, items = infer(tmp_path / "q.json", json.dumps({"data": {"features": [feature]}}))
    assert (spec.records, spec.time_field) == ("data.features", "time")
    assert spec.fields[1].format == "epoch_ms"
    assert items == [{"id": 1769349900, "time": "2026-01-25T14:05:00", "p_id": "a", "xy": [1, 2]}]


@pytest.mark.parametrize(
    ("values", "expected_text"),
    [
        (["03/04/2026", "05/04/2026"], ["`type: time`", '`format: "%d/%m/%Y"`', "%m/%d/%Y"]),
        (["1,234", "12"], ["`type: number`", '`decimal: ","`']),
        (["1", "2", "ERR"], ["`type: number`", "'ERR'", "`missing`"]),
        (["46047.5"], ["`format: excel`"]),
        (["08:15"], ['`format: "%H:%M"`']),
        (["gone.png"], ["`type: image`"]),
    ],
)
def test_an_ambiguous_column_stays_text_and_says_why(tmp_path, values, expected_text):
    text = "n,date\n" + "".join(f'1,"{value}"\n' for value in values)
    spec, items = infer(tmp_path / "a.csv", text)
    assert (spec.fields[1].type, spec.time_field) == ("text", None)
    assert [item["date"] for item in items] == values
    assert [words for words in expected_text if words not in spec.fields[1].description] == []


def test_names_are_distinct_and_start_with_a_letter(tmp_path):
    spec, items = infer(tmp_path / "a.csv", ",Temp °C,temp c,x,x,2019\n0,1,2,3,4,5\n")
    assert items == [
        {"column_1": 0, "temp_c": 1, "temp_c_2": 2, "x_1": 3, "x_2": 4, "column_2019": 5}
    ]
    assert spec.time_field is None


def test_a_time_with_gaps_is_not_the_time_field(tmp_path):
    spec, _ = infer(tmp_path / "a.csv", "end_time,seen\n,2026-01-05\n2026-01-07,2026-01-06\n")
    assert spec.time_field == "seen"


def test_a_text_file_a_glob_and_media(tmp_path):
    spec, items = infer(tmp_path / "a.txt", "a\tb\n1\t2\n")
    assert (spec.use, items) == ("csv", [{"a": 1, "b": 2}])
    frame = save(tmp_path / "cam" / "f.png", "")
    for day in (1, 2):
        save(tmp_path / "cam" / f"{day}.csv", f"n,frame\n{day},f.png\n")
    spec, items = infer(tmp_path / "cam" / "*.csv")
    assert (spec.name, items[1]) == ("cam", {"n": 2, "frame": str(frame)})


def test_a_file_with_no_rows_is_refused(tmp_path):
    with pytest.raises(TaskError, match="no rows to infer"):
        infer(tmp_path / "a.csv", "a,b\n")
