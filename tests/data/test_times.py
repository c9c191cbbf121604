import re
from itertools import pairwise

import pytest
from data_files import cast, cells, fields, load, load_error, save

from pytest_nlsense.data import times
from pytest_nlsense.errors import TaskError

AFTERNOON = "2026-01-25T14:05:00"


@pytest.mark.parametrize(
    "cell",
    [
        AFTERNOON,
        "2026-01-25 14:05",
        "2026-01-25T14:05:00.000",
        "2026-01-25 14.05",
        "2026/1/25 2:05 pm",
        "25/01/2026 14:05:00",
        "1/25/26 2:05\u202fPM",
        "25.01.26, 14:05",
        "25-Jan-26 14:05",
        "Sunday, January 25th, 2026 at 2:05 p.m.",
        "Sun Jan 25 14:05:00 2026",
        "2026年1月25日 14:05",
        "20260125T140500",
        "20260125140500",
        "202601251405",
        "1769349900",
        "1769349900000",
        "1769349900000000000",
    ],
)
def test_written_date_formats(tmp_path, cell):
    assert cast(tmp_path, [cell], "time") == [AFTERNOON]
    assert cast(tmp_path, [cell, "NA", ""], "time") == [AFTERNOON, None, None]


@pytest.mark.parametrize(
    ("cell", "options", "text"),
    [
        ("2026-01-25", {}, "2026-01-25T00:00:00"),
        ("2026-01-25 24:00", {}, "2026-01-26T00:00:00"),
        ("1/25/2026 12:05 AM", {}, "2026-01-25T00:05:00"),
        ("03.04.2026", {}, "2026-04-03T00:00:00"),
        ("1701011200000", {}, "2023-11-26T15:06:40"),
        ("2026-01-25T14:05:00Z", {}, AFTERNOON + "+00:00"),
        ("2026-01-25 14:05:00 UTC", {}, AFTERNOON + "+00:00"),
        ("2026-01-25 14:05:00 -0530", {}, AFTERNOON + "-05:30"),
        ("Sun Jan 25 2026 14:05:00 GMT+0100 (CET)", {}, AFTERNOON + "+01:00"),
        ("1769349900123", {"format": "epoch_ms"}, AFTERNOON + ".123000"),
        ("1.5", {"format": "epoch_s"}, "1970-01-01T00:00:01.500000"),
        ("46047.58680556", {"format": "excel"}, AFTERNOON),
        ("25/1 14:05", {"format": "%d/%m %H:%M"}, AFTERNOON),
        ("25/1/2026 2:05 PM", {"format": "%d/%m/%Y %H:%M %p"}, AFTERNOON),
        ("2026-01-25 14:05", {"timezone": "Europe/Berlin"}, AFTERNOON + "+01:00"),
        ("2026-01-25 14:05", {"timezone": "-03:30"}, AFTERNOON + "-03:30"),
        ("2026-01-25T19:05Z", {"timezone": "America/New_York"}, AFTERNOON + "-05:00"),
        ("1769346300", {"format": "epoch_s", "timezone": "Europe/Berlin"}, AFTERNOON + "+01:00"),
        ("2018-11-04", {"timezone": "America/Sao_Paulo"}, "2018-11-04T01:00:00-02:00"),
    ],
)
def test_formats_and_offsets(tmp_path, cell, options, text):
    assert cast(tmp_path, [cell], "time", **options) == [text]


@pytest.mark.parametrize(
    ("written", "options", "expected_text"),
    [
        (["03/04/2026"], {}, '`format: "%d/%m/%Y"` for 3 April 2026, or `format: "%m/%d/%Y"`'),
        (["3/4/26 8:00 PM"], {}, '`format: "%m/%d/%y %I:%M %p"` for 4 March 2026'),
        (["13/04/2026", "04/13/2026"], {}, "differ in the order of day and month"),
        (["2026-02-30"], {}, "is not a time"),
        (["2026-01-05 25:00"], {}, "invalid time of day"),
        (["2026-01-05 08:00 CST"], {}, "`timezone`"),
        (["46047.5"], {}, "`format: excel`"),
        (["1.76935E+12"], {}, "lost its last digits"),
        (["1769349900000"], {"format": "epoch_s"}, "format: epoch_ms"),
        (["2026-01-05"], {"format": "%d/%m/%Y"}, "does not fit `format"),
        (["2026-01-05"], {"timezone": "Berlin"}, "Did you mean 'Europe/Berlin'?"),
        (["2026-03-29 02:30"], {"timezone": "Europe/Berlin"}, '`timezone: "+01:00"`'),
    ],
)
def test_errors_name_the_key(tmp_path, written, options, expected_text):
    with pytest.raises(TaskError) as caught:
        cast(tmp_path, written, "time", **options)
    assert expected_text in str(caught.value)


def test_seconds_declared_as_milliseconds_give_a_warning(tmp_path):
    assert (
        "`format: epoch_s`"
        in cells(tmp_path, ["1769349900"], "time", format="epoch_ms").warnings[0]
    )


