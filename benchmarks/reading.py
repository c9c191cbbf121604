"""Time the loading of a large CSV file, against the standard library listing its rows."""

import csv
import gzip
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

from _table import Row, best_of, show
from msgspec.structs import replace

from pytest_nlsense.data.loading import Sources
from pytest_nlsense.data.readers import builtin_sources
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Field, Input, Sample, Task

ROWS = 1_000_000
SOURCES = {source.name: source for source in builtin_sources()}
FIELDS = (Field("at", "time"), Field("bpm", "number"), Field("activity", "label"))


def task_for(path: Path) -> Task:
    vitals = Input("vitals", path=str(path), fields=FIELDS, time_field="at")
    return Task(name="t", description="", inputs=(vitals,), outputs=(), agent="t", threshold=1)


def write_simulated(path: Path, rows: int) -> Path:
    start, activities = datetime(2026, 1, 1), ("rest", "walk", "run", "sleep")
    with path.open("w") as file:
        file.write("at,bpm,activity\n")
        for n in range(rows):
            at = (start + timedelta(seconds=n)).isoformat()
            file.write(f"{at},{50 + n * 7919 % 100_003 / 1000:.3f},{activities[n // 60 % 4]}\n")
    return path


def load_seconds(path: Path) -> float:
    """Time a whole timeline, with every item built, from an empty cache."""
    return best_of(lambda: build_timeline(task_for(path), 0, Sources(SOURCES)))


def list_rows(path: Path) -> None:
    with path.open(newline="") as file:
        list(csv.DictReader(file))


def refusal(path: Path) -> None:
    """Refuse an oversized file, in a separate process so that peak memory is its own."""
    import psutil

    started = time.perf_counter()
    try:
        build_timeline(task_for(path), 0, Sources(SOURCES))
    except TaskError as error:
        seconds = time.perf_counter() - started
        if "over the limit" not in str(error):
            raise
        # Linux keeps the peak. Elsewhere, the error's frames still hold what was unpacked.
        status = Path("/proc/self/status")
        peak = psutil.Process().memory_info().rss
        if status.exists():
            peak = int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024
        print(seconds, peak / 1e6)


def refusal_rows(readings: Path) -> list[Row]:
    # Joined gzip files state only the last one's size, so they have to be unpacked and counted.
    path = readings.with_name("joined.csv.gz")
    path.write_bytes(gzip.compress(readings.read_bytes(), 6) * 40)
    done = subprocess.run([sys.executable, __file__, path], capture_output=True, check=True)
    seconds, megabytes = map(float, done.stdout.split())
    work = "refusing 1.2 GiB of gzip that understates its size"
    return [Row(work, seconds, "s"), Row(f"{work}: peak memory", megabytes, "MB")]


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large = write_simulated(folder / "large.csv", ROWS)
        small = write_simulated(folder / "small.csv", ROWS // 10)
        floor = best_of(lambda: list_rows(large))
        tenth, whole = load_seconds(small), load_seconds(large)
        sampled = replace(task_for(large), sample=Sample("consecutive", 200))
        sources = Sources(SOURCES)
        build_timeline(sampled, 0, sources)
        again = best_of(lambda: build_timeline(sampled, 1, sources))
        return [
            Row("loading a 1,000,000-row CSV", whole, "s", floor, "`list(csv.DictReader)`"),
            Row("ten times the rows", whole, "s", tenth, "100,000 rows"),
            Row("200 of those rows for a further seed", again * 1000, "ms"),
            *refusal_rows(large),
        ]


if __name__ == "__main__":
    if sys.argv[1:]:
        refusal(Path(sys.argv[1]))
    else:
        show(measure())
