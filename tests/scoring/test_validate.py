from pytest_nlsense.scoring.validate import validate_items
from pytest_nlsense.tasks.task import Field, Output

OUTPUT = Output("alerts", fields=(Field("at", "time"), Field("bpm", "number")))


def test_valid_items_have_no_problems():
    assert (
        validate_items([{"at": "2026-01-01", "bpm": 80, "x": 1}, {"at": 5, "bpm": None}], OUTPUT)
        == []
    )
    assert validate_items([80], Output("o", fields=(Field("bpm", "number"),))) == []
    assert validate_items([1, {"a": []}], Output("o")) == []


def test_each_kind_of_problem_is_reported_once():
    items = [{"at": "noon", "bpm": True}, {"at": 1, "BPM": 80}, {"at": 2}, [80]]
    assert validate_items(items, OUTPUT) == [
        'alerts[0] has "noon" in the field "at": text, not an ISO 8601 time or epoch seconds.',
        'alerts[0] has true in the field "bpm": a bool, not a number.',
        'alerts[1] lacks the field "bpm" (it has "BPM"); the same for 1 more item.',
        "alerts[3] is a list, not a dict with the fields at, bpm.",
    ]
