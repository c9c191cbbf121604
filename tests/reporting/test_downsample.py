import math

import msgspec
from report_samples import task

from pytest_nlsense.reporting.downsample import downsample_inputs
from pytest_nlsense.tasks.task import Field, Input, Timeline


def downsample(inputs, items, streams=None):
    times = [1_767_225_600.0 + second for second in range(len(items))]
    timeline = Timeline(streams or [0] * len(items), times, items, 0, 0)
    return downsample_inputs(task("t", inputs=inputs), timeline)


def test_a_long_input_keeps_its_peaks_and_ends_in_a_few_kilobytes():
    items = [dict.fromkeys("abcdef", math.sin(n / 7)) for n in range(20_000)]
    items[12_345]["a"], items[777]["a"] = 50, -50
    found = downsample((Input("s"),), items)
    points = {
        time - 1_767_225_600: v for time, v in zip(found[0].times, found[0].values, strict=True)
    }
    assert (points[12_345], points[777]) == (50, -50)
    assert (min(points), max(points)) == (0, 19_999)
    assert len(msgspec.json.encode(found)) < 6000


def test_a_hidden_field_is_never_plotted():
    fields = (Field("label", "bool", hidden=True), Field("text", "text"))
    [series] = downsample((Input("s", fields=fields),), [{"label": True, "text": "x"}] * 3)
    assert (series.field, len(series.times), series.values) == (None, 3, [])


def test_values_that_cannot_be_plotted_are_skipped():
    items = [{"v": value} for value in (1, None, math.nan, math.inf, 10**400, "x", True)] + ["bare"]
    assert downsample((Input("s"),), items)[0].values == [1, 1]


def test_every_stream_is_shown_before_a_second_field_of_any():
    inputs = (Input("wide", time_field="a"), Input("table", sampled=False), Input("door"))
    items = [dict.fromkeys("abcdefg", 1), {"row": 1}, {"door_id": 7, "open": True}]
    names = [(each.stream, each.field) for each in downsample(inputs, items, [0, 1, 2])]
    assert names == [("wide", "b"), ("wide", "c"), ("wide", "d"), ("door", "open")]


def test_no_items_give_no_series():
    assert downsample((Input("s"),), []) == ()


def test_a_gap_in_a_long_input_keeps_both_of_its_edges():
    items = [{"v": None if 7_001 <= n < 7_500 else n % 7} for n in range(20_000)]
    [series] = downsample((Input("s"),), items)
    [gap] = series.gaps
    assert [time - 1_767_225_600 for time in series.times[gap - 1 : gap + 1]] == [7_000, 7_500]
