from pytest_nlsense.scoring.diff import DiffRow, diff_streams, first_difference
from pytest_nlsense.scoring.diff_text import render_diff
from pytest_nlsense.tasks.task import Field, Output

FIELDS = (
    Field("id", "number", key=True),
    Field("bpm", "number", tolerance=0.02, relative=True),
    Field("note", "text"),
)


def render(expected, actual, fields=None, max_rows=10):
    streams = {"alerts": expected}, {"alerts": actual}, [Output("alerts", fields=fields)]
    return render_diff(diff_streams(*streams), *streams, max_rows).splitlines()


def test_each_kind_of_difference():
    expected = [{"id": k, "bpm": 100, "note": "high"} for k in range(5)]
    actual = [
        {"id": 0, "bpm": 101, "note": "High"},
        {"id": 2, "bpm": 110, "note": "hi"},
        {"id": 3, "BPM": 100, "note": ["high"]},
        {"id": 4, "bpm": 100, "note": "high"},
        {"ID": 5},
    ]
    assert render(expected, actual, FIELDS) == [
        "alerts: expected 5 items, got 5: 2 right, 2 differing, 1 missing, 1 extra (score 0.578)",
        '  - missing  expected[1]  {"id": 1, "bpm": 100, "note": "high"}',
        "  ~ differs  expected[2], got[1]  id=2",
        "      bpm: expected 100, got 110 (tolerance 2%)",
        '      note: expected "high", got "hi"',
        "  ~ differs  expected[3], got[2]  id=3",
        '      bpm: expected 100, but the item lacks this field (it has "BPM")',
        '      note: expected "high", got ["high"] (a list, not text)',
        '  + extra    got[4]  {"ID": 5}',
        '      id: missing (it has "ID")',
        "      bpm: missing",
        "      note: missing",
    ]


def test_a_completely_wrong_item_at_the_same_position_is_shown_as_a_pair():
    assert render([{"mean": 3}], [{"mean": 4}], (Field("mean", "number", tolerance=0.5),))[1:] == [
        "  ~ differs  expected[0], got[0]",
        "      mean: expected 3, got 4 (tolerance 0.5)",
    ]


def test_an_item_of_the_wrong_shape_is_explained():
    assert render([{"a": 1}], ["a"])[-1] == "      is text, but a dict is expected"


def test_long_values_are_truncated_around_the_difference():
    lines = render(["a" * 500 + "X" + "b" * 500], ["a" * 500 + "Y" + "b" * 500])
    assert lines[0].endswith("(score 0.999)")
    assert lines[2:] == [
        f'      expected ..."{"a" * 20}X{"b" * 39}"...',
        f'      got      ..."{"a" * 20}Y{"b" * 39}"...',
    ]
    expected, actual = ({"j": {"rows": [0] * 99 + [last]}} for last in (1, True))
    assert render([expected], [actual])[2:] == ['      j["rows"][99]: expected 1, got true']


def test_a_long_diff_is_truncated_and_says_so():
    lines = render(list(range(30)), [], max_rows=3)
    assert lines[4:] == ["  ... and 27 more differences; -vv shows all"]
    assert len(render(list(range(30)), [], max_rows=None)) == 31
    assert len(render(list(range(30)), [], max_rows=30)) == 31


def test_the_first_difference():
    expected = {"a": [1], "b": [1, 2, 3]}
    outputs = [Output("a"), Output("b")]
    assert first_difference(diff_streams(expected, expected, outputs)) is None
    diffs = diff_streams(expected, {"a": [1], "b": [1, 2]}, outputs)
    assert diffs[1].rows[0] == DiffRow("same", 0, 0, count=2, similarity=1)
    assert first_difference(diffs) == ("b", DiffRow("missing", 2, None))
