"""Regenerate report.png and case.png from examples/. Needs Playwright, and chromium on PATH.

The candidates are the solutions and the buggy agents, on the tasks that have a buggy agent.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "examples"
SHOWN_TASK = "flow_meter_silence"


def run_examples(folder: Path) -> None:
    samples: Counter[str] = Counter()
    (folder / "buggy").mkdir()
    for agent in sorted(EXAMPLES.glob("buggy/*/*.py")):
        samples[agent.stem] += 1
        shutil.copy(agent, folder / "buggy" / f"{agent.stem}.{samples[agent.stem]}.py")
    candidates = [EXAMPLES / "gen_out", folder / "buggy"]
    options = [f"--nlsense-agent-dir={candidate}" for candidate in candidates]
    options += ["--nlsense-report=out", "--nlsense-fail-under=0", "-k", " or ".join(samples)]
    subprocess.run([sys.executable, "-m", "pytest", "--tb=no", *options], cwd=folder, check=True)


def take_screenshots(out: Path) -> None:
    cases = json.loads((out / "report.json").read_bytes())["cases"]
    shown = next(c for c in cases if c["task"] == SHOWN_TASK and "late by" in c["message"])
    url = (out / "report.html").as_uri()
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 1000}, device_scale_factor=1.5)
        page.goto(url)
        legend = page.locator(".explore > .legend").bounding_box()
        top = {"x": 0, "y": 0, "width": 1200, "height": legend["y"] + 44}
        page.screenshot(path=HERE / "report.png", full_page=True, clip=top)
        page.emulate_media(color_scheme="dark")
        page.goto(f"{url}#case={quote(shown['id'])}")
        page.set_viewport_size({"width": 1200, "height": 1120})
        page.locator(".verdict").wait_for()
        page.get_by_role("dialog").screenshot(path=HERE / "case.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run_examples(Path(scratch))
        take_screenshots(Path(scratch, "out"))
