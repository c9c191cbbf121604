import json

import pytest
from data_files import fields, load, load_error

ROWS = [{"n": 1, "url": "http://a/#b,]"}, {"n": 2, "url": "é"}]
ARRAY = json.dumps(ROWS, indent=1, ensure_ascii=False)
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


@pytest.mark.parametrize("suffix", ["json", "jsonl"])
@pytest.mark.parametrize(
    "content",
    [
        ARRAY,
        LINES,
        json.dumps(ROWS),
        ARRAY.encode("utf-16"),
        ARRAY.encode("cp1252"),
        "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
        LINES.replace("\n", ",\n"),
        "".join(json.dumps(row, indent=2) for row in ROWS),
        "// note\n/* more\n*/" + ARRAY.replace("}\n]", "},\n]"),
        f"```json\n{ARRAY}\n```",
    ],
)
def test_json_and_json_lines_read_under_either_suffix(tmp_path, suffix, content):
    assert load(tmp_path / f"a.{suffix}", content).items == ROWS


def test_records_and_dotted_columns_reach_into_nesting(tmp_path):
    points = [{"Geo": {"at": [1.5, 2.5]}, "a.b": {"c": 7}}, {"Geo": None, "a.b": {"c": 8}}]
    declared = fields(
        lon={"type": "number", "column": "geo.at.0"},
        lat={"type": "number", "column": "Geo.at[1]"},
        c={"type": "text", "column": "a.b.c"},
    )
    text = json.dumps({"data": {"points": points}})
    items = load(tmp_path / "a.json", text, records="data.points", fields=declared).items
    assert items == [{"lon": 1.5, "lat": 2.5, "c": "7"}, {"lon": None, "lat": None, "c": "8"}]


def test_records_applies_to_each_line(tmp_path):
    text = '{"page": [{"n": 1}]}\n\n{"page": [{"n": 2}, {"n": "x"}]}\n'
    assert load(tmp_path / "a.jsonl", text, records="page").items[1] == {"n": 2}
    message = load_error(tmp_path / "a.jsonl", records="page", fields=fields(n="number"))
    assert "line 3, item 2 of page, column 'n'" in message


def test_parallel_lists_are_rows(tmp_path):
    text = '{"hourly": {"t": [1, 2], "c": [5, 6]}}'
    items = load(tmp_path / "a.json", text, records="hourly").items
    assert items == [{"t": 1, "c": 5}, {"t": 2, "c": 6}]


def test_one_object_is_one_item(tmp_path):
    assert load(tmp_path / "a.json", '{"limit": 3, "on": [1]}').items == [{"limit": 3, "on": [1]}]


def test_nan_and_lone_surrogates_become_json_data(tmp_path):
    items = load(tmp_path / "a.jsonl", '{"a": NaN, "b": "x\\ud800"}\n').items
    assert items == [{"a": None, "b": "x\ufffd"}]


def test_infinity_matters_only_where_it_is_read(tmp_path):
    path, text = tmp_path / "a.jsonl", '{"a": Infinity, "b": 1}\n'
    assert load(path, text, fields=fields(b="number")).items == [{"b": 1}]
    assert "`missing`" in load_error(path, fields=fields(a="number"))
    assert load(path, fields=fields(a="number"), missing=("inf",)).items == [{"a": None}]


@pytest.mark.parametrize(
    ("text", "keys", "expected_text"),
    [
        ('{"data": {"points": [{"n": 1}]}}', {}, "`records: data.points`"),
        ('{"points": [{"n": 1}]}', {"records": "point"}, "Did you mean 'points'?"),
        ('[{"n": 1}]', {"fields": fields(m="number")}, "no column 'm'"),
        ('{"n": 1}\n{"n": 2, "n": 3}\n', {}, "line 2: the key 'n' is given twice"),
        ('{"n": 1}\n{"n": 2', {}, "seems truncated"),
        ("{\"n\": 1}\n{'n': 2}\n", {}, "line 2, column 2: not valid JSON"),
        ("12,5abc\n", {}, "not valid JSON"),
        ("[" * 100_000, {}, "nested too deeply"),
        ('[{"n": {"a": 1}}]', {"fields": fields(n="text")}, "`type: json`"),
        ('[{"n": true}]', {"fields": fields(n="number")}, "item 1, column 'n': True is not"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_name_the_location_and_the_fix(tmp_path, text, keys, expected_text):
    assert expected_text in load_error(tmp_path / "a.json", text, **keys)
