import random
from math import comb

import pytest
from data_files import fields, save, sources, task_of

from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Input, Sample

NEW_YEAR = 1_767_225_600


def timeline(*inputs, seed=0, **keys):
    return build_timeline(task_of(*inputs, **keys), seed, sources())


def timed(name, times, **keys):
    items = [{"at": at, "id": f"{name}{n}"} for n, at in enumerate(times)]
    return Input(name, items=items, time_field="at", **keys)


def ids(result):
    return [item["id"] for item in result.items]


def test_inputs_merge_by_time_and_ties_keep_their_order():
    result = timeline(timed("b", [30, 10, 10]), timed("a", [10, 20]), run_on=5)
    assert ids(result) == ["b1", "b2", "a0", "a1", "b0"]
    assert (result.streams, result.times) == ([0, 0, 1, 1, 0], [10, 10, 10, 20, 30])
    assert (result.start, result.end) == (10, 35)


def test_inputs_with_no_time_field_tick_from_the_start():
    result = timeline(Input("a", items=["a", "b"]), Input("b", items=[1, 2], every=0.5))
    assert result.items == ["a", 1, 2, "b"]
    assert [time - NEW_YEAR for time in result.times] == [0, 0, 0.5, 1]
    assert timeline(Input("a", items=[1, 2], every=60), timed("b", [500])).times == [500, 500, 560]


def test_unsampled_inputs_arrive_whole():
    settings = Input("s", items=[{"id": "s0"}, {"id": "s1"}], sampled=False)
    diary = timed("d", [1000], sampled=False)
    result = timeline(timed("a", range(100)), diary, settings, sample=Sample("consecutive", 2))
    assert result.streams == [2, 2, 0, 0, 1]
    assert result.times[0] == result.times[2] == result.start > 0


def test_no_items_at_all():
    result = timeline(Input("a", items=[], fields=fields(at="time"), time_field="at"), run_on=3)
    assert (result.items, result.start, result.end) == ([], NEW_YEAR, NEW_YEAR + 3)


def test_hidden_fields_stay_and_inline_media_is_relative_to_the_task_file(tmp_path):
    frame = save(tmp_path / "f.png", "")
    declared = fields(frame="image", truth={"type": "label", "hidden": True})
    spec = Input("a", items=[{"frame": "f.png", "truth": "cat", "other": 1}], fields=declared)
    result = timeline(spec, file=str(tmp_path / "t.yaml"))
    assert (result.items, result.files) == ([{"frame": str(frame), "truth": "cat"}], ())


def test_times_with_and_without_an_offset_give_a_warning():
    aware, naive = timed("a", ["2026-01-05T08:00+01:00"]), timed("b", ["2026-01-05T07:30"])
    result = timeline(aware, naive)
    assert ids(result) == ["a0", "b0"]
    assert "`timezone`" in result.warnings[0]
    assert timeline(aware, timed("c", [NEW_YEAR])).warnings == ()


def test_a_step_past_the_calendar_is_refused():
    with pytest.raises(TaskError, match="`every"):
        timeline(Input("a", items=[1, 2], every=1e300))


@pytest.mark.parametrize("seed", range(20))
def test_a_sample_is_part_of_the_whole_timeline(seed):
    rng = random.Random(seed)
    inputs = [timed(name, rng.choices(range(9), k=rng.randrange(30))) for name in "abc"]
    inputs.insert(1, Input("d", items=[{"id": f"d{n}"} for n in range(10)]))
    whole, size = ids(timeline(*inputs)), rng.randrange(1, 50)
    run = ids(timeline(*inputs, seed=seed, sample=Sample("consecutive", size)))
    assert run == whole[whole.index(run[0]) :][:size]
    picks = ids(timeline(*inputs, seed=seed, sample=Sample("random", size)))
    assert picks == [each for each in whole if each in picks]
    assert len(run) == len(picks) == min(size, len(whole))


@pytest.mark.parametrize(
    ("how", "total", "size", "possible"),
    [("consecutive", 30, 7, 24), ("random", 7, 3, comb(7, 3)), ("random", 9, 7, comb(9, 7))],
)
def test_seeds_use_up_every_sample_before_one_repeats(how, total, size, possible):
    spec, sample = Input("a", items=list(range(total))), Sample(how, size)
    samples = {tuple(timeline(spec, seed=seed, sample=sample).items) for seed in range(possible)}
    assert len(samples) == possible


@pytest.mark.parametrize(
    ("sample", "seed", "items"),
    [
        (Sample("consecutive", 2), 0, [617, 618]),
        (Sample("random", 3), 1, [287, 398, 618]),
        (Sample("random", 6), -2, [187, 267, 503, 529, 773, 799]),
    ],
)
def test_samples_never_change(sample, seed, items):
    """Stored results and expected files rely on a seed meaning the same items everywhere."""
    spec = Input("a", items=list(range(1000)))
    for name in ("one", "another"):
        assert timeline(spec, seed=seed, sample=sample, name=name).items == items
