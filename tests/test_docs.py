"""Runs the manual's examples, each page in a folder of its own.

A block with `title="path"` is written to that file, and a `python` block is executed. In a
`console` block each `$ ` line is run, and the lines after it must be in its output, where `...`
matches anything.
"""

import os
import re
import subprocess
import sys

import pytest
from projects import ROOT, write

from pytest_nlsense import __all__ as public_names
from pytest_nlsense import hookspecs
from pytest_nlsense.plugin import options
from pytest_nlsense.tasks import parser, stream_parser

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def blocks_of(page):
    return BLOCK.findall(page.read_text("utf-8"))


def is_runnable(page):
    return any(language in ("python", "console") for language, _, _ in blocks_of(page))


def run(command, folder):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "COLUMNS": "100"}
    return subprocess.run(
        command, shell=isinstance(command, str), cwd=folder, env=environment, text=True,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    )  # fmt: skip


def follow(transcript, folder):
    for step in re.split(r"(?m)^\$ ", transcript.replace("\\\n", ""))[1:]:
        command, *promised = step.splitlines()
        result = run(command, folder)
        promised = [line for line in promised if line.strip()]
        assert promised or result.returncode == 0, f"{command}\n{result.stdout}"
        for line in promised:
            parts = (r"\s+".join(map(re.escape, part.split())) for part in line.split("..."))
            assert re.search(".*".join(parts), result.stdout), f"{command}\n{line}\n{result.stdout}"


@pytest.mark.parametrize("page", list(filter(is_runnable, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, pytester):
    script = ""
    for language, title, text in blocks_of(page):
        if title:
            write(pytester.path, {title: text})
        elif language == "console":
            follow(text, pytester.path)
        elif language == "python":
            script += text  # a later block may use an earlier one's names
            result = run([sys.executable, "-c", script], pytester.path)
            assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


KEYS = (
    *parser.TASK_KEYS,
    *parser.LIMIT_KEYS,
    *stream_parser.INPUT_KEYS,
    *stream_parser.OUTPUT_KEYS,
    *stream_parser.INPUT_FIELD_KEYS,
    *stream_parser.OUTPUT_FIELD_KEYS,
)


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("running.md", [f"--nlsense-{name}" for name, _, _ in options._OPTIONS]),
        ("python.md", public_names),
        ("hooks.md", [name for name in vars(hookspecs) if name.startswith("pytest_nlsense_")]),
        ("tasks.md", KEYS),
    ],
)
def test_a_reference_page_is_complete(page, names):
    text = (ROOT / "docs" / page).read_text("utf-8")
    assert [name for name in names if f"`{name}" not in text] == []
