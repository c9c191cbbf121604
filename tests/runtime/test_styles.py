"""Right agents pass however they wait, and give the same result on every run."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from pytest_nlsense import run_agent

AGENTS = sorted(Path(__file__).with_name("styles").glob("*/*.py"))
each_agent = pytest.mark.parametrize("path", AGENTS, ids=lambda path: path.parent.name)


def items_and_times(path, **options):
    result = run_agent(path.stem, path=path, pack="builtin", **options)
    assert result.status == "passed", result.message
    return result.outputs, result.trace.actual


@contextlib.contextmanager
def busy_cores():
    processes = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_there_are_thirty():
    assert len(AGENTS) == 30


@pytest.mark.parametrize(
    "path", [path for path in AGENTS if "listener" in path.parent.name], ids=lambda p: p.parent.name
)
def test_a_listener_passes(path):
    items_and_times(path)


@pytest.mark.slow
@each_agent
def test_it_passes_alike_on_a_busy_machine_and_in_each_kind_of_process(path, monkeypatch):
    first = items_and_times(path)
    with busy_cores():
        assert items_and_times(path) == first
    assert items_and_times(path, isolation="off") == first
    monkeypatch.delattr(os, "fork")
    assert items_and_times(path) == first
