import random
import subprocess
import sys
import tracemalloc

import pytest

from pytest_nlsense import similarity
from pytest_nlsense.builtin import builtin_metrics
from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.scoring.alignment import exhaustive
from pytest_nlsense.scoring.diff import diff_streams
from pytest_nlsense.scoring.diff_text import render_diff
from pytest_nlsense.scoring.metrics.accuracy import AccuracyMetric, count_correct
from pytest_nlsense.scoring.metrics.aligned import AlignedMetric
from pytest_nlsense.scoring.validate import validate_items
from pytest_nlsense.tasks.task import Field, Output


def score(expected, actual, *fields, ordered=True):
    output = Output("out", fields=fields or None, ordered=ordered)
    return AlignedMetric().score({"out": expected}, {"out": actual}, [output])


@pytest.mark.parametrize(
    ("actual", "ordered", "unordered"),
    [("abc", 1, 1), ("ac", 0.8, 0.8), ("aabbcc", 2 / 3, 2 / 3), ("cba", 1 / 3, 1), ("", 0, 0)],
)
def test_a_missing_item_and_an_extra_one_cost_the_same(actual, ordered, unordered):
    streams = list("abc"), list(actual), Field("x", "label")
    assert score(*streams) == pytest.approx(ordered)
    assert score(*streams, ordered=False) == pytest.approx(unordered)


@pytest.mark.parametrize(
    ("field", "expected", "actual", "similarity"),
    [
        (Field("x", "text"), "Ｒest\n now", "rest NOW ", 1),
        (Field("x", "text"), "abcd", "abxd", 0.75),
        (Field("x", "text"), "82", 82, 0),
        (Field("x", "text"), "", None, 0),
        (Field("x", "text"), None, None, 1),
        (Field("x", "text", key=True), "abcd", "abxd", 0),
        (Field("x", "label"), "007", 7, 0),
        (Field("x", "number"), 1, True, 0),
        (Field("x", "number"), 0.3, 0.1 + 0.2, 1),
        (Field("x", "number"), 1000, "1_000", 0),
        (Field("x", "number", tolerance=0.1), 1.0, 1.1, 1),
        (Field("x", "number", tolerance=0.1), 1.0, 1.1000001, 0),
        (Field("x", "number", tolerance=0.02, relative=True), -100, "-98", 1),
        (Field("x", "number", tolerance=0), 2**60, 2**60 + 1, 0),
        (Field("x", "bool"), True, 1, 0),
        (Field("x", "bool"), False, "false", 1),
        (Field("x", "time"), "2026-01-01T00:00:00", 1767225600, 1),
        (Field("x", "time"), "2026-01-01T00:00:00", "2026-01-01T00:00:00.000001", 0),
        (Field("x", "time"), "2026-01-05", "20260105", 1),
        (Field("x", "time", tolerance=60), "2026-01-01T01:00+01:00", "2026-01-01T00:01Z", 1),
        (Field("x", "json"), {"a": [1]}, {"a": [True]}, 0),
        (Field("x", "json"), {"a": [1], "b": 2}, {"b": 2, "a": [1.0]}, 1),
    ],
)
@pytest.mark.parametrize("ordered", [True, False])
def test_field_similarity(field, expected, actual, similarity, ordered):
    assert score([{"x": expected}], [{"x": actual}], field, ordered=ordered) == similarity


def test_a_missing_field_is_not_none_and_extra_fields_are_ignored():
    assert score([{"a": 1, "b": None}], [{"a": 1, "c": 5}]) == 0.5


def test_a_bare_value_matches_a_dict_only_with_one_declared_field():
    a, b = Field("a", "number"), Field("b", "number")
    assert score([{"a": 1}], [1], a) == score([1], [{"a": 1}], a) == 1
    assert score([{"a": 1}], [1]) == score([{"a": 1, "b": 1}], [1], a, b) == 0


def test_streams_empty_on_both_sides_are_left_out():
    outputs = [Output("a"), Output("b"), Output("c")]
    assert AlignedMetric().score({"a": [1], "b": [], "c": []}, {"a": [1], "c": [2]}, outputs) == 0.5
    assert AlignedMetric().score({"a": []}, {}, outputs) == 1


def test_equal_items_are_not_paired_first_in_an_unordered_stream():
    assert score([1, 2], [1, 0], Field("x", "number", tolerance=1), ordered=False) == 1


