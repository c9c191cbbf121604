"""Benchmark a live run's latency, and the memory of a million items, live and replayed."""

import contextlib
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from _runs import LISTENER, OTHER_PLUGINS, TASK, small_pack, write
from _table import Row, show

ITEMS = 1_000_000
NLSENSE = str(Path(sys.executable).with_name("nlsense"))


def line(number: int) -> bytes:
    """Return a simulated reading. A quarter of them are high."""
    return json.dumps({"at": 1_767_225_600 + number, "bpm": 56 + number * 7 % 60}).encode() + b"\n"


def live_command(*options: str) -> list[str]:
    return [NLSENSE, "run", "reference_agents/high_pulse.py", "--stream", "vitals", *options]


def median_latency(command: list[str], folder: Path) -> float:
    """Return the milliseconds from writing a line to reading its answer, after a pause."""
    times = []
    with subprocess.Popen(command, cwd=folder, bufsize=0, stdin=-1, stdout=-1) as process:
        assert process.stdin and process.stdout
        for _ in range(300):
            time.sleep(0.01)
            started = time.perf_counter()
            process.stdin.write(line(7))
            assert process.stdout.read(4096).endswith(b"\n")
            times.append(time.perf_counter() - started)
        process.stdin.close()
    return statistics.median(times) * 1000


def megabytes(process: subprocess.Popen[bytes]) -> float:
    """Add up the resident memory of a process and its descendants."""
    total = 0
    with contextlib.suppress(psutil.Error):
        top = psutil.Process(process.pid)
        for each in (top, *top.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                total += each.memory_info().rss
    return total / 1e6


def live_memory(folder: Path) -> Iterator[float]:
    """Yield the memory after each tenth of the items."""
    command = live_command("--no-task", "--record", "recording.jsonl")
    tenth = b"".join(map(line, range(ITEMS // 10)))
    with subprocess.Popen(command, cwd=folder, stdin=-1, stdout=subprocess.DEVNULL) as process:
        assert process.stdin
        for _ in range(10):
            process.stdin.write(tenth)
            yield megabytes(process)
        process.stdin.close()
    assert process.returncode == 0


def case_memory(folder: Path) -> float:
    """Return the peak memory of a pytest run of one case, with its reference."""
    off = [word for name in OTHER_PLUGINS for word in ("-p", f"no:{name}")]
    command = [sys.executable, "-m", "pytest", "-q", *off, "--nlsense-agent-dir", "gen_out"]
    peak = 0.0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process))
            time.sleep(0.02)
    assert process.returncode == 0
    return peak


def million_item_pack(root: Path) -> Path:
    """Write a task whose agent reports one reading in 60."""
    agent = LISTENER.replace("> 100", "> 114")
    files = {"gen_out/high_pulse.py": agent, "reference_agents/high_pulse.py": agent}
    return write(small_pack(root, ITEMS), {"tasks/high_pulse.yaml": TASK, **files})


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        small = small_pack(Path(name, "small"), 1)
        floor = median_latency(["cat"], small)
        latency = median_latency(live_command(), small)
        first, *_, last = live_memory(small)
        case = case_memory(million_item_pack(Path(name, "large")))
    return [
        Row("`nlsense run`: from an item to its output, median", latency, "ms", floor, "`cat`"),
        Row("`nlsense run`: memory after 1,000,000 items", last, "MB", first, "after 100,000"),
        Row("a case of 1,000,000 items: peak memory of all processes", case, "MB"),
    ]


if __name__ == "__main__":
    show(measure())
