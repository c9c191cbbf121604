"""Measure the memory and CPU time of reading a large zipped Apple Health export with `where`.

The export is simulated. `python benchmarks/formats.py 2000` measures one of 2,000 MB, and a second
argument sets the number of rows that `where` keeps.
"""

import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from datetime import datetime, timedelta
from pathlib import Path
from xml.parsers import expat

from _table import Row, show

from pytest_nlsense.data.loading import Sources
from pytest_nlsense.data.readers import builtin_sources
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.tasks.task import Field, Input, Sample, Task

KEPT_ROWS = 50_000
KEPT_TYPE = "HKQuantityTypeIdentifierHeartRate"
RECORD = (
    ' <Record type="{}" sourceName="Watch" sourceVersion="11.2" device="&lt;HKDevice: 0x28&gt;, '
    'name:Watch, manufacturer:Apple Inc., model:Watch, hardware:Watch7,1, software:11.2&gt;" '
    'unit="count/min" creationDate="{at} +0100" startDate="{at} +0100" endDate="{at} +0100" '
    'value="{}">\n  <MetadataEntry key="HKMetadataKeyMotionContext" value="1"/>\n </Record>\n'
)


def write_simulated(path: Path, megabytes: int, kept: int) -> None:
    def record(kind: str, n: int) -> bytes:
        at = datetime(2020, 1, 1) + timedelta(minutes=n)
        return RECORD.format(kind, 50 + n % 97, at=at).encode()

    others = b"".join(record("HKQuantityTypeIdentifierStepCount", n) for n in range(2000))
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("export.xml", "w", force_zip64=True) as file,
    ):
        size = file.write(b"<HealthData>\n")
        size += sum(file.write(record(KEPT_TYPE, n)) for n in range(kept))
        while size < megabytes * 1e6:
            size += file.write(others)
        file.write(b"</HealthData>\n")


def load(path: str) -> None:
    """Load the export, in a separate process so that peak memory is its own."""
    fields = (Field("at", "time", column="startDate"), Field("value", "number"))
    pulse = Input(
        "pulse",
        path=path,
        records="Record",
        where={"type": KEPT_TYPE},
        fields=fields,
        time_field="at",
    )
    sample = Sample("consecutive", 200)
    task = Task(
        name="t", description="", inputs=(pulse,), outputs=(), agent="t", threshold=1, sample=sample
    )
    started = time.process_time()
    build_timeline(task, 0, Sources({source.name: source for source in builtin_sources()}))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(time.process_time() - started, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


def parse_only(path: Path) -> float:
    started = time.process_time()
    with zipfile.ZipFile(path) as archive, archive.open("export.xml") as file:
        parser = expat.ParserCreate()
        parser.StartElementHandler = lambda name, attributes: None
        parser.ParseFile(file)
    return time.process_time() - started


def measure(megabytes: int, kept: int = KEPT_ROWS) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "export.zip")
        write_simulated(path, megabytes, kept)
        done = subprocess.check_output([sys.executable, __file__, "--load", path])
        floor = parse_only(path)
    seconds, peak = map(float, done.split())
    work = f"{kept:,} rows out of {megabytes:,} MB of zipped XML"
    return [
        Row(f"{work}: CPU time", seconds, "s", floor, "expat with an empty handler"),
        Row(f"{work}: peak memory", peak, "MB"),
    ]


if __name__ == "__main__":
    if sys.argv[1:2] == ["--load"]:
        load(sys.argv[2])
    else:
        show(measure(*map(int, sys.argv[1:])) if sys.argv[1:] else measure(50) + measure(200))
