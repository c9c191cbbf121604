"""Measure a 10,000-case run: time against 1,000 cases, memory, report writing and page load."""

import gzip
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from _table import Row, best_of, show

CANDIDATES, SAMPLES = 10, 5
TASK = """nlsense: 1
description: Report each reading above {limit}.
difficulty: {difficulty}
inputs:
  vitals:
    source: vitals.csv.gz
    time: {{field: at}}
    fields: {{at: time, bpm: number}}
sample: {{consecutive: 200}}
outputs:
  alerts:
    fields: {{at: {{type: time, key: true}}, bpm: number}}
"""
AGENT = """def process_data(streams):
    return {{"alerts": [item for item in streams["vitals"] if item["{field}"] > {limit}]}}
"""


def write_project(folder: Path, cases: int) -> None:
    """Write tasks with about 30 expected items. 50% of agents pass, 40% mismatch, 10% raise."""
    rng = random.Random(0)

    def write(name: str, text: str) -> None:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = text.encode()
        (folder / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)

    rows = [f"{1_767_225_600 + 60 * n},{rng.gauss(80, 20):.1f}" for n in range(1000)]
    write("raw_data/vitals.csv.gz", "\n".join(["at,bpm", *rows]))
    for number in range(cases // (CANDIDATES * SAMPLES)):
        task, limit = f"domain{number % 8}/task{number}", rng.randint(95, 105)
        difficulty = ("easy", "medium", "hard")[number % 3]
        write(f"tasks/{task}.yaml", TASK.format(limit=limit, difficulty=difficulty))
        write(f"reference_agents/{task}.py", AGENT.format(field="bpm", limit=limit))
        for file in range(CANDIDATES * SAMPLES):
            roll = rng.random()
            field = "pulse" if roll < 0.1 else "bpm"
            limit_error = rng.choice([-1, 1]) * rng.uniform(2, 6) if roll < 0.5 else 0
            name = f"gen_out/model{file // SAMPLES}/{task}.{file % SAMPLES + 1}.py"
            write(name, AGENT.format(field=field, limit=limit + limit_error))


def run(folder: Path, cases: int) -> tuple[float, float]:
    """Return the run's duration in seconds, and the controller's peak memory in MB."""
    write_project(folder, cases)
    options = ["--nlsense-agent-dir=gen_out", "--nlsense-report=out", "-n2", "-q", "--tb=no"]
    started, peak = time.perf_counter(), 0
    with psutil.Popen(
        [sys.executable, "-m", "pytest", "-p", "no:asyncio", *options],
        cwd=folder,
        stdout=subprocess.DEVNULL,
    ) as controller:
        while controller.poll() is None:
            peak = max(peak, controller.memory_info().rss)
            time.sleep(0.02)
    seconds = time.perf_counter() - started
    with (folder / "out" / "cases.jsonl").open("rb") as journal:
        assert sum(b'"status":"broken"' not in line for line in journal) == cases
    return seconds, peak / 1e6


def seconds_to_open(page_file: Path, chromium: str) -> float:
    """Time the page load, until the filters work and the first frame is drawn."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)

        def open_page() -> None:
            with browser.new_page() as page:
                page.goto(page_file.as_uri())
                page.locator("#case-list tbody tr").first.wait_for()
                page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

        return best_of(open_page)


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        small, _ = run(Path(scratch, "small"), 1_000)
        large, memory = run(Path(scratch, "large"), 10_000)
        out = Path(scratch, "large", "out")
        # Use a new process, so that imports and reading the journal are timed too.
        command = [str(Path(sys.executable).with_name("nlsense")), "report", str(out)]
        writing = best_of(lambda: subprocess.check_output(command))
        rows = [
            Row("10,000 cases, 2 workers", large, "s", small, "1,000 cases"),
            Row("10,000 cases: the controller's peak memory", memory, "MB"),
            Row("10,000 cases: writing the reports", writing, "s"),
        ]
        if chromium := shutil.which("chromium"):
            opening = seconds_to_open(out / "report.html", chromium)
            rows.append(Row("10,000 cases: opening report.html", opening, "s"))
        else:
            print("No chromium on PATH: opening the page is not measured.", file=sys.stderr)
    return rows


if __name__ == "__main__":
    show(measure())
