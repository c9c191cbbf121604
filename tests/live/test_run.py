import json
import os
import signal
import socket
import time
from datetime import datetime

import pytest
from generating import nlsense
from live_runs import TIMEOUT, LiveRun, read_line
from model_server import ModelServer, error
from PIL import Image
from projects import write
from replay import listener, stream

from pytest_nlsense import run_agent
from pytest_nlsense.sandbox.guards.kernel import GUARDS, available_guards

# Each emits 12 / n, and then emits the time 0.2 s later. It reads a and b, and signs off.
AGENTS = {
    "listener": """
        import threading, time
        from chainstream import Agent, create_stream, get_stream

        class Mine(Agent):
            def start(self):
                self.out = create_stream(self, "out")
                for name in "ab":
                    get_stream(self, name).for_each(self.on_item)

            def on_item(self, item):
                print("got", item["n"])
                self.out.add_item(12 // item["n"])
                if "timer" in item:
                    threading.Timer(0.2, lambda: self.out.add_item({"at": time.time()})).start()

            def stop(self):
                self.out.add_item("bye")
    """,
    "stream": """
        import time
        from chainstream.stream import get_stream_interface

        def process_data(is_stop):
            a, b, out = map(get_stream_interface, ("a", "b", "out"))
            due = None
            while not is_stop.is_set():
                for source in (a, b):
                    item = source.get(0.05)
                    if due and time.time() >= due:
                        due = out.put({"at": due})
                    if item:
                        print("got", item["n"])
                        out.put(12 // item["n"])
                        due = time.time() + 0.2 if "timer" in item else due
            out.put("bye")
    """,
    "function": """
        import time

        def agent(events):
            for stream, item in events:
                if stream is None:
                    yield "out", {"at": time.time()}
                    continue
                print("got", item["n"])
                yield "out", 12 // item["n"]
                if "timer" in item:
                    events.set_timer(0.2)
            yield "out", "bye"
    """,
}
AGENTS["async"] = AGENTS["function"].replace("def a", "async def a").replace("for s", "async for s")
ECHO = "def agent(events):\n    for _, item in events:\n        yield 'out', item"


def on(name, **item):
    return {"stream": name, "item": item}


@pytest.mark.parametrize(
    ("mode", "ending"),
    [("listener", "SIGTERM"), ("stream", "SIGINT"), ("function", None), ("async", "SIGTERM")],
)
def test_a_run_answers_at_once_fires_timers_survives_an_error_and_stops(tmp_path, mode, ending):
    with LiveRun(tmp_path, AGENTS[mode]) as run:
        run.send(on("a", n=1))
        assert run.receive() == 12
        run.send(b"\n", on("b", n=0))
        sent = time.time()
        run.send(on("b", n=2, timer=True))
        assert run.receive() == 6
        assert sent + 0.199 <= run.receive()["at"] <= time.time()  # during a silence
        if ending:
            run.process.send_signal(getattr(signal, ending))
            run.process.wait(TIMEOUT)
        run.finish()
    (last,) = run.outputs
    assert (run.code, last["stream"], last["item"]) == (1, "out", "bye")
    assert sent < datetime.fromisoformat(last["at"]).timestamp() < time.time()
    assert "got 2" in run.errors and 'item["n"]' in run.errors
    assert "error: after input line 3: ZeroDivisionError" in run.errors


def test_bad_lines_are_reported_and_skipped(tmp_path):
    lines = {
        b'\xef\xbb\xbf{"stream": "a", "item": 1}\r\n': None,
        b"open\n": "is not one JSON value: 'open'",
        b'{"n": 1}\n': 'is not {"stream": NAME, "item": ...}. To read bare items',
        b'{"stream": "a", "item": "\xff"}\n': "is not UTF-8",
        b'{"stream": "a", "item": "' + b"x" * 3_000_000 + b'"}\n': "is longer than the limit",
        b'{"stream": "a", "item": [NaN, "\\u009b"]}\n': None,
        b"[" * 5000 + b"]" * 5000 + b"\n": "has an infinite number, or is nested too deeply",
        b"\x1b[2J\n": r"is not one JSON value: '\x1b[2J'",
        b'{"stream": "a", "item": 3}': None,
    }
    run = LiveRun(tmp_path, ECHO).finish(*lines)
    assert (run.code, run.items) == (0, [1, [None, "\x9b"], 3])
    problems = [f"line {n} {problem}" for n, problem in enumerate(lines.values(), 1) if problem]
    for problem, reported in zip(problems, run.errors.splitlines(), strict=True):
        assert reported.startswith(f"nlsense: skipped: {problem}")


