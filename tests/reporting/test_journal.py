import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from report_samples import HOSTILE, case, strict_json

from pytest_nlsense.reporting.journal import decode_result, encode_result, slim
from pytest_nlsense.result import Series, Trace, Usage

TEXT = st.text(st.sampled_from('a"\\\n\x00é😀\udc80'), max_size=4)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(VALUES, max_size=3), TEXT)
def test_any_output_round_trips_through_strict_ascii_json(items, text):
    result = case("t", outputs={"s": items}, stdout=text)
    line = encode_result(result)
    assert line.isascii() and "\n" not in line
    strict_json(line)
    assert repr(decode_result(line)) == repr(result)


def test_nested_records_round_trip_with_hostile_text():
    trace = Trace((Series("s", "f", [1.0], [2.0]),), {"s": [1.0]}, {})
    result = case("t", candidate=HOSTILE, tags=("x",), usage=Usage(1, 1, 2, 3), trace=trace)
    assert decode_result(encode_result(result)) == result


def test_nan_does_not_become_null():
    line = encode_result(case("t", outputs={"s": [math.nan, None]}))
    assert strict_json(line)["outputs"] == {"s": ["NaN", None]}
    assert math.isnan(decode_result(line).outputs["s"][0])


def test_an_output_too_deep_to_parse_is_still_journaled():
    deep = []
    for _ in range(100_000):
        deep = [deep]
    assert decode_result(encode_result(case("t", 0.5, outputs={"s": deep}))).score == 0.5


def test_every_truncated_line_is_rejected():
    line = encode_result(case("t", outputs={"s": [{"a": 1}]}))
    for length in range(len(line)):
        with pytest.raises(ValueError):
            decode_result(line[:length])


def test_slim_drops_just_the_bulky_keys():
    bulky = {"outputs": {"s": [1]}, "expected": {"s": [1]}, "stdout": "x", "code": "y"}
    assert slim(case("t", message="m", trace=Trace(), **bulky)) == case("t", message="m")
