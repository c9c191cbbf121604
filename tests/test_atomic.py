import os

import pytest

from pytest_nlsense.atomic import AtomicWriter, atomic_write


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_no_file_is_replaced_if_a_later_one_fails_to_sync(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError("disk full")

    (tmp_path / "a").write_text("old")
    with pytest.raises(OSError, match="disk full"), AtomicWriter() as writer:
        with writer.open(tmp_path / "a") as file:
            file.write("new")
        monkeypatch.setattr(os, "fsync", disk_full)
        with writer.open(tmp_path / "b") as file:
            file.write("new")
    assert contents(tmp_path) == {"a": "old"}


def test_two_writers_of_one_file_do_not_mix_their_data(tmp_path):
    with AtomicWriter() as writer, writer.open(tmp_path / "a") as file:
        file.write("slow")
        atomic_write(tmp_path / "a", b"quick")
        assert (tmp_path / "a").read_text() == "quick"
    assert contents(tmp_path) == {"a": "slow"}


def test_an_existing_file_keeps_its_mode_and_is_replaced_only_on_request(tmp_path):
    target = tmp_path / "new" / ("x" * 255)
    assert atomic_write(target, b"1", overwrite=False)
    target.chmod(0o600)
    assert not atomic_write(target, b"2", overwrite=False)
    assert contents(target.parent) == {target.name: "1"}
    assert atomic_write(target, b"3")
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("3", 0o600)