def test_a_misspelt_stream_is_pointed_out(tmp_path):
    run = LiveRun(tmp_path, AGENTS["listener"], "--stream", "aa").finish({"n": 1})
    assert run.items == ["bye"] and "does not listen to the stream 'aa'" in run.errors


def test_a_closed_output_pipe_ends_the_run_quietly(tmp_path):
    with LiveRun(tmp_path, ECHO + "\n    yield 'out', 'bye'", "--stream", "a") as run:
        run.send(1)
        assert run.receive() == 1
        run.process.stdout.close()
        assert (run.process.wait(TIMEOUT), run.process.stderr.read()) == (0, b"")


def test_a_task_of_the_files_name_gives_the_streams_and_casts(tmp_path):
    task = """
        nlsense: 1
        description: Echo.
        inputs:
          a:
            source: not_needed.csv
            time: {field: at}
            where: {kind: pulse}
            missing: [-1]
            fields:
              at: time
              bpm: {type: number, column: heart.rate}
              photo: image
              label: {type: label, hidden: true}
        outputs: {out: {items: []}}
    """
    write(tmp_path, {"tasks/mine.yaml": task, "photos/broken.png": "no"})
    for name in ("photos/in.png", "outside.png"):
        Image.new("RGB", (3, 2)).save(tmp_path / name)
    source = """
        def agent(events):
            for _, item in events:
                yield "out", item | {"photo": item["photo"] and item["photo"].size}
            yield "outt", 1
    """
    run = LiveRun(tmp_path, source, "--path", "photos").finish(
        on("a", at="2026-01-05 08:00", heart={"rate": "72"}, label="x", more=1),
        on("a", bpm=-1, photo="photos/in.png"),
        on("a", bpm=1, kind="steps"),
        on("a", bpm="fast"),
        on("b", bpm=1),
        on("a", other=1),
        on("a", photo="outside.png"),
        on("a", photo="photos/broken.png"),
    )
    first, second, broken = run.items
    assert first == {"at": "2026-01-05T08:00:00", "bpm": 72, "photo": None}
    assert (second["bpm"], second["photo"], broken["photo"]) == (None, [3, 2], None)
    assert abs(datetime.fromisoformat(second["at"]).timestamp() - time.time()) < TIMEOUT
    for problem in (
        "skipped: line 4, column 'bpm': 'fast'",
        "line 5: the task has no input 'b'",
        "line 6 has none of the fields of 'a': at, bpm, photo",
        "outside.png. Allow its folder with --path DIR",
        "after input line 8: UnidentifiedImageError",
        "items for 'outt' are dropped",
    ):
        assert problem in run.errors


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["batch.py"], "is a batch agent"),
        (["absent.py"], "cannot be read"),
        (["mine.py", "--task", "high_puls"], "Did you mean"),
        (["high_pulse.py", "--stream", "door"], "has no input 'door'"),
        (["mine.py", "--memory", "0"], "error: --memory must be"),
        (["mine.py", "--record", "batch.py"], "exists, and was not changed"),
        (["mine.py", "--record", "no/folder"], "--record cannot write"),
    ],
)
def test_a_run_that_cannot_work_is_refused(project, capsys, words, message):
    batch = "def process_data(streams): pass"
    write(project.path, {"batch.py": batch, "mine.py": ECHO, "high_pulse.py": ECHO})
    result = nlsense(capsys, "run", *words)
    assert result.code == 2 and message in result.err
    assert (project.path / "batch.py").read_text() == batch


def test_an_agent_that_cannot_start_exits_with_2_and_records_nothing(tmp_path):
    run = LiveRun(tmp_path, listener("1 / 0"), "--record", "r.jsonl").finish()
    assert run.code == 2 and "ZeroDivisionError while starting" in run.errors
    assert (tmp_path / "r.jsonl").read_text() == ""


@pytest.mark.skipif(set(available_guards()) != set(GUARDS), reason="this system lacks a guard")
def test_the_guards_hold(tmp_path):
    write(tmp_path, {"secret/key": "k", "open/key": "k"})
    source = """
        import socket, subprocess

        def agent(events):
            for _, code in events:
                try:
                    yield "out", bool(eval(code))
                except OSError:
                    yield "out", "refused"
    """
    with socket.create_server(("127.0.0.1", 0)) as server:
        run = LiveRun(tmp_path, source, "--stream=a", "--path=open", "--memory=100").finish(
            f"open('{tmp_path}/open/key')",
            f"open('{tmp_path}/secret/key')",
            f"socket.create_connection({server.getsockname()})",
            "subprocess.run(['true'])",
            "bytearray(20 << 20)",
            "bytearray(200 << 20)",
        )
    assert (run.code, run.items) == (1, [True, "refused", "refused", "refused", True])
    assert "over its memory limit" in run.errors


