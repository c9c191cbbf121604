import json

import pytest
from generating import nlsense
from live_runs import as_lines

from pytest_nlsense import run_agent
from pytest_nlsense.live.lines import LineSplitter

START = 1_767_225_600
ECHO = f"""
import time

def agent(events):
    for stream, item in events:
        yield "x", [stream, item, round(time.time() - {START}, 6)]
    yield "y", time.time() - {START}
"""
ARRIVALS = [
    ["uniform", {"a.b": " x ", "n": 1, "on": True, "more": {"k": [1]}}, 0.000001],
    ["home/bare", 21.5, 0.000002],
    ["uniform", {"a.b": "2026-01-05 08:00", "n": None, "on": False, "more": None}, 0.000003],
    ["ragged", {"n": 1}, 1],
    ["ragged", {"n": "1", "_at": 2}, 2.5],
]
LINES = [
    {"stream": stream, "item": item, "at": f"2026-01-01T00:00:{seconds:09.6f}+00:00"}
    for stream, item, seconds in ARRIVALS
]
END = {"end": "2026-01-01T00:10:00+00:00", "inputs": ["quiet"], "outputs": ["x", "y"]}


def new_task(pytester, capsys, data, *options):
    (pytester.path / "night.log").write_bytes(data)
    return nlsense(capsys, "new", "task", "night", "--data", "night.log", *options)


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf", b"# the false alarm\n"])
def test_each_item_is_replayed_unchanged_at_its_time(pytester, capsys, start):
    result = new_task(pytester, capsys, start + as_lines(*LINES, END | {"timezone": "Asia/Tokyo"}))
    assert "Input uniform, 4 fields: a.b (text), n (number), on (bool), more (json)" in result.out
    assert "Input quiet" in result.out and not result.err
    for number in (1, 2):
        (pytester.path / f"tasks/night.{number}.expected.jsonl").write_text("")
    assert run_agent("night", code=ECHO).outputs == {"x": ARRIVALS, "y": [600]}
    brief = nlsense(capsys, "show", "night").out
    assert "Asia/Tokyo" in brief and "`_at`" not in brief


def test_a_recording_of_a_killed_run_ends_at_its_last_item(pytester, capsys):
    result = new_task(pytester, capsys, as_lines(*LINES), "--output", "x")
    assert result.code == 0 and "does not say when the run ended" in result.err


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (as_lines(END), [], "has no items"),
        (as_lines(LINES[0], {"stream": "a", "item": 1}), [], "line 2 is not a line of a recording"),
        (as_lines(*LINES) + json.dumps(END).encode()[:20], [], "line 6"),
        (as_lines(*LINES), ["--output", "ragged"], "is an input of the recording"),
        (as_lines(*LINES), ["--data", "other.csv"], "give no other --data"),
    ],
)
def test_an_unusable_recording_is_refused(pytester, capsys, data, options, message):
    result = new_task(pytester, capsys, data, *options)
    assert result.code == 2 and message in result.err


@pytest.mark.parametrize("size", [1, 2, 3, 5, 7, 100])
def test_lines_are_the_same_however_the_bytes_arrive(size):
    data, splitter = b"abcd\n\nabcdefghijklm\nab\nabcde\nc", LineSplitter(4)
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    lines = [line for piece in pieces for line in splitter.split(piece)] + splitter.rest()
    assert lines == [b"abcd", b"", None, b"ab", None, b"c"]