def test_a_correct_answer_imports_no_heavy_library():
    program = """
import sys
from pytest_nlsense.tasks.task import Field, Output
from pytest_nlsense.builtin import builtin_metrics
fields = Field("n", "number", tolerance=0.1), Field("s", "text"), Field("j", "json")
expected = [{"n": k, "s": "On", "j": [k % 3]} for k in range(300)]
close = [{"j": [k % 3], "s": "on", "n": k + 0.05} for k in range(300)]
for ordered, step in (True, 1), (False, 1), (False, -1):
    for actual in expected, close:
        outputs = [Output("o", fields=fields, ordered=ordered)]
        assert builtin_metrics()[0].score({"o": expected}, {"o": actual[::step]}, outputs) == 1
assert not {"numpy", "rapidfuzz", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_long_stream_with_scattered_errors_is_scored_exactly():
    expected = [{"n": k, "s": "abcd"} for k in range(100_000)]
    actual = list(expected)
    actual[-1] = {"n": 99_999, "s": "abxd"}
    actual.insert(70_000, {"n": -1, "s": "zzzz"})
    del actual[30_000], actual[0]
    [diff] = diff_streams({"out": expected}, {"out": actual}, [Output("out")])
    assert diff.score == 2 * (99_997 + 0.875) / 199_999
    assert (diff.missing, diff.extra, diff.differs, len(diff.rows)) == (2, 1, 1, 7)


def test_a_long_shuffled_stream_scores_one():
    expected = list(range(20_000))
    actual = [k + 0.25 for k in random.Random(0).sample(expected, len(expected))]
    assert score(expected, actual, Field("x", "number", tolerance=0.3), ordered=False) == 1


@pytest.mark.parametrize(("ordered", "size"), [(True, 32_000), (False, 5001)])
def test_too_many_pairs_are_refused(ordered, size):
    with pytest.raises(TooLargeToScore, match=f"'out'.* {size:,} expected and {size:,} actual"):
        score([True] * size, [False] * size, ordered=ordered)


def test_too_much_text_is_refused():
    with pytest.raises(TooLargeToScore, match="1,000,001 characters"):
        score(["a"], ["b" * 1_000_001])
    with pytest.raises(TooLargeToScore, match="steps"):
        score(["a" * 1000] * 2000, [f"{k:01000}" for k in range(2000)])
    assert score(["b" * 1_000_001], ["b" * 1_000_001]) == 1


def test_the_diff_reuses_the_alignment_unless_the_items_changed(monkeypatch):
    solved, solve = [], exhaustive.best_ordered
    monkeypatch.setattr(exhaustive, "best_ordered", lambda *args: solved.append(1) or solve(*args))
    streams = {"out": list(range(123))}, {"out": list(range(200, 300))}, [Output("out")]
    assert AlignedMetric().score(*streams) == diff_streams(*streams)[0].score == 0
    assert len(solved) == 1
    streams[1]["out"][50] = 50
    assert diff_streams(*streams)[0].same == 1


def nested(depth):
    return [{"k": nested(depth - 2)}] if depth else 0


ODD_VALUES = [
    *(10**5000, -(10**308), 1.79e308, "9" * 5000, "1e999", "nan", "\ud800\x1b[2J", nested(62)),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "²", "١٢", [[]] * 1000, {"": {}}),
    "a" + "\u0301" * 20_000 + "\u0316" * 20_000,
]


@pytest.mark.parametrize("kind", ["text", "label", "number", "bool", "time", "json", "image", None])
@pytest.mark.parametrize("ordered", [True, False])
def test_any_value_in_any_field_is_scored_and_shown(kind, ordered):
    fields = kind and (Field("k", kind, key=not ordered), Field("x", kind))
    outputs = [Output("out", fields=fields, ordered=ordered)]
    odd = [{"k": "k", "x": value} for value in ODD_VALUES]
    odd += [{"k": value, "x": 1} for value in ODD_VALUES] + ODD_VALUES
    plain = [{"k": "k", "x": value} for value in ("a", 1, True, [1], None)] * 9
    for expected, actual in (plain, odd), (odd, plain), (odd, odd[::-1]):
        streams = {"out": expected}, {"out": actual}, outputs
        assert 0 <= AlignedMetric().score(*streams) <= 1
        assert 0 <= AccuracyMetric().score(*streams) <= 1
        text = render_diff(diff_streams(*streams), *streams, 1000)
        text += "\n".join(["", *validate_items(actual, outputs[0])])
        assert all(line.isprintable() and len(line) < 400 for line in text.splitlines())
    assert AlignedMetric().score({"out": odd}, {"out": odd}, outputs) == 1


def test_accuracy_counts_only_the_first_answer_for_a_key():
    outputs = [Output("o", fields=(Field("id", "number", key=True), Field("answer", "label")))]
    expected = {"o": [{"id": k, "answer": "A"} for k in range(4)]}
    answers = [(2, "a"), (0, "B"), (0, "A"), ("1", "A"), (9, "A")]
    actual = {"o": [{"id": k, "answer": answer} for k, answer in answers]}
    assert count_correct(expected, actual, outputs) == (2, 4)
    assert AccuracyMetric().score(expected, actual, outputs) == 0.5


def test_accuracy_compares_by_position_without_a_key():
    assert count_correct({"o": [1, 2, 3]}, {"o": [1, 3, 3]}, [Output("o")]) == (2, 3)


def test_the_built_in_metrics_have_distinct_names():
    names = [metric.name for metric in builtin_metrics()]
    assert names[:3] == ["aligned", "accuracy", "f1"]
    assert len(set(names)) == len(names) == 9


def test_a_very_long_output_is_scored_a_few_rows_at_a_time():
    expected = [f"reading {n}" for n in range(64)]
    flood = ["a reading"] * 100_000
    assert 0 < similarity({"s": expected}, {"s": flood[:1000]}) < 1  # the imports do not count
    tracemalloc.start()
    try:
        similarity({"s": expected}, {"s": flood})
        assert tracemalloc.get_traced_memory()[1] < 50 << 20
    finally:
        tracemalloc.stop()
