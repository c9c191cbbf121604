"""Helpers to run the `nlsense` command, and agents for `projects.TASK` in each mode."""

from dataclasses import dataclass

from pytest_nlsense.cli import main

AGENTS = {
    "batch": """\
def process_data(input_streams):
    return {"alerts": [item for item in input_streams["vitals"] if 100 < item["bpm"]]}
""",
    "listener": """\
from chainstream import Agent, create_stream, get_stream

class Pulse(Agent):
    def start(self):
        alerts = create_stream(self, "alerts")
        get_stream(self, "vitals").for_each(lambda x: x if 100 < x["bpm"] else None, alerts)
""",
    "stream": """\
from chainstream.stream import get_stream_interface

def process_data(is_stop):
    while not is_stop.is_set():
        item = get_stream_interface("vitals").get()
        if item and 100 < item["bpm"]:
            get_stream_interface("alerts").put(item)
""",
    "function": """\
def agent(events):
    for _, item in events:
        if 100 < item["bpm"]:
            yield "alerts", item
""",
}


@dataclass
class CommandResult:
    code: int
    out: str
    err: str


def nlsense(capsys, *words):
    capsys.readouterr()
    code = main([str(word) for word in words])
    return CommandResult(code, *capsys.readouterr())


def fenced(code):
    return f"Here it is:\n\n```python\n{code}```\n\nGood luck!"


def text_of(request):
    return "\n".join(message["content"] for message in request.body["messages"])


def solver(request):
    """Reply as a model that solves `projects.TASK`, under any strategy."""
    if "Write no program" in request.prompt:
        alerts = [("01", 101), ("03", 130), ("05", 140)]
        items = ", ".join(f'{{"at": "2026-01-05T08:{at}:00", "bpm": {n}}}' for at, n in alerts)
        return f'Sure.\n```json\n{{"alerts": [{items}]}}\n```'
    if "Write no code yet" in request.prompt:
        return "1. Keep the high readings."
    return fenced(next(code for mode, code in AGENTS.items() if f"whole {mode}" in request.prompt))
