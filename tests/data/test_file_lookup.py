import gzip
import zipfile

import pytest
from data_files import load, load_error, save

from pytest_nlsense.data import file_lookup
from pytest_nlsense.errors import TaskError


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def numbers(timeline):
    return [int(item["n"]) for item in timeline.items]


def test_a_glob_reads_in_natural_order_and_skips_system_and_empty_files(tmp_path):
    folder = tmp_path / "exports [2026]"
    for day in (10, 2, 1):
        save(folder / f"day{day}.csv", f"n\n{day}\n")
    save(folder / "day3.csv", "")
    save(folder / "~$day1.csv", "n\n99\n")
    timeline = load(folder / "*.csv")
    assert numbers(timeline) == [1, 2, 10]
    assert len(timeline.files) == 4
    assert "day3.csv is empty" in timeline.warnings[0]


def test_gzip_and_zip(tmp_path):
    assert numbers(
        load(tmp_path / "a.CSV.GZ", gzip.compress(b"n\n1\n") + gzip.compress(b"2\n"))
    ) == [1, 2]
    members = {"d/1.csv": "n\n1\n", "d/e/2.csv": "n\n2\n", "__MACOSX/d/._1.csv": "junk"}
    archive = zipped(tmp_path / "a.zip", members | {"3.jsonl.gz": gzip.compress(b'{"n": 3}')})
    assert load(archive / "d/1.csv").files == (str(archive),)
    assert numbers(load(archive / "d/*.csv")) == [1]
    assert numbers(load(archive / "**/*.csv")) == [1, 2]
    assert numbers(load(tmp_path / "*.zip" / "3.jsonl.gz")) == [3]
    assert numbers(load(zipped(tmp_path / "one.zip", {"x.csv": "n\n4\n"}))) == [4]
    assert "Did you mean 'd/1.csv'?" in load_error(archive / "1.csv")


@pytest.mark.parametrize(
    ("name", "content", "expected_text"),
    [
        ("hearts.csv", None, "Did you mean 'heart.csv'?"),
        ("*.json", None, "No file matches"),
        (".", None, "is a folder"),
        ("a.txt", "n\n1\n", "use: csv"),
        ("a.numbers", "PK", "Save the sheet as CSV"),
        ("a.csv.gz", gzip.compress(b"n\n1\n" * 99, mtime=0)[:-9], "cannot be unpacked"),
        ("a.zip", "not a zip", "cannot be unpacked"),
    ],
)
def test_errors(tmp_path, name, content, expected_text):
    save(tmp_path / "heart.csv", "n\n1\n")
    assert expected_text in load_error(tmp_path / name, content)


def test_every_truncated_or_corrupted_gzip_file_is_refused_or_whole(tmp_path):
    text = b"n\n" + b"".join(b"%d\n" % (n * n) for n in range(40))
    packed = gzip.compress(text, mtime=0)
    cut = [packed[:end] for end in range(2, len(packed))]
    corrupted = [
        packed[:n] + bytes([packed[n] ^ 255]) + packed[n + 1 :] for n in range(2, len(packed))
    ]
    outcomes = []
    for content in cut + corrupted:
        try:
            outcomes.append(
                file_lookup.read_bytes(file_lookup.DataFile(save(tmp_path / "a.gz", content)))
            )
        except TaskError:
            outcomes.append(None)
    assert set(outcomes[: len(cut)]) == {None}
    assert set(outcomes[len(cut) :]) == {None, text}  # the header's date may be anything


def test_a_file_over_one_gibibyte_is_refused(tmp_path):
    with open(tmp_path / "a.csv", "wb") as file:
        file.truncate(2**30 + 1)
    assert "over the limit of 1 GiB" in load_error(tmp_path / "a.csv")


def test_the_limit_is_on_the_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr(file_lookup, "MAX_BYTES", 1000)
    monkeypatch.setattr(file_lookup, "_MAX_BUFFER_BYTES", 100)
    fits = b"n\n" + b"1\n" * 499
    assert len(load(tmp_path / "a.csv.gz", gzip.compress(fits)).items) == 499
    assert "over the limit" in load_error(tmp_path / "b.csv.gz", gzip.compress(fits + b"1"))
    assert "over the limit" in load_error(tmp_path / "c.csv.gz", gzip.compress(fits) * 2)
    assert "over the limit" in load_error(zipped(tmp_path / "a.zip", {"a.csv": fits + b"1"}))
