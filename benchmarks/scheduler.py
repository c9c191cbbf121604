"""Benchmark the scheduler: changing threads, polling through a month, and concurrent calls."""

import _thread
import tempfile
import threading
import time
from pathlib import Path

from _runs import ModelServer, write
from _table import Row, best_of, show

from pytest_nlsense import run_agent

HAND_OVERS, CALLS, LATENCY = 100_000, 20, 0.2
TASK = """\
nlsense: 1
description: A month of hourly readings.
inputs:
  readings: {source: ./readings.csv, time: {every: 3600}}
outputs:
  out: {items: []}
"""
AGENT = """\
import threading, time
from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model

class Benchmark(Agent):
    def start(self):
        self.out = create_stream(self, "out")
        get_stream(self, "readings").for_each(lambda item: None)
{}
"""
PING_PONG = f"""
        ping, pong = threading.Lock(), threading.Lock()
        ping.acquire(), pong.acquire()
        def answer():
            while ping.acquire():
                pong.release()
        threading.Thread(target=answer, daemon=True).start()
        for _ in range({HAND_OVERS // 2}):
            ping.release()
            pong.acquire()
"""
POLL = """
        done, lock = threading.Event(), threading.Lock()
        def poll():
            while not done.wait({}):
                with lock:
                    self.last = time.time()
        threading.Thread(target=poll, daemon=True).start()
        self.stop = lambda: self.out.add_item(time.process_time())
"""
CALL = f"""
        for n in range({CALLS}):
            threading.Thread(target=get_model().query, args=[str(n)]).start()
"""


def run(task: Path, body: str, **options: object) -> list[float]:
    result = run_agent(task, code=AGENT.format(body), **options)
    assert result.status in ("passed", "mismatch"), result.message
    return result.outputs["out"]


def real_ping_pong() -> None:
    ping, pong = _thread.allocate_lock(), _thread.allocate_lock()
    ping.acquire()
    pong.acquire()

    def answer() -> None:
        for _ in range(HAND_OVERS // 2):
            ping.acquire()
            pong.release()

    threading.Thread(target=answer).start()
    for _ in range(HAND_OVERS // 2):
        ping.release()
        pong.acquire()


def cpu_seconds(task: Path, interval: float) -> float:
    return min(run(task, POLL.format(interval))[0] for _ in range(3))


def twenty_calls(task: Path) -> float:
    with ModelServer(delay=LATENCY) as server:
        started = time.perf_counter()
        run(task, CALL, model="m", api_url=server.url, concurrency=CALLS)
        assert len(server.requests) == CALLS
        return time.perf_counter() - started


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        files = {"month.yaml": TASK, "readings.csv": "value\n" + "1\n" * 720}
        task = write(Path(folder), files) / "month.yaml"
        virtual = best_of(lambda: run(task, PING_PONG)) / HAND_OVERS * 1e6
        real = best_of(real_ping_pong) / HAND_OVERS * 1e6
        polls = {each: cpu_seconds(task, each) for each in (0.01, 0.1, 1, 9, 10, 30, 60, 600)}
        calls = min(twenty_calls(task) for _ in range(3))
    slowest = max(polls, key=polls.__getitem__)
    month = "a month of hourly data with a polling thread, CPU time"
    return [
        Row("a hand-over between two agent threads", virtual, "µs", real, "two real threads"),
        Row(f"{month}: every 0.01 s", polls[0.01], "s"),
        Row(f"{month}: the slowest interval from 0.01 to 600 s ({slowest} s)", polls[slowest], "s"),
        Row(f"{CALLS} model calls of 200 ms from {CALLS} threads", calls, "s", LATENCY, "one call"),
    ]


if __name__ == "__main__":
    show(measure())
