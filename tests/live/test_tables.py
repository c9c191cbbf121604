"""An agent that passed with a task's table runs live, unchanged."""

import json

import pytest
from generating import nlsense
from live_runs import LiveRun
from PIL import Image
from projects import write

from pytest_nlsense import run_agent

ROWS = 2500  # more than a live run reads ahead, or keeps of an unread stream
TASK = """
    nlsense: 1
    description: Name each caller.
    inputs:
      calls: {items: [{number: 0}], fields: {number: number}}
      contacts:
        source: contacts.csv
        sample: false
        fields: {number: number, name: text, secret: {type: text, hidden: true}}
    outputs: {out: {items: [{number: 0, name: n0}]}}
"""
CONTACTS = "number,name,secret\n" + "".join(f"{n},n{n},hidden\n" for n in range(ROWS))
FILES = {"tasks/mine.yaml": TASK, "raw_data/contacts.csv": CONTACTS}
STREAM = """
    from chainstream.stream import get_stream_interface

    def process_data(is_stop):
        calls, contacts, out = map(get_stream_interface, ("calls", "contacts", "out"))
        known = {}
        while not is_stop.is_set():
            %s
            while row := contacts.get(timeout=0):
                known[row["number"]] = row
            %s
            if call:
                out.put(known.get(call["number"], "unknown"))
"""
AGENTS = {
    "function": """
        def agent(events):
            known = {}
            for stream, item in events:
                if stream == "contacts":
                    known[item["number"]] = item
                else:
                    yield "out", known.get(item["number"], "unknown")
    """,
    "listener": """
        from chainstream import Agent, create_stream, get_stream

        class Mine(Agent):
            def start(self):
                known = {}
                get_stream(self, "contacts").for_each(lambda x: known.update({x["number"]: x}))
                look_up = lambda call: known.get(call["number"], "unknown")
                get_stream(self, "calls").for_each(look_up, create_stream(self, "out"))
    """,
    "stream, table first": STREAM % ("", "call = calls.get()"),
    "stream, table when needed": STREAM % ("call = calls.get()", ""),
}


def contact(number):
    return {"number": number, "name": f"n{number}"}


@pytest.mark.parametrize("style", AGENTS)
def test_a_table_arrives_first_and_is_recorded(pytester, capsys, style):
    write(pytester.path, FILES)
    run = LiveRun(pytester.path, AGENTS[style], "--stream", "calls", "--record", "night.jsonl")
    run.finish({"number": 0}, {"number": ROWS - 1})
    assert (run.code, run.items) == (0, [contact(0), contact(ROWS - 1)]), run.errors
    assert run.errors == "nlsense: note: the task mine supplies 'contacts': 2,500 rows.\n"
    assert run_agent("mine", path="mine.py").status == "passed"

    assert "hidden" not in (pytester.path / "night.jsonl").read_text()
    assert nlsense(capsys, "new", "task", "night", "--data", "night.jsonl").code == 0
    write(pytester.path, {"tasks/night.expected.jsonl": "\n".join(map(json.dumps, run.items))})
    assert run_agent("night", path="mine.py").outputs == {"out": run.items}


def test_a_table_that_cannot_be_read_can_be_sent_instead(tmp_path):
    write(tmp_path, {"tasks/mine.yaml": TASK})
    run = LiveRun(tmp_path, AGENTS["function"]).finish()
    assert run.code == 2 and "contacts.csv" in run.errors and "--no-tables" in run.errors
    run = LiveRun(tmp_path, AGENTS["function"], "--no-tables").finish(
        {"stream": "contacts", "item": contact(7)}, {"stream": "calls", "item": {"number": 7}}
    )
    assert (run.code, run.items, run.errors) == (0, [contact(7)], "")


def test_a_task_of_only_tables_does_not_replay_its_data(tmp_path):
    write(tmp_path, FILES | {"tasks/mine.yaml": TASK.replace("0}],", "0}], sample: false,")})
    run = LiveRun(tmp_path, AGENTS["function"]).finish()
    assert (run.code, run.items, run.errors) == (0, [], "")


def test_a_tables_images_need_no_path_option(tmp_path):
    task = """
        nlsense: 1
        description: Measure.
        inputs:
          faces: {source: faces.csv, sample: false, fields: {photo: image}}
          door: {items: [1]}
        outputs: {out: {items: []}}
    """
    write(tmp_path, {"tasks/mine.yaml": task, "raw_data/faces.csv": "photo\na.png\n"})
    Image.new("RGB", (3, 2)).save(tmp_path / "raw_data/a.png")
    source = "def agent(events):\n    for _, row in events: yield 'out', row['photo'].size"
    assert LiveRun(tmp_path, source).finish().items == [[3, 2]]