def test_timers_fire_during_a_model_call_and_an_outage_does_not_last(tmp_path):
    source = listener(
        """
        def ask(item):
            threading.Timer(0.05, out.add_item, ["timer"]).start()
            started = time.time()
            out.add_item([get_model().query(item), time.time() - started > 0.3])
        source.for_each(ask)
        """,
        "from chainstream.llm import get_model",
    )
    with ModelServer([error(401), "one", "two"], delay=0.4) as server:
        options = ["--stream=a", "--model=m", f"--api-url={server.url}"]
        with LiveRun(tmp_path, source, *options) as run:
            run.send("Same?", "Same?", "Same?")
            seen = [run.receive() for _ in range(7)]
            run.finish()
    assert seen == ["timer", "timer", "one", True, "timer", "two", True]
    assert run.code == 1 and "ModelError: HTTP 503: The endpoint" in run.errors


def test_the_limits_on_a_whole_run_do_not_apply(tmp_path):
    task = """
        nlsense: 1
        description: Echo.
        inputs: {a: {items: []}}
        outputs: {out: {items: []}}
        limits: {timeout: 0.01, output_items: 1}
    """
    write(tmp_path, {"tasks/mine.yaml": task})
    source = listener("source.for_each(lambda n: time.sleep(0.2) or sum(range(n)), out)")
    run = LiveRun(tmp_path, source, "--stream=a").finish(4, 3_000_000)
    assert (run.code, len(run.items)) == (0, 2)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["listener", "stream"])
def test_a_signal_drops_a_backlog_and_still_stops_the_agent(tmp_path, mode):
    source = AGENTS[mode].replace('print("got", item["n"])', "time.sleep(0.1)")
    with LiveRun(tmp_path, source, "--stream=a") as run:
        run.send(*[{"n": 1}] * 3000)
        assert run.receive() == 12
        run.process.terminate()
        run.process.wait(TIMEOUT)
        run.finish()
    assert (run.code, run.items[-1]) == (0, "bye") and len(run.items) < 200


@pytest.mark.slow
def test_a_signal_stops_a_stream_agent_that_would_read_its_last_item_much_later(tmp_path):
    body = """
        while out.put(interface("a").get(60)) or not is_stop.wait(600):
            pass
        out.put("bye")
    """
    with LiveRun(tmp_path, stream(body), "--stream=a") as run:
        run.send(1, 2)
        assert run.receive() == 1
        run.process.terminate()
        run.finish()
    assert (run.code, run.items) == (0, ["bye"])


@pytest.mark.slow
def test_a_second_signal_kills_an_agent_that_does_not_stop(tmp_path):
    with LiveRun(tmp_path, listener("print('up')\ntime.sleep(1e6)")) as run:
        assert read_line(run.process.stderr) == "up\n"
        run.process.terminate()
        time.sleep(1)
        run.process.terminate()
        run.finish()
    assert run.code == 1 and "was killed" in run.errors and "time.sleep(1e6)" in run.errors


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["listener", "stream", "function"])
def test_memory_stays_within_a_small_limit_even_with_an_unread_stream(tmp_path, mode):
    source = AGENTS[mode].replace('print("got", item["n"])', "").replace('12 // item["n"]', "item")
    lines = [json.dumps(on(name, n="x" * 2000)).encode() + b"\n" for name in ("a", "unread")]
    with open(os.devnull, "wb") as nowhere:
        run = LiveRun(tmp_path, source, "--memory=20", stdout=nowhere).finish(*lines * 20_000)
    assert run.code == 0, run.errors


@pytest.mark.parametrize("mode", ["listener", "stream"])
def test_a_recording_becomes_a_task_that_gives_the_same_items(pytester, capsys, mode):
    source = AGENTS[mode].replace('{"at": time.time()}', '"due"').replace('{"at": due}', '"due"')
    with LiveRun(pytester.path, source, "--record", "night.jsonl") as run:
        run.send(on("a", n=1), on("a", n=2, timer=True))
        live = [run.receive() for _ in range(3)]
        live += run.finish().items
    assert live == [12, 6, "due", "bye"]
    assert nlsense(capsys, "new", "task", "night", "--data", "night.jsonl").code == 0
    write(pytester.path, {"tasks/night.expected.jsonl": "\n".join(map(json.dumps, live))})
    result = run_agent("night", path="mine.py")  # the stream b had no items, and still exists
    assert (result.status, result.outputs) == ("passed", {"out": live}), result.message
