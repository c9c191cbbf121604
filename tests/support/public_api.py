"""List the public interface of the installed pytest-nlsense. As a script, print it as JSON.

The result maps each name to its parameters, or to None if it is not callable.
"""

import inspect
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest_nlsense
from pytest_nlsense import hookspecs
from pytest_nlsense.generate.generator import Job, Trial
from pytest_nlsense.plugin.fixture import NlsenseFixture

COMMANDS = ("list", "show", "new agent", "new task", "generate", "eval", "report", "compare")
AGENT = """
import chainstream
from chainstream import agent, context, llm, stream

def process_data(input_streams):
    found = {}
    for module in (chainstream, agent, context, llm, stream):
        found |= describe(module.__name__, module, module.__all__)
    objects = {
        "Agent": agent.Agent,
        "Buffer": context.Buffer,
        "Model": llm.get_model(),
        "StreamInterface": stream.get_stream_interface("a"),
    }
    for name, value in objects.items():
        found |= describe(f"chainstream.{name}", value, public_names(value))
    methods = ("add_item", "batch", "for_each", "send_item", "stream_id", "unregister_all")
    found |= describe("chainstream.Stream", stream.get_stream(None, "a"), methods)
    return {"out": [found]}
"""
TASK = """
nlsense: 1
description: List the agent API.
inputs: {a: {items: [1]}}
outputs: {out: {items: []}}
"""


def parameters(value):
    """Return `[name, kind, default]` for each parameter. A default of None means required."""
    try:
        found = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None
    return [[p.name, p.kind.name, None if p.default is p.empty else repr(p.default)] for p in found]


def public_names(owner):
    names = {*dir(owner), *getattr(owner, "__annotations__", ())}
    return sorted(name for name in names if not name.startswith("_"))


def describe(prefix, owner, names):
    return {f"{prefix}.{name}": parameters(getattr(owner, name, None)) for name in names}


def python_api():
    found = describe("pytest_nlsense", pytest_nlsense, pytest_nlsense.__all__)
    classes = {name: getattr(pytest_nlsense, name) for name in pytest_nlsense.__all__}
    classes |= {"nlsense fixture": NlsenseFixture, "job": Job, "job.run()": Trial}
    for name, value in classes.items():
        if isinstance(value, type) and not issubclass(value, Exception):
            found |= describe(name, value, public_names(value))
    hooks = [name for name in vars(hookspecs) if name.startswith("pytest_nlsense_")]
    return found | describe("hook", hookspecs, hooks)


def agent_api(folder):
    task = Path(folder, "api.yaml")
    task.write_text(TASK)
    helpers = "\n".join(map(inspect.getsource, (parameters, public_names, describe)))
    result = pytest_nlsense.run_agent(task, code=f"import inspect\n{helpers}{AGENT}", mode="batch")
    assert result.status == "mismatch", result.message
    return result.outputs["out"][0]


def command_lines(folder):
    def help_of(program, *words):
        command = [Path(sys.executable).with_name(program), *words, "--help"]
        return subprocess.check_output(command, cwd=folder, text=True)

    pattern = r"(?m)^  (--nlsense-[a-z-]+|nlsense_\w+ \(\w+\))"
    names = [f"pytest {name}" for name in re.findall(pattern, help_of("pytest"))]
    for command in COMMANDS:
        lines = re.findall(r"(?m)^  (-.*?)(?:  |$)", help_of("nlsense", *command.split()))
        flags = re.findall(r"(?<!\S)--?[a-z][a-z_-]*", " ".join(lines))
        names += [f"nlsense {command} {flag}" for flag in flags]
    return dict.fromkeys(names)


def public_api():
    with tempfile.TemporaryDirectory() as folder:
        return python_api() | agent_api(folder) | command_lines(folder)


if __name__ == "__main__":
    lines = (f" {json.dumps(name)}: {json.dumps(value)}" for name, value in public_api().items())
    print("{\n" + ",\n".join(lines) + "\n}")
