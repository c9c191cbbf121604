import json
import shutil
import subprocess
import sys
import textwrap

import pytest

TASK = """
nlsense: 1
description: Report each reading above {limit}.
difficulty: easy
tags: [filter]
inputs:
  vitals:
    source: vitals.csv
    time: {{field: at}}
    fields: {{at: time, bpm: number}}
sample: {{consecutive: 20}}
outputs:
  alerts:
    fields:
      at: {{type: time, key: true}}
      bpm: number
"""
AGENT = """
def process_data(streams):
    {first}
    return {{"alerts": [item for item in streams["vitals"] if item["bpm"] > {limit}][{cut}:]}}
"""


class Project:
    """A pack with the tasks `above_60`, `above_70` and `above_80`, and agents in gen_out/."""

    tasks = ("above_60", "above_70", "above_80")

    def __init__(self, path):
        self.path = path
        rows = (f"2026-01-01T00:{n:02}:00,{50 + n * 17 % 50}" for n in range(60))
        self.write("raw_data/vitals.csv", "\n".join(["at,bpm", *rows]))
        for task in self.tasks:
            self.write(f"tasks/health/{task}.yaml", TASK.format(limit=task[-2:]))
            self.write(f"reference_agents/health/{task}.py", self.source(task))

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(textwrap.dedent(text).lstrip(), encoding="utf-8")

    def source(self, task, cut=0, first="pass"):
        return AGENT.format(limit=task.split(".")[0][-2:], cut=cut, first=first)

    def agent(self, name, cut=0, first="pass"):
        """Write gen_out/<name>.py, which runs `first` and then omits its first `cut` alerts."""
        self.write(f"gen_out/{name}.py", self.source(name.split("/")[-1], cut, first))

    def command(self, *args):
        return [sys.executable, "-m", "pytest", "--nlsense-agent-dir=gen_out", *args]

    def run(self, *args, **settings):
        """Run pytest with a report in out/. Standard error is merged into `stdout`."""
        done = subprocess.run(
            self.command("--nlsense-report=out", *args),
            cwd=self.path,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="backslashreplace",
            **settings,
        )
        print(done.stdout)
        assert "INTERNALERROR" not in done.stdout
        return done

    def report(self, folder="out"):
        return json.loads((self.path / folder / "report.json").read_text())

    def cases(self, key, folder="out"):
        return {case["id"]: case[key] for case in self.report(folder)["cases"]}

    def stable_results(self, folder="out"):
        """Return the summary and the cases, without the keys that vary between runs."""
        report = self.report(folder)
        return report["summary"], [case | {"seconds": 0, "resumed": 0} for case in report["cases"]]


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in ("NLSENSE_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY", "PYTEST_XDIST_WORKER"):
        monkeypatch.delenv(name, raising=False)
    # Each run starts a new interpreter, so cache bytecode and skip unrelated plugins.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p xdist -p nlsense")
    monkeypatch.setenv("PYTEST_XDIST_AUTO_NUM_WORKERS", "1")
    return Project(tmp_path / "project")


@pytest.fixture
def nlsense_command(capsys, monkeypatch):
    """Return a function that runs `nlsense`, checks its exit code and returns its output."""
    from pytest_nlsense.cli import main

    monkeypatch.setenv("COLUMNS", "120")

    def run(*args, fails=False):
        capsys.readouterr()
        code = main([str(arg) for arg in args])
        printed = capsys.readouterr()
        assert bool(code) == fails, printed
        return printed.err if fails else printed.out

    return run


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("no Chromium on PATH: install it to test report.html")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def open_report(browser):
    """Return a function that opens a folder's page. A script error or a request fails the test."""
    problems, contexts = [], []

    def open_page(folder, fragment="", **settings):
        address = (folder / "report.html").as_uri()
        contexts.append(browser.new_context(**settings))
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(address) or problems.append(sent.url))
        page.goto(address + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
