"""The data source, on made-up questions in PIQA's format."""

import hashlib
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from pytest_nlsense.data.datasets import download
from pytest_nlsense.data.source import SourceRequest
from pytest_nlsense.errors import DataUnavailable, TaskError
from pytest_nlsense.evaluation.piqa import LABELS, QUESTIONS, PiqaSource

LINES = [{"goal": f" Dry cup {n}\u2028é", "sol1": "Wipe it.", "sol2": "Wet it. "} for n in range(2)]
FILES = {
    QUESTIONS: "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in LINES),
    LABELS: "0\n1\n",
}
ROWS = [
    {"id": n, "question": LINES[n]["goal"], "choices": ["Wipe it.", "Wet it. "], "answer": "AB"[n]}
    for n in range(2)
]
REQUEST = SourceRequest({}, Path(), Path())
NO_DOWNLOAD = SourceRequest({}, Path(), Path(), download=False)


def write(folder, files=FILES, encoding="utf-8", newline="\n"):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding, newline=newline)


@pytest.fixture
def source(tmp_path, monkeypatch, stack):
    """Return a source that downloads from a loopback server of `tmp_path/site`."""
    monkeypatch.setenv("NLSENSE_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(download, "cache_root", lambda: tmp_path / "cache")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    site = stack.enter_context(HTTPServer(("127.0.0.1", 0), handler))
    threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
    stack.callback(site.shutdown)
    source = PiqaSource()
    source.url = f"http://127.0.0.1:{site.server_port}/"
    source.sha256 = {name: hashlib.sha256(FILES[name].encode()).hexdigest() for name in FILES}
    return source


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_give_the_same_rows_in_any_encoding(source, tmp_path, encoding, newline):
    write(tmp_path / "piqa", {name: text + "\n" for name, text in FILES.items()}, encoding, newline)
    assert source.read(NO_DOWNLOAD) == ROWS
    assert set(source.files(NO_DOWNLOAD)) == {tmp_path / "piqa" / name for name in FILES}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (FILES | {LABELS: "0\n"}, "has 2 questions and valid-labels.lst has 1 label."),
        (FILES | {LABELS: "0\n2\n"}, "line 2: a label is 0 or 1"),
        (FILES | {QUESTIONS: "{}\n{}\n"}, "line 1: Object missing required field `goal`"),
        ({QUESTIONS: FILES[QUESTIONS]}, "valid-labels.lst cannot be found"),
    ],
)
def test_invalid_files_say_what_to_put_where(source, tmp_path, files, cause):
    write(tmp_path / "piqa", files)
    with pytest.raises(TaskError) as raised:
        source.read(REQUEST)
    assert cause in str(raised.value)
    assert f"Put {QUESTIONS} and {LABELS} from {source.url} in {tmp_path / 'piqa'}." in str(
        raised.value
    )


def test_the_files_are_downloaded_once_and_never_for_a_check(source, tmp_path):
    write(tmp_path / "site")
    with pytest.raises(DataUnavailable, match=r"Put valid\.jsonl and valid-labels\.lst"):
        source.read(NO_DOWNLOAD)
    assert not (tmp_path / "cache").exists()
    assert source.read(REQUEST) == ROWS
    (tmp_path / "site").rename(tmp_path / "gone")
    assert source.read(REQUEST) == source.read(NO_DOWNLOAD) == ROWS
    assert set(source.files(REQUEST)) == set((tmp_path / "cache/piqa").iterdir())


@pytest.mark.parametrize("fault", ["HTTP 404", "checksum", "refused", "larger than 16 MiB"])
def test_a_failed_download_keeps_nothing_and_says_what_to_do(source, tmp_path, dead_url, fault):
    if fault == "checksum":
        write(tmp_path / "site", FILES | {QUESTIONS: "<html>Sign in</html>"})
    if "larger" in fault:
        write(tmp_path / "site", FILES | {QUESTIONS: " " * (16 * 2**20 + 1)})
    if fault == "refused":
        source.url = f"{dead_url}/"
    with pytest.raises(TaskError, match=rf"downloaded: .*{fault}.* Put valid\.jsonl and valid-"):
        source.read(REQUEST)
    assert {path.name for path in tmp_path.glob("cache/piqa/*")} <= {LABELS}  # which was sound


def test_the_checksums_are_those_of_the_published_files(piqa_dir):
    for name, digest in PiqaSource.sha256.items():
        assert hashlib.sha256(Path(piqa_dir, name).read_bytes()).hexdigest() == digest
