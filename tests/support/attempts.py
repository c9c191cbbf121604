"""Run agents that attempt one forbidden action, with the guards on and, as a control, off."""

import textwrap

import pytest
from projects import add_task, then_right

from pytest_nlsense import run_agent
from pytest_nlsense.sandbox.guards.kernel import GUARDS, available_guards

needs_every_guard = pytest.mark.skipif(
    available_guards() != GUARDS, reason="this system lacks Landlock or seccomp"
)


def run(folder, code, **options):
    """Run an agent that executes `code` and then solves a small task correctly."""
    task = folder / "pack" / "tasks" / "heart" / "high_pulse.yaml"
    if not task.exists():
        add_task(folder / "pack")
    return run_agent(task, code=then_right(code), **options)


def refused_only_in_the_sandbox(folder, code, words, **options):
    """Assert that `code` fails with `words` in the sandbox, and passes with isolation off."""
    guarded = run(folder, code, **options)
    assert guarded.status == "error", guarded.message or "it was allowed"
    assert words in guarded.message
    control = run(folder, textwrap.dedent(code), **options, isolation="off")
    assert control.status == "passed", control.message
