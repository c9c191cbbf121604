"""Run an agent on items written in the test, and look at what it emits."""

import json
import textwrap
from pathlib import Path

from pytest_nlsense import run_agent

START = 1_767_225_600  # where a timeline with no times starts


def replay(folder, code, inputs, outputs=("out",), options=None, **task):
    """An input is a list of items; if they have a `t`, it is their time in seconds from START."""
    streams = {}
    for name, items in inputs.items():
        streams[name] = {"items": items}
        if items and isinstance(items[0], dict) and "t" in items[0]:
            timed = [{**item, "at": START + item["t"]} for item in items]
            streams[name] = {"items": timed, "time": {"field": "at"}}
    declaration = {
        "nlsense": 1,
        "description": "A test's own items.",
        "inputs": streams,
        "outputs": {name: {"items": []} for name in outputs},
        **task,
    }
    path = Path(folder, "replayed.yaml")
    path.write_text(json.dumps(declaration))
    return run_agent(path, code=textwrap.dedent(code), **(options or {}))


def emitted(folder, code, inputs, **more):
    result = replay(folder, code, inputs, **more)
    assert result.status in ("passed", "mismatch"), result.message + result.stdout
    return result.outputs["out"]


def listener(body, top=""):
    """Return a listener agent whose `start` can use `source` (the input `a`) and `out`."""
    return (
        "import threading, time\n"
        "from chainstream import Agent, create_stream, get_stream\n"
        f"START = {START}\n{textwrap.dedent(top)}\n"
        "class Mine(Agent):\n"
        "    def start(self):\n"
        "        source, out = get_stream(self, 'a'), create_stream(self, 'out')\n"
        + textwrap.indent(textwrap.dedent(body), " " * 8)
    )


def stream(body, kind="def"):
    """Return a stream agent that can use `interface` and `out`."""
    return (
        "import asyncio, threading, time\n" if "asyncio" in body else "import threading, time\n"
    ) + (
        "from chainstream.stream import get_stream_interface as interface\n"
        f"START = {START}\n"
        f"{kind} process_data(is_stop):\n"
        "    out = interface('out')\n" + textwrap.indent(textwrap.dedent(body), "    ")
    )


def at(*seconds):
    return [{"t": second} for second in seconds]
