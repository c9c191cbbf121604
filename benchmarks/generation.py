"""`nlsense generate` on 150 built-in tasks against a scripted server, start-up included."""

import math
import subprocess
import sys
import tempfile
from pathlib import Path

from _runs import ModelServer
from _table import Row, best_of, show

from pytest_nlsense.case.context import open_catalog

TASKS, LATENCY, IN_FLIGHT = 150, 0.2, 16


def generate(url: str, tasks: list[str]) -> None:
    program = str(Path(sys.executable).with_name("nlsense"))
    model = ["--model", "m", "--api-url", url, "--concurrency", str(IN_FLIGHT)]
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "generate", *model, *tasks]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        written = len(list(Path(folder).rglob("*.py")))
    if written != TASKS:
        raise RuntimeError(f"{written} agents were written, not {TASKS}")


def measure() -> list[Row]:
    entries = open_catalog("builtin")[1].tasks(["core"])
    tasks = [entry.name for entry in entries if not entry.require().solver][:TASKS]
    solved = Path(__file__).parents[1] / "pytest_nlsense/generate/solved"
    reply = f"Here it is.\n```python\n{(solved / 'listener/thirsty_beds.py.txt').read_text()}```"
    with ModelServer(reply, delay=LATENCY) as server:
        seconds = best_of(lambda: generate(server.url, tasks))
    allowed = math.ceil(TASKS / IN_FLIGHT) * LATENCY
    work = f"`nlsense generate`, {TASKS} tasks, 200 ms replies, {IN_FLIGHT} in flight"
    return [Row(work, seconds, "s", allowed, "the latency")]


if __name__ == "__main__":
    show(measure())
