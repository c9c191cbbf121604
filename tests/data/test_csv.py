import csv

import pytest
from data_files import fields, load, load_error, save, sources, task_of

from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Input

CLEAN = "at,bpm,room\n2026-01-05T08:00:00,72.5,Küche\n2026-01-13T09:00:00,1200,hall\n"
ITEMS = [
    {"at": "2026-01-05T08:00:00", "bpm": 72.5, "room": "Küche"},
    {"at": "2026-01-13T09:00:00", "bpm": 1200, "room": "hall"},
]
FIELDS = fields(at="time", bpm="number", room="label")
HEADER, FIRST, SECOND = CLEAN.splitlines(keepends=True)

SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16-le-unmarked": CLEAN.encode("utf-16-le"),
    "utf-16-be-unmarked": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "doubled-cr": CLEAN.replace("\n", "\r\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "dos-end": CLEAN + "\x1a",
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "pipes": CLEAN.replace(",", "|"),
    "sep-line": "sep=;\n" + CLEAN.replace(",", ";"),
    "padded": CLEAN.replace(",", ", "),
    "space-after-quote": CLEAN.replace("72.5", '"72.5" '),
    "title": "Report,,\n,,\n" + CLEAN,
    "title-that-is-a-name": "BPM\n" + CLEAN,
    "details": "Room,all\nExported,2026-02-01\n\n" + CLEAN,
    "commented-header": "# " + CLEAN,
    "comments": "# made by a logger\n" + HEADER + FIRST + "# restart\n" + SECOND,
    "blank-rows": "\n" + HEADER + "\n" + FIRST + " \n,,\n" + SECOND + "\n\n",
    "header-spelling": " AT ,B P M,Room\n" + FIRST + SECOND,
    "joined-exports": HEADER + FIRST + "\ufeff" + HEADER + SECOND,
    "trailing-separator": HEADER + (FIRST + SECOND).replace("\n", ",\n"),
    "index-column": "," + HEADER + "0," + FIRST + "1," + SECOND,
    "fence": f"```csv\n{CLEAN}```\n",
    "decomposed-accent": CLEAN.replace("ü", "u\u0308"),
}


@pytest.mark.parametrize("variant", SAVED)
def test_a_saved_file_reads_like_the_clean_one(tmp_path, variant):
    timeline = load(tmp_path / "a.csv", SAVED[variant], fields=FIELDS)
    assert (timeline.items, timeline.warnings) == (ITEMS, ())


@pytest.mark.parametrize("variant", ["title", "details", "comments", "pipes", "padded", "sep-line"])
def test_the_header_is_found_without_fields(tmp_path, variant):
    assert load(tmp_path / "a.csv", SAVED[variant]).items == load(tmp_path / "b.csv", CLEAN).items


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (HEADER + "(UTC),1/min,\n" + FIRST + SECOND, 2),
        (HEADER + ",-,\n" + FIRST + SECOND, 2),
        (CLEAN + "Total,1272.5,\n", 4),
        (CLEAN + "\nEnd of report\n", 5),
    ],
)
def test_units_totals_and_notes_are_left_out_with_a_warning(tmp_path, text, line):
    timeline = load(tmp_path / "a.csv", text, fields=FIELDS)
    assert timeline.items == ITEMS
    [warning] = timeline.warnings
    assert f"line {line}:" in warning


@pytest.mark.parametrize("rows", [3, 498, 499, 500, 501, 998, 1000, 1001])
@pytest.mark.parametrize("blanks", [0, 600])
def test_a_total_is_found_wherever_the_file_ends(tmp_path, rows, blanks):
    text = "room,n\n" + "hall,1\n" * rows + f"Total,{rows}\n" + ",\n" * blanks
    assert load(tmp_path / "a.csv", text, fields=fields(n="number")).items == [{"n": 1}] * rows


def test_a_label_that_happens_to_be_total_stays(tmp_path):
    items = load(tmp_path / "a.csv", "eclipse,n\npartial,3\nannular,4\ntotal,2\n").items
    assert items[-1] == {"eclipse": "total", "n": "2"}


def test_a_message_counts_lines_as_an_editor_does(tmp_path):
    text = 'Title\n\nn,note\n1,"two\nlines"\n\n' + "2,x\n" * 700 + "\nbad,x\n"
    message = load_error(tmp_path / "a.csv", text, fields=fields(n="number"))
    assert "a.csv, line 708, column 'n': 'bad' is not a number" in message
    assert "`missing`" in message


@pytest.mark.parametrize(
    ("content", "expected_text"),
    [
        (CLEAN.replace("72.5", "72,5"), "line 2: 4 cells, but the header has 3"),
        (CLEAN.replace("Küche", '"Küche'), "line 2: a cell opens with a quote"),
        (CLEAN.replace("bpm", "bpms"), "no column 'bpm'. Did you mean 'bpms'?"),
        ("at,bpm,bpm,room\n2026-01-05,1,2,a\n", "`column: bpm (1)`"),
        ("at,BPM,Bpm,room\n2026-01-05,1,2,a\n", "could be 'BPM' or 'Bpm'"),
        (FIRST + SECOND, "has no header"),
        (" \n", "is empty"),
        (CLEAN.replace("Küche", "Кухня").encode("cp1251"), "line 2: the text is neither"),
        (CLEAN.replace("Küche", "キッチン").encode("shift_jis"), "encoding:"),
        (CLEAN.encode("mac_roman"), "encoding:"),
        (CLEAN.encode("utf-16")[:-1], "not valid utf-16"),
        (b"PK\x03\x04 and so on", "is a workbook"),
    ],
)
def test_an_ambiguous_or_damaged_file_is_refused(tmp_path, content, expected_text):
    assert expected_text in load_error(tmp_path / "a.csv", content, fields=FIELDS)


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        ("a,b,c\n1,2,3\n4,5\n", "line 3: fewer cells"),
        ("a,b,c\n1,2,\n4,5,5,\n", "line 3: more cells"),
        ('a,b,c\n1,",x\n2,",y\n', "line 2: a quoted cell holds"),
        ("Details,Values\nroom,temp\nhall,21\n", "line 2: words over numbers"),
        ("room,n\nhall,1\nloft,3\nAverage,2\n", "line 4: read as data, but it may be"),
        ("a,b\n", "has no rows"),
    ],
)
def test_a_suspicious_file_gives_a_warning(tmp_path, text, expected_text):
    [warning] = load(tmp_path / "a.csv", text).warnings
    assert expected_text in warning


