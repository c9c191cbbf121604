import os

import pytest
from data_files import save

from pytest_nlsense.data.expected import read_expected, write_expected
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Output


@pytest.mark.parametrize("name", ["new/out.jsonl", "out.jsonl.gz"])
@pytest.mark.parametrize(
    "items", [[], [{"a": "é\u2028\n", "b": 1.0}, None, 3], [[1, 2]], [[]], [[{"a": 1}]]]
)
def test_what_is_written_reads_back(tmp_path, name, items):
    write_expected(tmp_path / name, items)
    assert repr(read_expected(Output("o", path=str(tmp_path / name)))) == repr(items)


def test_items_in_the_task_file():
    assert read_expected(Output("o", items=[{"a": 1}])) == [{"a": 1}]


@pytest.mark.parametrize("text", ['\ufeff{"a": 1}\r\n\r\n{"a": 2}', '[{"a": 1},\n{"a": 2},]'])
def test_a_file_typed_by_hand(tmp_path, text):
    path = save(tmp_path / "out.jsonl", text)
    assert read_expected(Output("o", path=str(path))) == [{"a": 1}, {"a": 2}]


def test_errors(tmp_path):
    output = Output("o", path=str(tmp_path / "out.jsonl"))
    with pytest.raises(TaskError, match="--nlsense-update"):
        read_expected(output)
    save(tmp_path / "out.jsonl", "{}\n{oops}\n")
    with pytest.raises(TaskError, match=r"output 'o': .*out.jsonl, line 2"):
        read_expected(output)


def test_a_failed_write_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = save(tmp_path / "out.jsonl", "1\n")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TaskError, match="No space left"):
        write_expected(path, [2])
    assert (path.read_text(), os.listdir(tmp_path)) == ("1\n", ["out.jsonl"])
