"""Time a case, a cold start, collection and parallel runs, each through pytest."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from _runs import (
    LISTENER,
    ROOT,
    best_in_turn,
    empty_tests,
    keep_to_one_core,
    pytest_run,
    small_pack,
    write,
)
from _table import Row, show

AGENTS = "--nlsense-agent-dir=gen_out"
# The baseline: forking an interpreter that has imported nothing.
BARE_FORK = """
import os, time
started = time.perf_counter()
for _ in range(500):
    os.waitpid(os.fork() or os._exit(0), 0)
print((time.perf_counter() - started) / 500)
"""


def bare_fork() -> float:
    command = [sys.executable, "-S", "-c", BARE_FORK]
    return float(subprocess.check_output(command, preexec_fn=keep_to_one_core))


def with_agents(root: Path, number: int, folder: str = "gen_out") -> Path:
    agents = {f"{folder}/high_pulse.{n}.py": f"{LISTENER}# {n}\n" for n in range(number)}
    return write(small_pack(root, 200), agents)


def one_case(root: Path) -> list[Row]:
    cases = pytest_run(with_agents(root / "cases", 500), AGENTS, one_core=True)
    empty = pytest_run(empty_tests(root / "empty", 500), one_core=True)
    run, items, fork = (1000 * each for each in best_in_turn([cases, empty, bare_fork], 5))
    work = "one case of 200 items, all guards on, in a run of 500 on one core"
    floor = f"a bare fork ({fork:.2f} ms) and an empty pytest item ({items / 500:.2f} ms)"
    return [
        Row(work, run / 500, "ms", fork + items / 500, floor),
    ]


def cold_start(root: Path) -> list[Row]:
    folder = write(root / "cold", {"pytest.ini": ""})
    task = pytest_run(folder, f"--nlsense-agent-dir={ROOT}/examples/gen_out", "-k", "rest_reminder")
    empty = empty_tests(root / "one", 1)
    runs = [task, pytest_run(empty), pytest_run(empty, "-p", "no:nlsense")]
    # Compare adjacent runs: the difference is much smaller than the noise from other load.
    rounds = [[1000 * run() for run in runs] for _ in range(41)]
    cold, idle, _ = map(median, zip(*rounds, strict=True))
    extra = median(present - absent for _, present, absent in rounds)
    return [
        Row("one task of the whole pack, from a cold start", cold, "ms", idle, "one empty test"),
        Row("overhead of the unused plugin, against `-p no:nlsense`", extra, "ms"),
    ]


def collecting(root: Path) -> list[Row]:
    cases = pytest_run(with_agents(root / "many", 10_000), AGENTS, "--collect-only")
    empty = pytest_run(empty_tests(root / "many-empty", 10_000), "--collect-only")
    ours, floor = best_in_turn([cases, empty], 3)
    return [Row("collecting 10,000 cases", ours, "s", floor, "10,000 parametrized tests")]


def two_workers(root: Path) -> list[Row]:
    folder = with_agents(root / "workers", 2000)
    runs = [pytest_run(folder, AGENTS, "-n", workers) for workers in ("2", "0")]
    parallel, serial = best_in_turn(runs, 2)
    return [Row("2,000 cases with -n 2", parallel, "s", serial, "serial", faster=True)]


def whole_pack(root: Path) -> list[Row]:
    arguments = (f"--nlsense-agent-dir={ROOT}/examples/gen_out", "-m", "not nlsense_model")
    run = pytest_run(write(root / "pack", {"pytest.ini": ""}), *arguments, "-n", "2")
    return [Row("every model-free solution with -n 2", best_in_turn([run], 3)[0], "s")]


def measure() -> list[Row]:
    parts = (one_case, cold_start, collecting, two_workers, whole_pack)
    with tempfile.TemporaryDirectory() as folder:
        return [row for part in parts for row in part(Path(folder))]


if __name__ == "__main__":
    show(measure())
