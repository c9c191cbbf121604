"""Benchmark the cost of the guards, and the throughput of items through an agent."""

import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from _runs import LISTENER, best_in_turn, small_pack
from _table import Row, best_of, show

from pytest_nlsense.case.context import open_catalog
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.prepared import prepare, program
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.sandbox.sandbox import Sandbox

STREAM = """\
from chainstream.stream import get_stream_interface

def process_data(is_stop):
    vitals, alerts = get_stream_interface("vitals"), get_stream_interface("alerts")
    while not is_stop.is_set():
        if (item := vitals.get()) and keep_high(item):
            alerts.put(item)

def keep_high(item):
    return item if item["bpm"] > 100 else None
"""


def make_timer(pack: Path, sandbox: Sandbox, source: str, times: int) -> Callable[[], float]:
    """Return a function that times a run, from sending the items to receiving the outputs."""
    registry, catalog = open_catalog(pack)
    executor = Executor(Settings(), sandbox)
    prepared = prepare(catalog.find("high_pulse").require(), 0, registry, executor.settings)
    agent = program(source, None, "agent", registry.detect_mode(source), registry)

    def run() -> float:
        started = time.perf_counter()
        for _ in range(times):
            done, _ = executor.execute(prepared, agent)
            assert done.clean and done.outputs["alerts"]
        return (time.perf_counter() - started) / times

    return run


def keep_high(item: dict[str, Any]) -> dict[str, Any] | None:
    return item if item["bpm"] > 100 else None


def measure() -> list[Row]:
    guarded, unguarded = Sandbox(), Sandbox(guards=["limits"])
    with tempfile.TemporaryDirectory() as folder:
        small, large = small_pack(Path(folder, "a"), 200), small_pack(Path(folder, "b"), 100_000)
        runs = [make_timer(small, sandbox, LISTENER, 100) for sandbox in (guarded, unguarded)]
        on, off = best_in_turn(runs, 7)
        runs = [make_timer(large, guarded, source, 1) for source in (LISTENER, STREAM)]
        listener, stream = best_in_turn(runs, 5)
    guarded.close()
    unguarded.close()
    items = [{"at": "2026-01-01T00:00:00", "bpm": 56 + n * 7 % 60} for n in range(100_000)]
    lines = list(map(json.dumps, items))
    floor = best_of(lambda: [keep_high(json.loads(line)) for line in lines], 5)
    bare = "json.loads of each item and the same call"
    return [
        Row("the guards, for one case", (on - off) * 1000, "ms"),
        Row("100,000 items through a listener", listener, "s", floor, bare),
        Row("100,000 items through a stream agent", stream, "s", floor, bare),
    ]


if __name__ == "__main__":
    show(measure())