def test_duplicate_column_names_are_numbered(tmp_path):
    second = fields(x={"type": "number", "column": "x (2)"})
    assert load(tmp_path / "a.csv", "x,x\n1,2\n", fields=second).items == [{"x": 2}]


def test_one_column_keeps_its_commas_and_its_empty_cells(tmp_path):
    items = load(tmp_path / "a.csv", 'x\n21,5\n""\n3\n', fields=fields(x="number")).items
    assert items == [{"x": 21.5}, {"x": None}, {"x": 3}]


def test_quotes_in_a_tsv_may_be_plain_text(tmp_path):
    items = load(tmp_path / "a.tsv", 'n\tsaid\n1\t"Hi" she said\n').items
    assert items == [{"n": "1", "said": '"Hi" she said'}]


def test_a_long_cell_reads_and_the_global_limit_is_restored(tmp_path):
    limit = csv.field_size_limit()
    assert load(tmp_path / "a.csv", f"a,b\n1,{'x' * 200_000}\n").items[0]["b"] == "x" * 200_000
    assert csv.field_size_limit() == limit


def headless(path, content, header=("at", "bpm", "room"), **keys):
    options = {"path": str(save(path, content)), "header": header}
    return build_timeline(task_of(Input("s", use="csv", options=options, **keys)), 0, sources())


@pytest.mark.parametrize(
    "content",
    [
        FIRST + SECOND,
        (FIRST + SECOND).replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        (FIRST + SECOND).replace(",", ";").replace(".", ","),
        (FIRST + SECOND).replace(",", ", "),
        (FIRST + SECOND).replace("\n", ",\n"),
        f"\n# logger 2\n{FIRST}\n{SECOND}",
        CLEAN,
    ],
    ids=["plain", "tabs", "semicolons", "padded", "trailing", "comment", "has-that-header"],
)
def test_a_task_can_name_the_columns_of_a_file_with_no_header(tmp_path, content):
    timeline = headless(tmp_path / "a.txt", content, fields=FIELDS)
    assert (timeline.items, list(timeline.warnings)) == (ITEMS, [])


@pytest.mark.parametrize(
    ("header", "expected_text"),
    [
        (["at", "bpm", "room"], "a.csv, line 2.*'oops'"),
        (["at", "bpm"], "`header` names 2 columns"),
        (["at", "bpm", "room", "more"], "`header` names 4 columns"),
        (False, "must be a list of text"),
        ([], "must be a list of text"),
        (["at", 2, "room"], "must be a list of text"),
    ],
)
def test_a_declared_header_that_does_not_fit_is_refused(tmp_path, header, expected_text):
    with pytest.raises(TaskError, match=expected_text):
        headless(tmp_path / "a.csv", FIRST + SECOND.replace("1200", "oops"), header, fields=FIELDS)


def test_a_header_row_with_a_declared_header_gives_a_warning(tmp_path):
    (warning,) = headless(tmp_path / "a.csv", CLEAN, ["a", "b", "c"]).warnings
    assert "line 1: words over numbers" in warning


ROWS = "2026-01-05 08:00,70\n2026-01-05 08:01,71\n"


@pytest.mark.parametrize("declared", [None, fields(at="text", bpm="text")])
@pytest.mark.parametrize(
    "top",
    [
        "Device,Polar H10\nExported,2026-01-05\n\nat,bpm\n",
        "Name,Date\nAda,05-01-2026\nat,bpm\n",
        '"TOA5","CR1000"\n"at","bpm"\n"TS","1/min"\n"","Avg"\n',
        "at,bpm\n#2026-01-05 07:59,999\n",
    ],
    ids=["details", "summary", "logger", "commented-out"],
)
def test_full_width_rows_above_the_header_are_left_out(tmp_path, top, declared):
    timeline = load(tmp_path / "a.csv", top + ROWS, fields=declared)
    assert [",".join([item["at"], item["bpm"]]) for item in timeline.items] == ROWS.splitlines()


@pytest.mark.parametrize(
    ("first", "warned"),
    [("#red #blue #tan", False), ("#N/A 1 2", False), ("#1 b c", True)],
)
def test_a_cell_may_start_with_a_hash(tmp_path, first, warned):
    timeline = load(tmp_path / "a.csv", "x,n\n" + "".join(f"{x},1\n" for x in first.split()))
    assert [item["x"] for item in timeline.items] == first.split()
    assert ["may be a comment" in warning for warning in timeline.warnings] == [True] * warned


@pytest.mark.parametrize("units", ["TS,Deg C\n", "TS,Deg C\n,Avg\n"])
def test_units_are_found_over_a_missing_reading(tmp_path, units):
    text = f"at,t\n{units}2026-01-05,NAN\n2026-01-06,3.5\n"
    items = load(tmp_path / "a.csv", text, fields=fields(at="time", t="number")).items
    assert [item["t"] for item in items] == [None, 3.5]
