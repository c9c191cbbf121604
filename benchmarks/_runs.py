"""A bare environment, small projects and a model, for the benchmarks that time whole runs."""

import os
import runpy
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ModelServer = runpy.run_path(str(ROOT / "tests/support/model_server.py"))["ModelServer"]
# Only what a user gets with the package: the development plugins would inflate every baseline.
OTHER_PLUGINS = (
    "anyio", "asyncio", "hypothesispytest", "langsmith_plugin", "pytest_cov", "randomly", "timeout",
)  # fmt: skip

TASK = """\
nlsense: 1
description: Report each reading above 100.
inputs:
  vitals: {source: vitals.csv, time: {field: at}, fields: {at: time, bpm: number}}
outputs:
  alerts: {fields: {at: {type: time, key: true}, bpm: number}}
"""
LISTENER = """\
from chainstream import Agent, create_stream, get_stream

class HighPulse(Agent):
    def start(self):
        get_stream(self, "vitals").for_each(keep_high, create_stream(self, "alerts"))

def keep_high(item):
    return item if item["bpm"] > 100 else None
"""


def write(root: Path, files: Mapping[str, str]) -> Path:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def small_pack(root: Path, items: int) -> Path:
    """Write a task with `items` readings, a quarter of them high."""
    rows = "".join(f"{1_767_225_600 + n},{56 + n * 7 % 60}\n" for n in range(items))
    files = {"tasks/high_pulse.yaml": TASK, "reference_agents/high_pulse.py": LISTENER}
    return write(root, {**files, "raw_data/vitals.csv": "at,bpm\n" + rows})


def empty_tests(root: Path, number: int) -> Path:
    test = f"import pytest\n@pytest.mark.parametrize('n', range({number}))\ndef test(n): pass\n"
    return write(root, {"test_empty.py": test})


def pytest_run(
    folder: Path, *arguments: str, one_core: bool = False, exit_code: int = 0
) -> Callable[[], float]:
    """Return a function that runs pytest in `folder` and returns the seconds taken."""
    off = [word for name in OTHER_PLUGINS for word in ("-p", f"no:{name}")]
    command = [sys.executable, "-m", "pytest", "-q", *off, *arguments]
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}

    def run() -> float:
        started = time.perf_counter()
        process = subprocess.run(
            command,
            cwd=folder,
            env=environment,
            check=False,
            stdout=subprocess.DEVNULL,
            preexec_fn=keep_to_one_core if one_core else None,
        )
        if process.returncode != exit_code:
            raise subprocess.CalledProcessError(process.returncode, command)
        return time.perf_counter() - started

    return run


def keep_to_one_core() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def best_in_turn(runs: Sequence[Callable[[], float]], rounds: int) -> list[float]:
    """Return each function's best time. They alternate, so that load affects them all."""
    times = [[run() for run in runs] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]
