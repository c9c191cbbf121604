import csv
import json
import resource
from contextlib import closing, contextmanager

import pandas as pd
import pytest
from msgspec.structs import replace
from report_samples import HOSTILE, case, run_of, strict_json, task, write_folder

from pytest_nlsense.atomic import AtomicWriter
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting.folder import ReportFolder
from pytest_nlsense.reporting.report import load_report, write_report_json
from pytest_nlsense.result import BULKY_KEYS
from pytest_nlsense.tasks.task import Field, Input, Output

FILES = {"run.json", "cases.jsonl", "report.json", "cases.csv", "report.html"}
CASES = [case(f"t{n}", n / 2, outputs={"alerts": [{"bpm": n}]}, code=f"# {n}") for n in range(3)]


def contents(folder):
    return {
        path.name: path.read_bytes()
        for path in folder.iterdir()
        if path.is_file() and path.name != ".lock"
    }


def lines(folder):
    return [json.loads(line) for line in (folder / "cases.jsonl").read_text().splitlines()]


def reusable(folder):
    with closing(ReportFolder(folder, resume=True)) as opened:
        return opened.finished


def resumed(folder, *ids):
    return [replace(reusable(folder)[case_id], resumed=True) for case_id in ids]


@contextmanager
def file_size_limit(size):
    """Simulate a full disk by limiting every file to `size` bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_run_writes_its_five_files(tmp_path):
    report = write_folder(tmp_path, CASES[::-1])
    assert contents(tmp_path).keys() == FILES
    assert load_report(tmp_path) == load_report(tmp_path / "report.json") == report
    stored = strict_json((tmp_path / "report.json").read_text())
    assert [each["id"] for each in stored["cases"]] == [each.id for each in CASES]
    assert not stored["cases"][0].keys() & set(BULKY_KEYS)
    assert pd.read_csv(tmp_path / "cases.csv").score.tolist() == [0, 0.5, 1]


def test_a_line_is_on_disk_as_soon_as_its_case_ends(tmp_path):
    with closing(ReportFolder(tmp_path, resume=False)) as folder:
        folder.start(run_of(CASES))
        folder.append(CASES[1])
        assert lines(tmp_path)[0]["outputs"] == CASES[1].outputs
        assert load_report(tmp_path).summary[0].score_all == pytest.approx(0.5 / 3)


def test_run_json_has_no_data_hidden_field_path_or_api_key(tmp_path):
    fields = (Field("at", "time"), Field("secret_label", "label", hidden=True))
    inputs = (Input("s", items=[{"at": "secret"}], fields=fields, where={"secret": 1}),)
    outputs = (Output("o", items=["secret"], path="/secret"),)
    declared = task("t", inputs=inputs, outputs=outputs, file="/secret", reference="/secret")
    write_folder(tmp_path, [case("t")], [declared], options={"api_key": "secret", "at": tmp_path})
    assert not [name for name, data in contents(tmp_path).items() if b"secret" in data]


def test_a_fresh_run_moves_our_files_and_no_others(tmp_path):
    write_folder(tmp_path, CASES)
    for name in ("replies.sqlite", "replies.sqlite-wal", "notes.txt"):
        (tmp_path / name).write_text(name)
    earlier = contents(tmp_path)
    ReportFolder(tmp_path, resume=False).close()
    assert contents(tmp_path) == earlier

    write_folder(tmp_path, CASES[:1])
    del earlier["notes.txt"]
    assert contents(tmp_path / "previous") == earlier
    assert contents(tmp_path).keys() == FILES | {"notes.txt"}
    write_folder(tmp_path, CASES)
    assert contents(tmp_path / "previous").keys() == FILES


@pytest.mark.parametrize(("text", "place"), [('{"format":1,', "previous"), ('{"mine": 1}', ".")])
def test_questions_are_moved_only_if_eval_wrote_them(tmp_path, text, place):
    write_folder(tmp_path, CASES)
    (tmp_path / "questions.jsonl").write_text(text)
    write_folder(tmp_path, CASES)
    assert list(tmp_path.rglob("questions.jsonl")) == [tmp_path / place / "questions.jsonl"]


@pytest.mark.parametrize("name", sorted(FILES))
def test_a_user_file_with_a_report_file_name_is_not_replaced(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(NlsenseError, match=f"{name} was not written by pytest-nlsense"):
        write_folder(tmp_path, CASES)
    assert contents(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize(("ended", "kept_in"), [(0, "previous"), (1, "previous/previous")])
def test_unfinished_runs_do_not_overwrite_the_last_finished_one(tmp_path, ended, kept_in):
    report = write_folder(tmp_path, CASES)
    for _ in range(4):
        write_folder(tmp_path, CASES[:ended], finish=False)
    assert load_report(tmp_path / kept_in) == report


def test_the_next_run_removes_the_temporary_files_of_a_killed_one(tmp_path):
    for name in ("report.html", "notes.txt"):
        with AtomicWriter().open(tmp_path / name) as file:  # never committed, as after a kill
            file.write(name)
    write_folder(tmp_path, CASES)
    assert [path.read_text() for path in tmp_path.glob(".*.tmp")] == ["notes.txt"]


def test_a_folder_in_use_is_refused_until_it_is_closed(tmp_path):
    with closing(ReportFolder(tmp_path, False)), pytest.raises(NlsenseError, match="in use"):
        ReportFolder(tmp_path, True)
    write_folder(tmp_path, CASES)


def test_broken_and_skipped_cases_are_not_reusable(tmp_path):
    others = [case("t3", status="broken"), case("t4", status="skipped")]
    write_folder(tmp_path, CASES + others)
    assert list(reusable(tmp_path)) == [each.id for each in CASES]
    assert reusable(tmp_path)[CASES[0].id].outputs == {}
    with closing(ReportFolder(tmp_path, resume=False)) as fresh:
        assert fresh.finished == {}


@pytest.mark.parametrize("damage", [b'{"format":1,"id":"t9[ba', b"\0\0\xff\n", b"[]\n\n", b""])
def test_truncated_and_duplicate_lines_are_ignored(tmp_path, damage):
    write_folder(tmp_path, CASES[:2], finish=False)
    journal = tmp_path / "cases.jsonl"
    journal.write_bytes(journal.read_bytes() * 2 + damage)
    write_folder(tmp_path, CASES[2:], resume=True, finish=False)
    report = write_folder(tmp_path, resumed(tmp_path, *(each.id for each in CASES)), resume=True)
    assert [each.score for each in report.cases] == [0, 0.5, 1]
    assert [(line["code"], line["resumed"]) for line in lines(tmp_path)] == [
        (each.code, True) for each in CASES
    ]


def test_the_error_names_a_corrupt_journal_line(tmp_path):
    write_folder(tmp_path, CASES)
    journal = tmp_path / "cases.jsonl"
    journal.write_text(journal.read_text().replace('"# 1"', "1"))
    with pytest.raises(NlsenseError, match=r"t1\[batch-a\].* is damaged"):
        write_folder(tmp_path, resumed(tmp_path, CASES[1].id), resume=True)


@pytest.mark.parametrize("finish", [True, False])
def test_a_narrower_or_killed_resume_keeps_the_other_cases_for_a_later_one(tmp_path, finish):
    write_folder(tmp_path, CASES)
    edited = replace(CASES[1], score=0.7, code="# edited")
    write_folder(tmp_path, [*resumed(tmp_path, CASES[0].id), edited], resume=True, finish=finish)
    if finish:
        assert [line["task"] for line in lines(tmp_path)] == ["t0", "t1"]
        assert len(load_report(tmp_path).cases) == 2

    report = write_folder(tmp_path, resumed(tmp_path, *(each.id for each in CASES)), resume=True)
    assert [each.score for each in report.cases] == [0, 0.7, 1]
    assert [line["code"] for line in lines(tmp_path)] == ["# 0", "# edited", "# 2"]
    assert contents(tmp_path).keys() == FILES


@pytest.mark.parametrize("resume", [False, True])
def test_a_disk_that_is_full_at_the_start_changes_nothing(tmp_path, resume):
    write_folder(tmp_path, CASES)
    earlier = contents(tmp_path)
    with pytest.raises(NlsenseError, match="Cannot write the report"), file_size_limit(10):
        write_folder(tmp_path, CASES, resume=resume)
    assert contents(tmp_path) == earlier


def test_a_disk_that_fills_during_the_run_gives_one_error(tmp_path):
    report = write_folder(tmp_path, CASES)
    with closing(ReportFolder(tmp_path, resume=False)) as folder:
        folder.start(run_of(CASES))
        folder.append(CASES[0])
        with pytest.raises(NlsenseError) as first, file_size_limit(600):
            folder.append(CASES[1])
        folder.append(CASES[2])
        with pytest.raises(NlsenseError) as second:
            folder.finish()
    assert second.value is first.value
    assert load_report(tmp_path / "previous") == report
    assert list(reusable(tmp_path)) == [CASES[0].id]


def test_a_disk_that_fills_at_the_end_leaves_the_earlier_reports_intact(tmp_path):
    write_folder(tmp_path, CASES[:2])
    earlier = contents(tmp_path)
    with pytest.raises(NlsenseError, match="Cannot write the report"), file_size_limit(10_000):
        write_folder(tmp_path, CASES[2:], resume=True)
    assert contents(tmp_path).keys() == FILES
    for name in ("report.json", "report.html", "cases.csv"):
        assert contents(tmp_path)[name] == earlier[name]
    assert len(reusable(tmp_path)) == 3


@pytest.mark.parametrize("path", ["file", "file/inside"])
def test_a_folder_that_cannot_be_made_is_one_error(tmp_path, path):
    (tmp_path / "file").write_text("")
    with pytest.raises(NlsenseError, match=path):
        ReportFolder(tmp_path / path, resume=False)


@pytest.mark.parametrize("name", ["run.json", "report.json", "cases.jsonl"])
def test_a_newer_format_is_refused_by_name(tmp_path, name):
    write_folder(tmp_path, CASES)
    (tmp_path / name).write_text('{"format": 2, "all": "changed"}\n')
    earlier = contents(tmp_path)
    for _ in range(2):  # the first refusal leaves no lock behind
        with pytest.raises(NlsenseError, match=f"{name} has format 2.*Upgrade"):
            ReportFolder(tmp_path, resume=True)
    assert contents(tmp_path) == earlier


@pytest.mark.parametrize("text", ["", "{", "[]", '{"format": 1}', "\udcff"])
def test_the_error_names_a_file_that_is_not_a_report(tmp_path, text):
    (tmp_path / "x.json").write_bytes(text.encode(errors="surrogateescape"))
    with pytest.raises(NlsenseError, match=r"x\.json is not the report\.json"):
        load_report(tmp_path / "x.json")


def test_write_report_json_makes_its_folder(tmp_path):
    report = write_folder(tmp_path, [])
    write_report_json(report, tmp_path / "a" / "b.json")
    assert load_report(tmp_path / "a" / "b.json") == report


def test_hostile_text_leaves_json_valid_and_csv_cells_text(tmp_path):
    outputs = {"alerts": [HOSTILE, float("nan")], HOSTILE: [{HOSTILE: float("inf")}]}
    texts = {"message": HOSTILE, "stdout": HOSTILE, "code": HOSTILE, "tags": (HOSTILE,)}
    cases = [case(HOSTILE, 0.5, HOSTILE, outputs=outputs, **texts)]
    cases += [case(f"t{n}", message=f"{start}SUM(A1)") for n, start in enumerate("+-@")]
    cases += [case("t3", message="\t=1"), case("t4", message="x" * 50_000)]
    write_folder(tmp_path, cases, options={HOSTILE: HOSTILE})
    for name in ("run.json", "report.json"):
        strict_json((tmp_path / name).read_text("ascii"))
    assert len([*map(strict_json, (tmp_path / "cases.jsonl").read_text().splitlines())]) == 6
    with (tmp_path / "cases.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    assert len(rows) == 7 and len({len(row) for row in rows}) == 1
    for cell in (cell for row in rows for cell in row):
        assert not cell.lstrip().startswith(tuple("=+-@")) and len(cell) < 32_767
        assert cell.replace("\t", "").isprintable()