def test_one_file_of_a_glob_decides_the_order_for_all(tmp_path):
    save(tmp_path / "1.csv", "at,n\n03/04/2026,1\n")
    save(tmp_path / "2.csv", "at,n\n13/04/2026,2\n")
    assert load(tmp_path / "*.csv", fields=fields(at="time")).items[0]["at"][:10] == "2026-04-03"


def berlin(folder, day, clocks):
    text = "at,n\n" + "".join(f"{day} {clock},1\n" for clock in clocks)
    at = fields(at={"type": "time", "timezone": "Europe/Berlin"})
    timeline = load(folder / "a.csv", text, fields=at, time_field="at")
    return timeline, [(b - a) / 60 for a, b in pairwise(timeline.times)]


def test_the_clocks_go_forward(tmp_path):
    timeline, gaps = berlin(tmp_path, "2026-03-29", ["01:30", "03:00"])
    assert (gaps, timeline.items[1]["at"]) == ([30], "2026-03-29T03:00:00+02:00")


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize(
    ("clocks", "minutes"),
    [
        ("01:30 02:00 02:30 02:00 02:30 03:00", [30] * 5),
        ("01:00 02:00 02:00 03:00", [60] * 3),
        ("01:00 01:00 02:00 02:00 02:00 02:00 03:00 03:00", [0, 60, 0, 60, 0, 60, 0]),
    ],
)
def test_the_clocks_go_back(tmp_path, clocks, minutes, direction):
    timeline, gaps = berlin(tmp_path, "2026-10-25", clocks.split()[::direction])
    assert (gaps, timeline.warnings) == (minutes, ())


def test_a_lone_time_in_the_repeated_hour_gives_a_warning(tmp_path):
    timeline, _ = berlin(tmp_path, "2026-10-25", ["01:00", "02:30", "05:00"])
    assert timeline.items[1]["at"].endswith("+02:00")
    assert "line 3, column 'at': '2026-10-25 02:30' happened twice" in timeline.warnings[0]


@pytest.mark.parametrize("declared", [None, fields(at="number"), fields(n="number")])
def test_a_time_field_of_numbers_is_epoch_seconds(tmp_path, declared):
    path, keys = tmp_path / "a.csv", {"fields": declared, "time_field": "at"}
    assert load(path, "at,n\n20.5,1\n10,2\n", **keys).times == [10, 20.5]
    assert "format: epoch_ms" in load_error(path, "at,n\n1769349900000,1\n", **keys)


def test_a_row_with_no_time_is_an_error(tmp_path):
    text = "at,n\n2026-01-05,1\n,2\n"
    message = load_error(tmp_path / "a.csv", text, fields=fields(at="time"), time_field="at")
    assert "line 3, column 'at': an empty cell" in message


@pytest.mark.parametrize("day", ["25.01.2026", "2026-01-25"])
@pytest.mark.parametrize("dash", ["-", " - "])
def test_a_range_is_refused_with_the_format_that_reads_its_start(tmp_path, day, dash):
    ranges = [f"{day} {each}".replace("~", dash) for each in ("08:00~08:15", "23:45~00:00")]
    with pytest.raises(TaskError, match="line 2") as caught:
        cast(tmp_path, ranges, "time")
    format = re.search(r'format: "(.*?)"', str(caught.value))[1]
    starts = ["2026-01-25T08:00:00", "2026-01-25T23:45:00"]
    assert cast(tmp_path, ranges, "time", format=format) == starts


@pytest.mark.parametrize("clocks", [("06:00", "07:00"), ("14:00",), ("07:00:00",)])
def test_an_offset_is_not_taken_for_a_range(tmp_path, clocks):
    times = cast(tmp_path, [f"2026-01-25 {clock}-08:00" for clock in clocks], "time")
    assert times == [f"2026-01-25T{clock[:5]}:00-08:00" for clock in clocks]


def test_dotted_dates_that_may_start_with_the_year_are_refused(tmp_path):
    with pytest.raises(TaskError, match=r'ambiguous.*"%y.%m.%d"` for 5 January 2026'):
        cast(tmp_path, ["26.01.05", "26.01.06"], "time")
    assert cast(tmp_path, ["05.01.26", "06.01.26"], "time")[1] == "2026-01-06T00:00:00"


def test_a_long_column_keeps_each_offset_and_stores_it_once(tmp_path, monkeypatch):
    monkeypatch.setattr(times, "_BATCH", 2)
    texts = [f"2026-03-29T0{hour}:30:00+0{1 + hour // 3}:00" for hour in (0, 1, 3, 4)]
    timeline = load(tmp_path / "a.csv", "\n".join(["at", *texts]), fields=fields(at="time"))
    assert [item["at"] for item in timeline.items] == texts
    shared = times._share_zones(map(times.datetime.fromisoformat, texts))
    assert len({id(each.tzinfo) for each in shared}) == 2
