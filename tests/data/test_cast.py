import pytest
from data_files import cast, cells, fields, load, load_error, save

from pytest_nlsense.errors import TaskError


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        (["72", "72.0", "1e3", "-0.5"], [72, 72.0, 1000.0, -0.5]),
        (["007", "+5", ".5", "5.", " 7 "], [7, 5, 0.5, 5.0, 7]),
        (["1.234"], [1.234]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1.234", "2,5"], [1234, 2.5]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["0,123", "1.234,5", "1\u202f234,5"], [0.123, 1234.5, 1234.5]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["\u22123", "(3)", "3-", "１２"], [-3, -3, -3, 12]),
        (["", "NA", "n/a", "NaN", "null", "Unknown", "unavailable", "--", "1"], [None] * 8 + [1]),
    ],
)
def test_numbers(tmp_path, written, numbers):
    assert repr(cast(tmp_path, written, "number")) == repr(numbers)


@pytest.mark.parametrize(
    "cell", ["inf", "1e999", "1_000", "1,23,4", "5%", "2²", "-", "[1]", "true"]
)
def test_a_cell_that_is_not_a_number_is_an_error(tmp_path, cell):
    with pytest.raises(TaskError, match=r"line 3, column 'x': .* is not a number"):
        cast(tmp_path, ["1", cell], "number")


def test_decimal_resolves_an_ambiguous_number(tmp_path):
    with pytest.raises(
        TaskError, match=r"line 3, column 'x': '1,234' could be 1234 or 1.234.*`decimal"
    ):
        cast(tmp_path, ["5", "1,234"], "number")
    assert cast(tmp_path, ["1,234"], "number", decimal=".") == [1234]
    assert cast(tmp_path, ["1,234", "1.234"], "number", decimal=",") == [1.234, 1234]
    with pytest.raises(TaskError, match="does not fit `decimal"):
        cast(tmp_path, ["2.5"], "number", decimal=",")


def test_a_point_may_group_thousands_in_a_file_with_decimal_commas(tmp_path):
    steps = fields(steps="number")
    assert "`decimal" in load_error(tmp_path / "a.csv", "km;steps\n2,5;3.412\n", fields=steps)
    assert load(tmp_path / "b.csv", "km;steps\n2.5;3.412\n", fields=steps).items == [
        {"steps": 3.412}
    ]


def test_a_file_with_another_separator_is_not_evidence_for_the_decimal_mark(tmp_path):
    save(tmp_path / "1.csv", "n,x\n1,2.5\n")
    save(tmp_path / "2.csv", "n;x\n2;1,234\n")
    assert "2.csv, line 2" in load_error(tmp_path / "*.csv", fields=fields(x="number"))
    save(tmp_path / "3.csv", "n;x\n3;0,5\n")
    items = load(tmp_path / "*.csv", fields=fields(x="number")).items
    assert items == [{"x": 2.5}, {"x": 1.234}, {"x": 0.5}]


def test_text_is_exact_and_only_an_empty_cell_is_none(tmp_path):
    assert cast(tmp_path, ["007", " a ", "NA", ""], "text") == ["007", " a ", "NA", None]
    assert cast(tmp_path, ["007", " a ", "unknown", ""], "label") == ["007", "a", "unknown", None]


def test_labels_that_look_alike_give_a_warning(tmp_path):
    timeline = cells(tmp_path, ["walk", "Walk"], "label")
    assert timeline.items == [{"x": "walk"}, {"x": "Walk"}]
    assert "line 3, column 'x': 'Walk' and 'walk'" in timeline.warnings[0]


def test_bools(tmp_path):
    written = ["TRUE", "no", "1", "Off", "WAHR", "unknown"]
    assert cast(tmp_path, written, "bool") == [True, False, True, False, True, None]
    with pytest.raises(TaskError, match="'2' is not true or false"):
        cast(tmp_path, ["2"], "bool")


def test_json_cells(tmp_path):
    assert cast(tmp_path, ['{""a"": [1]}', "['a', None]"], "json") == [{"a": [1]}, ["a", None]]
    with pytest.raises(TaskError, match="is not JSON"):
        cast(tmp_path, ["[1"], "json")


def test_missing_applies_to_each_type_and_without_fields(tmp_path):
    path, text = tmp_path / "a.csv", "x,y\n-999.0,?\n-999,ok\n"
    items = load(path, text, fields=fields(x="number", y="text"), missing=("-999", "?")).items
    assert items == [{"x": None, "y": None}, {"x": None, "y": "ok"}]
    assert load(path, missing=("?",)).items[0] == {"x": "-999.0", "y": None}


def test_media_paths_are_relative_to_the_data_file(tmp_path):
    frame = save(tmp_path / "frames" / "1.png", "")
    timeline = cells(tmp_path, ["frames/1.png", "frames\\1.png", ""], "image")
    assert [item["x"] for item in timeline.items] == [str(frame), str(frame), None]
    assert timeline.files == (str(tmp_path / "x.csv"),)


def test_a_missing_media_file_is_looked_for_again(tmp_path):
    path, sound = save(tmp_path / "a.csv", "n,x\n1,a.wav\n"), fields(x="audio")
    assert "line 2, column 'x': 'a.wav' names no file" in load_error(path, fields=sound)
    save(tmp_path / "a.wav", "")
    assert load(path, fields=sound).items == [{"x": str(tmp_path / "a.wav")}]


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ({"site": "EWR"}, [1, 3]),
        ({"Site": "EWR", "ok": True}, [1]),
        ({"poc": 3}, [1, 2]),
        ({"poc": None}, [3]),
        ({"n": [1, 3]}, [1, 3]),
    ],
)
def test_where(tmp_path, where, kept):
    text = "id,site,poc,ok\n1,EWR,3,yes\n2,JFK,3.0,yes\n3,EWR,,no\n"
    declared = fields(n={"type": "number", "column": "id"})
    items = load(tmp_path / "a.csv", text, fields=declared, where=where).items
    assert [item["n"] for item in items] == kept


def test_where_comes_before_the_cast_and_keeps_line_numbers(tmp_path):
    path, x = (
        save(tmp_path / "a.csv", "kind,x\nnote,hi\nheart,5\nHeart,6\nstep,bad\n"),
        fields(x="number"),
    )
    timeline = load(path, fields=x, where={"kind": "heart"})
    assert timeline.items == [{"x": 5}]
    assert "line 4, column 'kind': 'Heart' differs slightly from" in timeline.warnings[0]
    assert "line 5" in load_error(path, fields=x, where={"kind": "step"})
    assert "Did you mean 'step'?" in load_error(path, fields=x, where={"kind": "steps"})
