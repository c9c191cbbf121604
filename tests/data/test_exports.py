"""What a smart plug's export brings: split times, units, a repeated hour and daily totals."""

import pytest
from data_files import cast, fields, load, load_error, save, sources

from pytest_nlsense.data.infer.inputs import infer_input

SPLIT = fields(at={"type": "time", "column": ("Date", "Time")})


def inferred(folder, text):
    return infer_input(save(folder / "a.csv", text), sources())


def test_a_date_without_its_time_of_day_is_not_midnight(tmp_path):
    text = "Date,Time\n2026-01-25,8:05 pm\n2026-01-26,\n"
    items = load(tmp_path / "a.csv", text, fields=SPLIT).items
    assert items == [{"at": "2026-01-25T20:05:00"}, {"at": None}]
    message = load_error(tmp_path / "a.csv", fields=SPLIT, time_field="at")
    assert "line 3, column 'Date + Time'" in message


def test_each_date_is_joined_to_its_own_time_column(tmp_path):
    text = "Start Date,Start Time,End Date,End Time\n2026-01-25,23:00,2026-01-26,01:00\n"
    columns = [field.column for field in inferred(tmp_path, text).fields]
    assert columns == [("Start Date", "Start Time"), ("End Date", "End Time")]


@pytest.mark.parametrize("name", ["Duration", "Moving Time"])
def test_a_duration_is_not_joined(tmp_path, name):
    spec = inferred(tmp_path, f"Date,{name}\n2026-01-25,00:45\n")
    assert [field.type for field in spec.fields] == ["time", "text"]


@pytest.mark.parametrize(
    ("unit", "cells", "numbers"),
    [
        ("W", ["42.0 W", "-3W", "0", "n/a"], [42.0, -3, 0, None]),
        ("$", ["$5", "-$1,200.50"], [5, -1200.5]),
        ("°C", ["2,5 °C", "1,234 °C"], [2.5, 1.234]),
    ],
)
def test_a_unit_is_stripped_and_inferred(tmp_path, unit, cells, numbers):
    assert cast(tmp_path, cells, "number", unit=unit) == numbers
    field = infer_input(tmp_path / "x.csv", sources()).fields[1]
    assert (field.type, field.unit) == ("number", unit)


def test_an_unexpected_unit_names_the_cell_and_the_key(tmp_path):
    path = save(tmp_path / "a.csv", "n,x\n1,42.0 W\n2,1.2 kW\n")
    assert "`unit: W`" in load_error(path, fields=fields(x="number"))
    message = load_error(path, fields=fields(x={"type": "number", "unit": "W"}))
    assert "line 3, column 'x': '1.2 kW' is in kW" in message


@pytest.mark.parametrize("cells", [("1 W", "2 kW"), ("A1", "A2"), ("4th", "5th")])
def test_codes_and_mixed_units_stay_text(tmp_path, cells):
    assert inferred(tmp_path, "n,x\n1,{}\n2,{}\n".format(*cells)).fields[1].type == "text"


REPEATED = "01:45 02:00 02:30 02:45 02:00 02:30 03:00"


@pytest.mark.parametrize(
    ("clocks", "zone", "warnings"),
    [
        (REPEATED.split(), None, 1),
        (REPEATED.split()[::-1], None, 1),
        (REPEATED.split(), "Europe/Berlin", 0),
        ([f"{clock}Z" for clock in REPEATED.split()], None, 0),
        (["01:00", "01:10", "01:20", "01:19", "01:30"], None, 0),
        (["01:00", "02:00", "01:10", "02:10", "03:00", "02:20", "04:00", "05:00"], None, 0),
    ],
)
def test_a_repeated_hour_asks_for_a_timezone(tmp_path, clocks, zone, warnings):
    text = "at,n\n" + "".join(f"2026-10-25 {clock},1\n" for clock in clocks)
    declared = fields(at={"type": "time", "timezone": zone})
    found = load(tmp_path / "a.csv", text, fields=declared, time_field="at").warnings
    assert ["`timezone`" in warning for warning in found] == [True] * warnings


def test_a_warning_from_each_file_of_a_glob_is_one_line(tmp_path):
    for day in range(1, 6):
        rows = f"2026-01-0{day},2\n" * day
        save(tmp_path / f"day{day}.csv", f"at,x\n{rows}Total,{2 * day}\n")
    save(tmp_path / "day6.csv", "")
    totals, empty = load(tmp_path / "*.csv", fields=fields(at="time", x="number")).warnings
    assert "day1.csv, line 3: 'Total,2' looks like a row of totals" in totals
    assert totals.endswith("Likewise in 4 other files: day2.csv, day3.csv, day4.csv, ...")
    assert empty.endswith("day6.csv is empty.")
