import json
import subprocess
import sys

import pytest
from attempts import needs_every_guard, run
from projects import RIGHT, add_task, cases_in, then_right, write

pytestmark = needs_every_guard
BURN = "import time\nwhile time.process_time() < {}: pass"
THREADS = """
    import select, threading
    threading.stack_size({})
    done = threading.Event()
    for _ in range(150):
        threading.Thread(target=done.wait).start()
    select.poll().poll(300)  # in real time, so that the watchdog sees them
    done.set()
"""
EMIT = "from chainstream.stream import get_stream_interface as s\nout = s('alerts')\n"


@pytest.mark.parametrize(
    ("code", "low", "high", "words"),
    [
        (BURN.format(0.5), {"timeout": 0.2}, {"timeout": 5}, "0.2 s of CPU time"),
        ("import select; select.poll().poll(1500)", {"timeout": 0.2}, {}, "0.6 s of real time"),
        ("held = bytearray(300 << 20)", {"memory": 100}, {}, "100 MiB of memory"),
        ("import numpy; numpy.ones(40_000_000)", {"memory": 100}, {}, "100 MiB of memory"),
        (THREADS.format(0), {"memory": 256}, {"memory": 4096}, "threads that 256 MiB"),
        (THREADS.format(65536), {"memory": 256}, {}, "threads that 256 MiB"),
        ("open('f', 'wb').write(bytes(20 << 20))", {"memory": 64}, {}, "16 MiB or 10,000 files"),
        (
            "for n in range(20): open(str(n), 'wb').write(bytes(1 << 20))",
            {"memory": 64},
            {},
            "scratch folder",
        ),
        (
            "import select, tempfile\nheld = [tempfile.TemporaryFile() for _ in range(20)]\n"
            "for file in held: file.write(bytes(1 << 20))\nselect.poll().poll(500)",
            {"memory": 64},
            {},
            "scratch folder",
        ),
        ("", {"output_items": 2}, {"output_items": 3}, "2 items"),
    ],
    ids=[
        *("cpu", "waiting", "memory", "numpy-memory", "threads", "small-threads"),
        *("big-file", "many-files", "deleted-files", "items"),
    ],
)
def test_a_limit_names_itself_and_the_option_that_raises_it(tmp_path, code, low, high, words):
    result = run(tmp_path, code, **low)
    assert result.status == "limit", result.message
    assert words in result.message
    assert "--nlsense-" + next(iter(low)).replace("_", "-") in result.message
    control = run(tmp_path, code, **high)
    assert control.status == "passed", control.message


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("while True:\n    pass", "It was here:\n  <high_pulse.py>"),
        ("import re\nre.match('(a+)+$', 'a' * 80 + '!')", "CPU time"),
        ("import hashlib\nhashlib.pbkdf2_hmac('sha256', b'', b'', 2**31 - 1)", "CPU time"),
        ("import threading\nlock = threading.Lock()\nlock.acquire()\nlock.acquire()", "deadlock"),
        ("import os\nos.read(os.pipe()[0], 1)", "real time"),
        ("import time\nwhile True: time.sleep(1)", "time"),
        ("while True: print('x' * 1000)", "time"),
        ("import os\nwhile True: os.mkdir('d'); os.chdir('d')", "over the limit"),
    ],
    ids=["loop", "regex", "c-call", "deadlock", "blocked", "sleeping", "prints", "deep-folders"],
)
def test_an_endless_agent_is_stopped(tmp_path, code, words):
    result = run(tmp_path, code, timeout=0.3)
    assert result.status == "limit"
    assert words in result.message
    assert len(result.stdout) < (1 << 20) + 100
    assert run(tmp_path, "").status == "passed"


def test_printing_over_a_mebibyte_is_truncated_and_the_case_passes(tmp_path):
    result = run(tmp_path, "print('x' * (3 << 20))")
    assert result.status == "passed"
    assert result.stdout.endswith("x\nnlsense: printed output was truncated at 1 MiB.\n")


def test_a_segfault_is_an_error_with_a_traceback(tmp_path):
    result = run(tmp_path, "import ctypes\nctypes.string_at(0)")
    assert (result.status, "died of SIGSEGV" in result.message) == ("error", True)
    assert 'high_pulse.py>", line 2' in result.stdout


def test_shared_memory_cannot_bypass_the_memory_limit(tmp_path):
    for code in (
        "import mmap; mmap.mmap(-1, 1 << 20)",
        "import ctypes, os; os.close(ctypes.CDLL(None).memfd_create(b'm', 0))",
    ):
        assert run(tmp_path, code).status == "error"
        assert run(tmp_path, code, isolation="off").status == "passed"


