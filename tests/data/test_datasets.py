"""Downloading public data sets from a loopback mirror, and loading the real ones."""

import hashlib
import os
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from msgspec.structs import replace

from pytest_nlsense.cli import main
from pytest_nlsense.data.datasets import download
from pytest_nlsense.data.datasets.source import NAMES, NotDownloaded, PublicSource
from pytest_nlsense.data.source import SourceRequest
from pytest_nlsense.errors import TaskError

HEADER = b'"date","Temperature","Humidity","Light","CO2","HumidityRatio","Occupancy"\n'
FILES = {
    "monday.txt": HEADER + b'"1","2026-03-02 08:59:59",20,30,400,600,0.004,1\n',
    "later/tuesday.txt": HEADER + b'"2","2026-03-03 19:00:00",19,31,0,450,0.004,0\n',
}
SECOND = "later/tuesday.txt"


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.removeprefix("/occupancy/")
        self.server.requests.append(path)
        body, fault = FILES[path], self.server.fault if path == SECOND else None
        if fault == "slow":
            self.server.both_started.wait(10)
        self.send_response(404 if fault == "missing" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({"cut off": body[:50], "damaged": body.swapcase()}.get(fault, body))

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Serve two made-up files as the data set `occupancy`, and download them to `data/`."""
    sha256 = {path: hashlib.sha256(body).hexdigest() for path, body in FILES.items()}
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        data_set = replace(PublicSource("occupancy").data_set, sha256=sha256, url=f"{url}/none/")
        monkeypatch.setattr(PublicSource, "data_set", data_set)
        monkeypatch.setattr(download, "cache_root", lambda: tmp_path / "cache")
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("NLSENSE_DATA_DIR", str(tmp_path / "data"))
        monkeypatch.setenv("NLSENSE_MIRROR", url)
        monkeypatch.chdir(tmp_path)
        server.requests, server.fault, server.both_started = [], None, threading.Barrier(2)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def on_disk(folder="data/occupancy"):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def read(name, **options):
    return list(PublicSource(name).read(SourceRequest(options, Path(), Path())))


def test_files_are_fetched_once_to_their_publishers_paths(mirror, capsys):
    with pytest.raises(NotDownloaded, match="nlsense download occupancy"):
        read("occupancy")
    assert main(["download", "occupancy"]) == main(["download", "occupancy"]) == 0
    assert on_disk() == FILES and sorted(mirror.requests) == sorted(FILES)
    Path("usual").touch()
    assert Path("data/occupancy", SECOND).stat().st_mode == Path("usual").stat().st_mode
    output = capsys.readouterr()
    assert "fetched 2 files" in output.out and "already complete" in output.out
    assert "Candanedo" in output.out and output.err == "occupancy: 2/2\n"
    assert [row["at"] for row in read("occupancy")] == [
        "2026-03-02T09:00:00",
        "2026-03-03T19:00:00",
    ]


def test_without_a_data_folder_they_go_to_the_cache(mirror, monkeypatch):
    monkeypatch.delenv("NLSENSE_DATA_DIR")
    assert main(["download", "occupancy", "--mirror", os.environ.pop("NLSENSE_MIRROR") + "/"]) == 0
    assert on_disk("cache/occupancy") == FILES and len(read("occupancy")) == 2


@pytest.mark.parametrize(
    ("fault", "cause"), [("cut off", "IncompleteRead"), ("damaged", "checksum"), ("missing", "404")]
)
def test_a_failed_file_is_not_kept_and_a_second_run_resumes(mirror, capsys, fault, cause):
    mirror.fault = fault
    assert main(["download", "occupancy"]) == 1
    error = capsys.readouterr().err
    assert f"{SECOND} could not be downloaded" in error and cause in error
    assert on_disk() == {"monday.txt": FILES["monday.txt"]}
    with pytest.raises(NotDownloaded):
        read("occupancy")
    mirror.fault, mirror.requests = None, []
    assert main(["download", "occupancy"]) == 0
    assert on_disk() == FILES and mirror.requests == [SECOND]


def test_a_file_damaged_on_disk_is_not_used_and_is_replaced(mirror):
    main(["download", "occupancy"])
    Path("data/occupancy", SECOND).write_bytes(FILES[SECOND].replace(b",0\n", b",1\n"))
    with pytest.raises(
        TaskError, match=r"tuesday\.txt is not the published file.*nlsense download"
    ):
        read("occupancy")
    assert main(["download", "occupancy"]) == 0 and on_disk() == FILES


def test_two_downloads_at_once(mirror):
    mirror.fault = "slow"
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(main, [["download", "occupancy"]] * 2)) == [0, 0]
    assert mirror.requests.count(SECOND) == 2 and on_disk() == FILES


def test_a_socks_proxy_gets_advice_on_placing_the_files(mirror, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{mirror.server_port}")
    assert main(["download", "occupancy"]) == 1
    error = capsys.readouterr().err
    assert "SOCKS" in error and f"in {tmp_path / 'data/occupancy'}, each at its own path" in error


@pytest.mark.parametrize(
    ("words", "message"),
    [(["nabb"], "Did you mean 'nab'?"), (["--suite", "percepton"], "Did you mean 'perception'?")],
)
def test_an_unknown_name(mirror, capsys, words, message):
    assert main(["download", *words]) == 2 and message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"), [({"min_led": 1}, "Did you mean 'min_lead'"), ({"seed": "a"}, "seed")]
)
def test_an_invalid_option(options, message):
    with pytest.raises(TaskError, match=message):
        read("skab", **options)


@pytest.mark.parametrize("name", NAMES)
def test_a_card_names_the_repository_that_the_manifest_pins(name):
    source = PublicSource(name)
    *_, owner, repository, commit, _ = source.data_set.url.split("/")
    assert f"| Source | https://github.com/{owner}/{repository}," in source.card.read_text("utf-8")
    assert len(commit) == 40 and source.data_set.licence and source.data_set.credit


def read_real(name, **options):
    try:
        return read(name, **options)
    except NotDownloaded as error:
        pytest.skip(str(error))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "recordings", "label", "labels"),
    [
        ("nab", {}, 47, ("recording", "incident_start"), 110),
        ("skab", {}, 34, ("fault",), 7),
        ("occupancy", {}, 17, ("occupied",), 2),
        ("oxford-steps", {"packet": 1}, 12, ("position",), 6),
        ("fsdd", {}, 6, ("digit", "speaker", "take"), 600),
        ("clinc150", {"per_intent": 2, "out_of_scope": 100}, 4, ("intent",), 151),
    ],
)
def test_a_real_data_set_loads_as_its_card_says(name, options, recordings, label, labels):
    rows = read_real(name, **options)
    assert len({row["recording"] for row in rows}) == recordings
    found = {tuple(row[column] for column in label) for row in rows}
    assert len([each for each in found if None not in each]) == labels
    card = PublicSource(name).card.read_text("utf-8")
    assert [key for key in (*rows[0], *options) if f"`{key}`" not in card] == []


@pytest.mark.slow
def test_pump_faults_start_at_scattered_rows_with_min_lead():
    leads, faulty = Counter(), set()
    for row in read_real("skab", min_lead=100):
        if row["anomaly"]:
            faulty.add(row["recording"])
        leads[row["recording"]] += row["recording"] not in faulty
    assert len(faulty) == 34 and min(leads.values()) >= 100
    assert {lead // 100 for lead in leads.values()} == {1, 2, 3, 4, 5}
