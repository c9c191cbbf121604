"""The page reads failure messages, so every kind of line is tested from the code that writes it."""

import pytest
from projects import write

from pytest_nlsense import run_agent
from pytest_nlsense.reporting.html import reasons
from pytest_nlsense.reporting.html.diff_table import row_key

TASK = """
nlsense: 1
description: Repeat the second reading.
inputs:
  vitals: {items: [{n: 0}, {n: 1}, {n: 2}], time: {every: 60}}
outputs:
  "odd: name": {deadline: 5, early: 0, fields: {id: {type: label, key: true}, bpm: number}}
"""
AGENT = """
def agent(events):
    for _, item in events:
        if item["n"] in {}:
            yield {!r}, {{"id": "a", "bpm": {}}}
"""
OUT = "odd: name"


@pytest.fixture
def judged(tmp_path):
    files = {"tasks/t.yaml": TASK, "reference_agents/t.py": AGENT.format([1], OUT, 90)}
    write(tmp_path, files)
    return lambda *parts: run_agent(tmp_path / "tasks/t.yaml", code=AGENT.format(*parts))


@pytest.mark.parametrize(
    ("when", "bpm", "kind", "key", "why"),
    [
        ([1], 91, "differs", row_key(0, None), 'bpm: expected 90, got 91 (id="a")'),
        ([2], 90, "late", row_key(0, None), "late by 1 min"),
        ([0], 90, "early", row_key(0, None), "early by 1 min"),
        ([], 90, "missing", row_key(0, None), 'missing {"id": "a", "bpm": 90}'),
        ([1, 2], 90, "extra", row_key(None, 1), 'extra {"id": "a", "bpm": 90}'),
    ],
)
def test_each_kind_of_difference_is_found(judged, when, bpm, kind, key, why):
    result = judged(when, OUT, bpm)
    found = reasons.first_difference(result)
    assert (found.kind, found.key) == (kind, key)
    assert why in reasons.why(result)


def test_an_output_that_was_not_scored_is_a_hint(judged):
    [hint] = [each for each in reasons.hints(judged([1], "other", 90).message) if "other" in each]
    assert "no such output" in hint
