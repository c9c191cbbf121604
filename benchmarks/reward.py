"""Benchmark `reward`: replies a second from several threads, and memory over many calls."""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from _runs import LISTENER, small_pack
from _table import Row, show

from pytest_nlsense import reward

THREADS = 8


def judge(pack: Path, numbers: range, threads: int) -> tuple[float, float]:
    """Judge distinct replies, half of them wrong. Return replies a second, and CPU ms for each."""

    def work(part: range) -> None:
        for number in part:
            code = LISTENER.replace("> 100", "> 105") if number % 2 else LISTENER
            reply = f"Here it is.\n\n```python\n{code}\nVERSION = {number}\n```\n"
            assert (reward("high_pulse", reply, pack=pack) < 1) == number % 2

    started, cpu = time.perf_counter(), cpu_seconds()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, (numbers[first::threads] for first in range(threads))))
    seconds = time.perf_counter() - started
    return len(numbers) / seconds, 1000 * (cpu_seconds() - cpu) / len(numbers)


def processes() -> list[psutil.Process]:
    return [psutil.Process(), *psutil.Process().children()]


def cpu_seconds() -> float:
    return sum(sum(each.cpu_times()[:4]) for each in processes())


def megabytes() -> float:
    return sum(each.memory_info().rss for each in processes()) / 1e6


def measure(calls: int) -> list[Row]:
    tenth = calls // 10
    with tempfile.TemporaryDirectory() as folder:
        pack = small_pack(Path(folder), 200)
        judge(pack, range(tenth), THREADS)
        early = megabytes()
        rate, cpu = judge(pack, range(tenth, calls), THREADS)
        late = megabytes()
        alone, cpu_alone = judge(pack, range(calls, calls + tenth), 1)
    work = f"`reward` on a task of 200 items, from {THREADS} threads"
    return [
        Row(work, rate, "replies/s", alone, "one thread"),
        Row("CPU time for each of those replies", cpu, "ms", cpu_alone, "one thread"),
        Row(f"memory after {calls:,} calls of `reward`", late, "MB", early, f"after {tenth:,}"),
    ]


if __name__ == "__main__":
    show(measure(int(sys.argv[1]) if sys.argv[1:] else 20_000))