FLOODS = """
import json, resource, sys
from pytest_nlsense import run_agent
def peak(code):
    result = run_agent(sys.argv[1], code=code, mode="batch", timeout=3)
    return result.status, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
print(json.dumps([peak(code) for code in json.loads(sys.argv[2])]))
"""


@pytest.mark.slow
def test_output_floods_use_bounded_memory_in_pytest(tmp_path):
    """Memory use is bounded by the output limit, and does not grow with repeated floods."""
    floods = [
        "while True: print('x' * 100_000)",
        "held = []\nwhile True: held.append(bytearray(1 << 24))",
        EMIT + "while True: out.put({'bpm': 1})",
        EMIT + "while True: out.put({'note': 'x' * 1_000_000})",
        EMIT + "while True: out.put([[]] * 100_000)",
    ]
    codes = json.dumps([then_right(""), *floods, *floods[2:]])
    command = [sys.executable, "-c", FLOODS, str(add_task(tmp_path)), codes]
    (_, before), *after = json.loads(
        subprocess.run(command, capture_output=True, check=True).stdout
    )
    assert [status for status, _ in after] == ["limit"] * 8
    assert after[1][1] - before < 30
    assert after[4][1] - before < 200
    assert after[-1][1] - after[4][1] < 60


LIBRARY_USES = {
    "numpy": "import numpy as np\nassert np.linalg.inv(np.eye(300) * 2)[0, 0] == 0.5",
    "scipy": "from scipy import signal, stats, optimize\nsignal.butter(2, 0.1); stats.norm.cdf(0)",
    "pandas": """
        import pandas as pd
        times = pd.date_range("2026-03-08", periods=99, freq="h", tz="America/New_York")
        pd.Series(range(99), times).resample("D").mean().to_csv("means.csv")
        assert len(pd.read_csv("means.csv")) == 5
    """,
    "pillow": """
        from PIL import Image, ImageDraw, ImageFilter
        image = Image.new("RGB", (64, 64))
        ImageDraw.Draw(image).text((0, 0), "hello")
        image.filter(ImageFilter.BLUR).save("a.jpg")
        assert Image.open("a.jpg").size == (64, 64)
    """,
    "threads": """
        import threading
        from concurrent.futures import ThreadPoolExecutor
        together = threading.Barrier(64)
        with ThreadPoolExecutor(64) as pool:
            assert len(set(pool.map(lambda _: together.wait(), range(64)))) == 64
    """,
    "asyncio": """
        import asyncio
        async def main():
            await asyncio.gather(asyncio.sleep(0.01), asyncio.to_thread(sum, [1]))
        asyncio.run(main())
    """,
    "tempfile": """
        import shutil, tempfile
        with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile() as file:
            shutil.copy(file.name, folder)
        tempfile.TemporaryFile().write(b"x")
    """,
    "zoneinfo": """
        import datetime, zoneinfo
        moment = datetime.datetime(2026, 7, 1, tzinfo=zoneinfo.ZoneInfo("Europe/Rome"))
        assert moment.utcoffset().seconds == 7200
    """,
    "sqlite3": """
        import sqlite3
        database = sqlite3.connect("state.db")
        database.executescript("pragma journal_mode=wal; create table t as select 1 as x")
        assert database.execute("select x from t").fetchall() == [(1,)]
    """,
    "library": """
        import getpass, importlib.metadata, logging, mimetypes, os, platform, secrets, ssl, uuid
        logging.warning("%s %s", platform.platform(), uuid.uuid4())
        os.cpu_count(), secrets.token_hex(), ssl.create_default_context(), getpass.getuser()
        mimetypes.guess_type("a.png"), importlib.metadata.version("numpy")
    """,
}


@pytest.mark.parametrize("name", LIBRARY_USES)
def test_common_libraries_work_in_the_sandbox(tmp_path, name):
    result = run(tmp_path, LIBRARY_USES[name])
    assert result.status == "passed", result.message


@pytest.mark.slow
def test_a_busy_machine_changes_no_verdict(project):
    code = then_right(BURN.format(0.3))
    write(project.path, {f"gen_out/high_pulse.{n}.py": code for n in range(20)})
    write(project.path, {"gen_out/quick/high_pulse.py": RIGHT})
    for workers in ("0", "8"):
        arguments = ["--nlsense-agent-dir=gen_out", "--nlsense-timeout=0.5", "-n", workers]
        project.runpytest_subprocess(*arguments, "--nlsense-report=report")
        assert [case["status"] for case in cases_in("report").values()] == ["passed"] * 21
